"""skills.md: each skill and proposer, by the name that it is registered under."""

import sys
from collections.abc import Iterator
from typing import Any

from proactive_agent import plugins
from proactive_agent.proposers import installed
from proactive_cli.reference.markdown import page, prose, table
from proactive_cli.reference.registered import registered


def text() -> str:
    return page("Skills and proposers", _sections())


def _sections() -> Iterator[str]:
    yield "## Skills"
    yield (
        "A skill notices one kind of moment. To switch one off, put its name in "
        "`agent.skills_off`. [Offers](offers.md) tells how one reaches you."
    )
    yield _table("Skill", plugins.GROUP)
    for name, successors in plugins.RETIRED.items():
        names = " and ".join(f"`{each}`" for each in successors)
        yield f"`{name}` in that setting also switches off {names}."
    yield "## Proposers"
    yield "The agent's sources of offers. [Swapping](swapping.md) shows how to add your own."
    yield _table("Proposer", installed.GROUP)


def _table(heading: str, group: str) -> str:
    rows = ((f"`{name}`", _doc(each)) for name, each in registered(group).items())
    return table((heading, "What it is for"), rows)


def _doc(registered: Any) -> str:
    return prose(registered.__doc__ or sys.modules[registered.__module__].__doc__)
