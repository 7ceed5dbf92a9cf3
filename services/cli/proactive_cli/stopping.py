"""What Ctrl-C does to a command that was meant to end by itself."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

import click

from proactive_runtime.process.lifetime import until_stopped

T = TypeVar("T")


def finished(work: Awaitable[T]) -> T:
    """The work's result. On Ctrl-C or SIGTERM it cleans up, and the command is aborted."""

    async def boxed() -> list[T]:  # a result of None is not an interruption
        return [await work]

    if not (results := asyncio.run(until_stopped(boxed()))):
        raise click.Abort
    return results[0]
