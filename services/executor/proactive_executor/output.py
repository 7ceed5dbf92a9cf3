"""What a step gives: its text, and what an offer shows of that."""

from pydantic import AwareDatetime, BaseModel, Field, JsonValue

import proactive_schemas
from proactive_schemas.memory import Sighting


class Source(BaseModel):
    """Where something in an output comes from."""

    title: str
    url: str | None = None
    content: str = ""
    """The text that was read there, for later steps to work from."""


class Reminder(BaseModel):
    """The service keeps it across restarts, and raises it at its time as an urgent offer."""

    at: AwareDatetime
    text: str


class Finding(BaseModel):
    """What an offer shows of a step's output, and how much that is worth."""

    preview: str
    """The answer itself, in light Markdown, as some notifiers show it raw. It is cut at 600."""
    sources: list[proactive_schemas.Source] = Field(default_factory=list)
    """Every entry of memory that the output draws on, the chief one first."""
    strength: float | None = Field(default=None, ge=0, le=1)
    """The chance that it is right for the person's need."""
    novelty: float | None = Field(default=None, ge=0, le=1)
    """The chance that they do not already have it, on the screen or fresh in mind."""
    title: str = ""
    """In place of the lead's. Titles travel further than previews, so it must quote no content."""
    kind: str = ""
    """In place of the lead's."""
    question: str = ""
    """What the preview answers. With it, a model may put the answer in a sentence above that."""
    holds_content: bool = True
    """False if the output rests on titles alone."""
    once: str = ""
    """A name under which it is offered only once, ever. It is stored, so it names no content."""
    stands_alone: bool = False
    """The plan's later steps would have nothing to work with, so Accept only hands this over."""
    hands_on: bool = False
    """Accept runs only the plan's later steps, with the results that the person was shown."""
    tells_of: list[Sighting] = Field(default_factory=list)
    """Entries that stand for it. Once it is offered, later leads have them in `context.told`."""
    joins: bool = False
    """If a later step's finding leads the offer, this one is shown below it."""


class Output(BaseModel):
    """What a step gives."""

    text: str
    """Markdown for the person. Pass untrusted text through `proactive_toolkit.markdown`."""
    fields: dict[str, JsonValue] = Field(default_factory=dict)
    """What later steps can name as `$RESULT(tool.field)`. `text` is always there."""
    sources: list[Source] = Field(default_factory=list)
    caveats: list[str] = Field(default_factory=list)
    """What it could not do, in Markdown. The result shows these even where it drops the text."""
    reminder: Reminder | None = None
    conclusive: bool = False
    """The text is an answer written from the earlier steps, and replaces theirs in the result."""
    finding: Finding | None = None
    """Without it, a prepared offer shows the beginning of the text."""
