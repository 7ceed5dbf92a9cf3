"""decisions.md: the codes that each module lists in its docstring, under `Code | Meaning`."""

import re
from collections.abc import Iterator
from typing import get_args

from proactive_cli.reference.markdown import page, table
from proactive_cli.reference.source import PACKAGES, Module
from proactive_toolkit.model.errors import ErrorCode

_OPENING = """\
A [`decision`](messages.md#decision) says why a service kept quiet or called a model. Its `reason` \
is for people, and `proactive why` prints it. Its `code` is stable, for programs to count."""

_HEAD = ("Code", "Meaning")
_TABLE = re.compile(re.escape(table(_HEAD, ())) + r"((?:\n\|.*)+)")


def text() -> str:
    return page("Decision codes", [_OPENING, *_sections()])


def rows_in(package: str) -> str:
    modules = (module for module in Module(package).walk() if _TABLE.search(module.text))
    return "".join(rows for module in modules for rows in _TABLE.findall(module.doc))


def _sections() -> Iterator[str]:
    for package in sorted(PACKAGES, key=lambda package: package.endswith("admin")):
        if rows := rows_in(package):
            yield from (f"## {package.removeprefix('proactive_')}", table(_HEAD, ()) + rows)
    failures = ", ".join(f"`model_{code}`" for code in (*get_args(ErrorCode), "interrupted"))
    yield from ("## Calls that fail", f"`model_…` stands for {failures}.")
