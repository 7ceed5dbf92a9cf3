"""A limit on what a library's own HTTP client will read."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING

from proactive_runtime.errors import ProactiveError

if TYPE_CHECKING:
    import httpx2


class TooLarge(ProactiveError):
    """The body went past its limit, and the rest was left unread."""


def at_most(max_bytes: int) -> Callable[["httpx2.Response"], Awaitable[None]]:
    """A `response` event hook. It counts bytes as they unpack, so a gzip bomb stops early too."""

    async def limit(response: "httpx2.Response") -> None:
        unlimited = response.aiter_bytes

        async def limited(chunk_size: int | None = None) -> AsyncGenerator[bytes]:
            size = 0
            async with aclosing(unlimited(chunk_size)) as chunks:
                async for chunk in chunks:
                    size += len(chunk)
                    if size > max_bytes:
                        raise TooLarge(f"sent more than {max_bytes / 2**20:g} MiB")
                    yield chunk

        # Every way of reading the body goes through this method.
        response.aiter_bytes = limited  # type: ignore[method-assign]

    return limit
