"""Keeping a process small, since eight of them run all day."""

import asyncio
import ctypes
import linecache
import os
import sys

TRIM_SECONDS = 90
_M_ARENA_MAX = -8


def start_small() -> None:
    """Call it before numpy is imported, or any thread is started."""
    # Each extra thread of numpy's costs memory, and nothing here is large enough to gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


async def stay_small() -> None:
    """glibc keeps what was freed, and pydantic leaves our source in `linecache`."""
    glibc = _glibc()
    while glibc:
        await asyncio.sleep(TRIM_SECONDS)
        linecache.clearcache()
        glibc.malloc_trim(0)


def give_back() -> None:
    """Return freed memory to the system at once."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
