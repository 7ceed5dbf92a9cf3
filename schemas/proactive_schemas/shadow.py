"""What a reward model on trial says."""

from proactive_schemas.base import Message, Name, Probability


class Shadow(Message):
    """A second reward model's verdict on the proposal that is its `cause`. Nothing acts on it."""

    KIND = "shadow"

    show: bool
    """Whether it would have shown an offer."""
    offer_id: Name | None = None
    """The offer that it chose. Left out, the one in the real verdict."""
    p_accept: Probability | None = None
    """The probability that the person accepts that offer."""
    model: Name = "shadow"
    """Whose opinion it is. Each name is compared by itself."""
