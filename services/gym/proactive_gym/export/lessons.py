"""Training files: one chat, or one preference pair, a line, in the layout that TRL reads."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from proactive_gym.datasets.reward_rows import json_values
from proactive_gym.files import save_lines
from proactive_runtime.errors import ProactiveError
from proactive_schemas import explain

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_FIX = (
    'Each line must be {"messages": [{"role": …, "content": …}, …]}, ending with the assistant, '
    'or {"prompt": […], "chosen": […], "rejected": […]}, as `proactive gym export` writes.'
)


class Turn(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: str


Turns = Annotated[list[Turn], Field(min_length=1)]


class Chat(BaseModel):
    """Only the last turn is learned. ProactiveAgent's own files call the turns `conversations`."""

    messages: Turns = Field(validation_alias=AliasChoices("messages", "conversations"))

    @model_validator(mode="after")
    def _is_answered(self) -> Self:
        if len(self.messages) < 2 or self.messages[-1].role != "assistant":
            raise ValueError("a chat needs a prompt, and then the assistant's reply")
        return self


class Preference(BaseModel):
    prompt: Turns
    chosen: Turns
    rejected: Turns


Lesson = Chat | Preference
Prompt = Sequence[dict[str, str]]


def chat(prompt: Prompt, reply: str) -> Chat:
    return Chat.model_validate({"messages": [*prompt, _said(reply)]})


def preference(prompt: Prompt, chosen: str, rejected: str) -> Preference:
    return Preference.model_validate(
        {"prompt": prompt, "chosen": [_said(chosen)], "rejected": [_said(rejected)]}
    )


def _said(reply: str) -> dict[str, str]:
    return {"role": "assistant", "content": reply}


def filled(fields: Mapping[str, object]) -> dict[str, object]:
    """Without empty texts, from which a model would learn to write none."""
    return {name: value for name, value in fields.items() if value != ""}


def json_reply(fields: Mapping[str, object]) -> str:
    return json.dumps(filled(fields), ensure_ascii=False)


def first_sentence(text: str) -> str:
    return _SENTENCE_END.split(text)[0]


def write_lessons(path: Path, lessons: Sequence[Lesson]) -> None:
    save_lines(path, lessons)


def read_lessons(paths: Sequence[Path]) -> list[Lesson]:
    """All chats, or all pairs."""
    lessons = [_lesson(path, *numbered) for path in paths for numbered in json_values(path)]
    if not lessons:
        raise ProactiveError(f"There is nothing to learn from in {paths[0]}. {_FIX}")
    if len({type(lesson) for lesson in lessons}) > 1:
        raise ProactiveError(
            "Chats and preference pairs cannot be learned in one run. Tune on the chats, and "
            "name the result as --base for the pairs."
        )
    return lessons


def _lesson(path: Path, line: int, value: object) -> Lesson:
    kind = Preference if isinstance(value, dict) and "chosen" in value else Chat
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        raise ProactiveError(f"{path}, line {line}: {explain(error)}. {_FIX}") from None
