"""modules.md: the packages and what is directly in them, by their docstrings' first lines."""

from collections.abc import Iterator

from proactive_cli.reference.markdown import page, prose, summary, table
from proactive_cli.reference.source import PACKAGES, Module

_OPENING = """\
The packages, from the top layer down, and what is directly in each. A name that ends in `/` is a \
package, whose files each begin with such a line. [Architecture](architecture.md) has the rules."""


def text() -> str:
    return page("Modules", [_OPENING, *_sections()])


def _sections() -> Iterator[str]:
    for package in map(Module, PACKAGES):
        rows = ((_label(child), summary(child.doc)) for child in package.children())
        yield from (f"## {package.name}", prose(package.doc), table(("Module", "Holds"), rows))


def _label(module: Module) -> str:
    return f"`{module.name.rpartition('.')[2]}{'/' if module.is_package else ''}`"
