"""What is known about the person, for them to see and change."""

from typing import Literal

from pydantic import Field

from proactive_schemas.base import Line, Name, Part, Time

PERSONAS_KEY = "personas"
"""Where the agent publishes a `PersonaList` in the person's KV bucket."""
MAX_PERSONA = 200
MAX_PERSONAS = 40
"""As many again may be drawn as the person may type."""

PersonaKind = Literal["fact", "goal"]


class Evidence(Part):
    """Something that the person did or said."""

    time: Time
    text: Line


class Persona(Part):
    """One short fact about the person, or one goal of theirs."""

    id: Name
    """It stays the same when the text is edited."""
    text: str = Field(min_length=1, max_length=MAX_PERSONA)
    kind: PersonaKind = "fact"
    origin: Literal["typed", "history", "conversation"] = "typed"
    """A drawn persona that the person edits becomes `typed`."""
    evidence: list[Evidence] = Field(min_length=1)
    """Oldest first."""

    @property
    def statement(self) -> str:
        """As a model is told it."""
        return f"Goal: {self.text}" if self.kind == "goal" else self.text


class PersonaList(Part):
    v: Literal[1] = 1
    personas: list[Persona] = Field(default_factory=list)
