"""What every export has: the language model that writes thoughts, and a progress bar."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from tqdm import tqdm

from proactive_runtime.settings import Settings, load_settings
from proactive_toolkit.model import LanguageModel

if TYPE_CHECKING:
    from proactive_gym.export.teacher import Teacher

T = TypeVar("T")
Made = TypeVar("Made")


def with_teacher() -> tuple[Settings, "Teacher"]:
    from proactive_gym.export.teacher import Teacher

    settings = load_settings()
    return settings, Teacher(LanguageModel(settings.model))


def in_turn(items: Sequence[T], work: Callable[[T], Awaitable[Made]]) -> list[Made]:
    async def each() -> list[Made]:
        return [await work(item) for item in tqdm(items, "Exporting", leave=False, disable=None)]

    return asyncio.run(each())
