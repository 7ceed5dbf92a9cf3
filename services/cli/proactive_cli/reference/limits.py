"""limits.md: the template beside this file, with each figure taken from the code.

A slot names a constant without the `proactive_` of its package, or the default of a setting.
`:size` writes bytes as KiB, MiB or GiB.
"""

import re
from importlib.resources import files
from operator import attrgetter
from typing import Any

from proactive_cli.reference.markdown import page
from proactive_cli.reference.source import Module
from proactive_runtime.settings import Settings

_SLOT = re.compile(r"\{([\w.]+)(:size)?\}")
_UNITS = {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10, "bytes": 1}


def text() -> str:
    template = (
        files("proactive_cli.reference").joinpath("limits_template.md").read_text(encoding="utf-8")
    )
    return page("Limits", [_SLOT.sub(_figure, template).strip()])


def _figure(slot: re.Match[str]) -> str:
    value: int = _value(slot[1])
    if slot[2]:
        return next(f"{value // n:,} {unit}" for unit, n in _UNITS.items() if value % n == 0)
    return f"{value:,}".removesuffix(".0")


def _value(name: str) -> Any:
    package, _, rest = name.partition(".")
    if package == "settings":
        return attrgetter(rest)(Settings())
    module, _, constant = name.rpartition(".")
    return Module(f"proactive_{module}")[constant]
