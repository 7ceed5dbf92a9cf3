"""How the person sees into the pipeline and steers it."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from proactive_schemas.base import Line, Message, Name, Part, Text, Time
from proactive_schemas.personas import PersonaKind

Eagerness = Literal["quiet", "balanced", "eager"] | Annotated[float, Field(ge=0, le=1)]

TASTE_KEY = "taste"
"""Where reward publishes a `TasteSummary` in the person's KV bucket."""


class MutedKind(Part):
    kind: Name
    until: Time | None = None
    """When it is offered again. Never, if absent."""


class TasteSummary(Part):
    """What reward has concluded, for showing to the person."""

    v: Literal[1] = 1
    eagerness: Eagerness = "balanced"
    muted: list[MutedKind] = Field(default_factory=list)


class ModelCall(Part):
    """One request to a language model: exactly what was sent where."""

    endpoint: Line
    """The base URL, without credentials."""
    model: Line
    """The model's name."""
    sent: list[dict[str, Text]] = Field(default_factory=list)
    """The chat messages, each with `role` and `content`."""
    reply: Text = ""
    """What came back."""
    prompt_tokens: int = 0
    """Tokens read."""
    completion_tokens: int = 0
    """Tokens written."""
    cost: float = 0.0
    """In the currency of the prices in the settings."""
    seconds: float = 0.0
    """How long it took."""


class Decision(Message):
    """Why a service kept quiet or called a model."""

    KIND = "decision"

    service: Name | None = None
    """Who decided."""
    code: Name | None = None
    """A short stable name for the reason, such as `low_need`, for counting."""
    reason: Line = ""
    """Why, in words for the person."""
    scores: dict[Name, float] = Field(default_factory=dict)
    """The figures behind it, such as `p_need`."""
    offer_id: Name | None = None
    """The offer concerned."""
    call: ModelCall | None = None
    """The model call that was made."""


_NEEDS = {
    "eagerness": ("eagerness",),
    "exclude": ("value",),
    "include": ("value",),
    "mute": ("value",),
    "unmute": ("value",),
    "revise": ("offer_id", "value"),
    "add_persona": ("value",),
    "edit_persona": ("persona_id", "value"),
    "delete_persona": ("persona_id",),
}


class Control(Message):
    """The person steers. Services skip actions that they do not know."""

    KIND = "control"

    action: Name
    """`pause`, `resume`, `now`, `eagerness`, `exclude`, `include`, `mute`, `unmute`, `revise`,
    `add_persona`, `edit_persona`, `delete_persona`."""
    value: Text | None = None
    """The app, site or word to exclude or include; the kind to mute or unmute; the correction to
    revise with; a persona's text; or, for `now`, what the person wants."""
    until: Time | None = None
    """When a pause ends by itself."""
    eagerness: Eagerness | None = None
    """The new eagerness."""
    offer_id: Name | None = None
    """The offer whose result is to be revised."""
    persona_id: Name | None = None
    """The persona to edit or delete."""
    persona_kind: PersonaKind | None = None
    """What the added or edited persona is. Left out, a new one is a fact."""

    @model_validator(mode="after")
    def _complete(self) -> "Control":
        for field in _NEEDS.get(self.action, ()):
            if getattr(self, field) in (None, ""):
                raise ValueError(f"the action {self.action!r} needs {field!r}")
        return self


class Dead(Message):
    """A message that could not be handled."""

    KIND = "dead"

    failed_subject: Line = Field(default="", alias="subject")
    """The subject that it came on."""
    error: Line = ""
    """The cause."""
    payload: Text = ""
    """The message, cut to the field's limit. The stream keeps the whole."""
    service: Name | None = None
    """Who could not handle it."""
