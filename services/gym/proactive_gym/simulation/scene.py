"""A scene: a place, a person and a goal, in ProactiveAgent's YAML with two optional additions.

A file for `--scenes` holds one, or a list. `proactive gym scenes list FILE` checks it.

```yaml
setting: daily_life
environment:
  theme: The allotment
  description: A shed with a laptop.
  entities: [Seed box, Planting plan]
  agent_ops: [web.search(query)]
  events_example: [The user counts the seeds.]
user:
  description: A keen gardener with one free evening.
  goal: Plan next year's beds.
material:
  project: plot
  files: [beds.xlsx]
  problems: [beans not sprouting]
  topics: [crop rotation]
  choices: [Hoe vs Fork]
  commands: []
```
"""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, model_validator

Setting = Literal["coding", "writing", "daily_life"]

MAX_ITEMS = 200
MAX_PROSE = 3_000

_CODING = re.compile(
    r"\b(code|script|sql|algorithm|function|python|java|javascript|ruby|flask|react|swiftui|html"
    r"|crawler|websocket|multi-threading)\b",
    re.IGNORECASE,
)
_WRITING = re.compile(
    r"\b(write|draft|report|article|blog|review|reviews|analy[sz]\w+|content|strategy|research)\b",
    re.IGNORECASE,
)


def _as_text(value: Any) -> Any:
    """YAML reads `- Laptop: closed` as a mapping, and some operations are described by one."""
    if isinstance(value, dict):
        return str(value.get("action") or "; ".join(f"{k}: {v}" for k, v in value.items()))
    return value


Phrase = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    BeforeValidator(_as_text),
]
Prose = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_PROSE),
    BeforeValidator(_as_text),
]
Phrases = Annotated[list[Phrase], Field(min_length=1, max_length=MAX_ITEMS)]


class Environment(BaseModel):
    theme: Phrase
    """Its title."""
    description: Prose
    entities: list[Prose] = Field(min_length=1, max_length=MAX_ITEMS)
    """The things that they work with."""
    agent_ops: list[Prose] = Field(default=[], max_length=MAX_ITEMS)
    """What the assistant can do there. Only the `model` engine is told."""
    events_example: list[Prose] = Field(default=[], max_length=MAX_ITEMS)
    """Small things that they might be seen to do."""


class User(BaseModel):
    description: Prose
    goal: Prose


class Material(BaseModel):
    """What the procedural engine makes a scene's work of."""

    project: Phrase
    files: Phrases
    problems: Phrases
    """What goes wrong, as the person would type it into a search box."""
    topics: Phrases
    """What they read up on."""
    choices: Phrases
    """What they choose between, as "A vs B"."""
    commands: list[Phrase] = Field(default=[], max_length=MAX_ITEMS)
    """What they run. With none, they look their work over instead, and never commit."""


class Scene(BaseModel):
    environment: Environment
    user: User
    setting: Setting
    """`coding`, `writing` or `daily_life`. If it is left out, it is guessed from the goal."""
    material: Material | None = None
    """Without it, subjects come from the entities and events, which reads less naturally."""

    @model_validator(mode="before")
    @classmethod
    def _guess_setting(cls, fields: Any) -> Any:
        """The original scenes name none."""
        if not isinstance(fields, dict) or fields.get("setting"):
            return fields
        user = fields.get("user")
        goal = user.get("goal", "") if isinstance(user, dict) else ""
        return fields | {"setting": setting_of(str(goal))}

    @property
    def theme(self) -> str:
        return self.environment.theme

    @property
    def things(self) -> list[str]:
        """The entities' names, without the description that may follow each."""
        names = (re.split(r": | \(", entity)[0][:80] for entity in self.environment.entities)
        return list(dict.fromkeys(names))


def setting_of(goal: str) -> Setting:
    if _CODING.search(goal):
        return "coding"
    return "writing" if _WRITING.search(goal) else "daily_life"
