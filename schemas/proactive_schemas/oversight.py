"""How the person sees into the pipeline and steers it."""

from typing import Annotated, Literal

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from proactive_schemas.base import Line, Message, Name, Part, Text, Time
from proactive_schemas.personas import PersonaKind


def _one_fault(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """A union reports each of its alternatives, under pydantic's name for it."""
    try:
        return validate(value)
    except ValidationError:
        raise ValueError("give 'quiet', 'balanced' or 'eager', or a number from 0 to 1") from None


Eagerness = Annotated[
    Literal["quiet", "balanced", "eager"] | Annotated[float, Field(ge=0, le=1)],
    WrapValidator(_one_fault),
]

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
    error: Name | None = None
    """Why no reply came, such as `timeout`, or `interrupted` when Proactive stopped waiting."""
    remote_host: Line | None = None
    """The machine that the endpoint passed it on to, as Ollama does for its cloud models."""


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
    "reschedule": ("offer_id",),
    "undo": ("offer_id",),
    "revise": ("offer_id", "value"),
    "restore": ("offer_id", "version"),
    "repeat": ("value",),
    "stop_repeating": ("standing_id",),
    "add_persona": ("value",),
    "edit_persona": ("persona_id", "value"),
    "delete_persona": ("persona_id",),
    "not_doing": ("routine",),
    "was_step": ("routine",),
}


class Control(Message):
    """The person steers. Services skip actions that they do not know.

    `forget` takes `everything`, or any of `since`, `until` and one of `value` and `app`. Nobody is
    asked first. A `decision` with the code `forgotten` says what went.
    """

    KIND = "control"

    action: Name
    """`pause`, `resume`, `now`, `eagerness`, `exclude`, `include`, `mute`, `unmute`, `undo`,
    `stop`, `revise`, `restore`, `repeat`, `stop_repeating`, `add_persona`, `edit_persona`,
    `delete_persona`, `not_doing`, `was_step`, `forget`.
    Proactive itself sends `forgotten` once it has erased something:
    read your state again, and if `value` is `history`, the stream. Reward sends `reschedule`, with
    `offer_id` and `until`, when the `not_before` of an offer that waits has moved."""
    value: Text | None = None
    """The app, site or word to exclude or include; the kind to mute or unmute; the correction to
    revise with; a persona's text; the site or word to forget; or, for `now`, what the person
    wants. For `repeat`, the schedule in words: "every Friday at 4"."""
    app: Name | None = None
    """The app to forget."""
    since: Time | None = None
    """The start of the time to forget."""
    until: Time | None = None
    """When a pause ends by itself, or the end of the time to forget."""
    everything: bool | None = None
    """True to forget everything."""
    eagerness: Eagerness | None = None
    """The new eagerness."""
    offer_id: Name | None = None
    """The offer whose result is to be revised, restored or repeated, or whose Not useful is to be
    undone. Without it, `repeat` means the latest result. For `stop`, the offer whose work is to
    end; without it, all that runs or waits."""
    version: int | None = Field(default=None, ge=1)
    """The version of the result to restore."""
    standing_id: Name | None = None
    """The standing job to stop."""
    persona_id: Name | None = None
    """The persona to edit or delete."""
    persona_kind: PersonaKind | None = None
    """What the added or edited persona is. Left out, a new one is a fact."""
    routine: Name | None = None
    """The routine that the person is `not_doing`, or of which an activity `was_step`."""
    step: Name | None = None
    """For `was_step`, the step's id, or its number from 1. Left out, it was no step."""
    activity_id: Name | None = None
    """The activity that `was_step`. Left out, the latest."""

    @model_validator(mode="after")
    def _complete(self) -> "Control":
        for field in _NEEDS.get(self.action, ()):
            if getattr(self, field) in (None, ""):
                raise ValueError(f"the action {self.action!r} needs {field!r}")
        if self.action == "forget":
            self._check_scope()
        return self

    def _check_scope(self) -> None:
        """A slip must not erase more than was meant, so nothing is left to a default."""
        names = [name for name in (self.value, self.app) if name is not None]
        if bool(self.everything) == bool(names or self.since or self.until):
            raise ValueError("forget needs `everything` alone, or `value`, `app`, `since`, `until`")
        if len(names) > 1:
            raise ValueError("forget takes a site or word, or an app, but not both")
        if names and not (len(names[0]) <= 200 and any(c.isalnum() for c in names[0])):
            raise ValueError("what to forget needs a letter or digit, in at most 200 characters")
        if self.since and self.until and self.since >= self.until:
            raise ValueError("the time to forget must begin before it ends")


class Dead(Message):
    """A message that could not be handled."""

    KIND = "dead"

    failed_subject: Line = Field(default="", alias="subject")
    """The subject that it came on."""
    error: Line = ""
    """The cause."""
    payload: Text = ""
    """The message, cut to the field's limit. The stream keeps the whole. Empty for content, and
    for what was made from it."""
    service: Name | None = None
    """Who could not handle it."""
