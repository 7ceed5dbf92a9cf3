"""Asking for an optional part of the distribution, in the same words everywhere."""

import importlib.util

from proactive_runtime.errors import ProactiveError


def missing_extra(extra: str) -> ProactiveError:
    return ProactiveError(
        f'This needs the {extra} extra. Run `pip install ".[{extra}]"` in Proactive\'s folder.'
    )


def require_extra(extra: str, *modules: str) -> None:
    """Raise unless these modules, which the extra brings, are installed. None is imported."""
    if not all(map(importlib.util.find_spec, modules)):
        raise missing_extra(extra)
