"""The texts that a process remembers only to save work."""

import functools
import gc

_MEMOISED = type(functools.lru_cache(print))


def drop_caches() -> None:
    """Empty every bounded `lru_cache`, the encoder's included.

    They are found, not listed, so that none is missed. Unbounded ones hold loaded models.
    """
    for thing in gc.get_referrers(_MEMOISED):
        if type(thing) is _MEMOISED and thing.cache_info().maxsize:
            thing.cache_clear()
