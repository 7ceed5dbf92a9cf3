"""Putting untrusted text into Markdown so that it stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]|(?<= )#+$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str) -> str:
    """The text on one line, with nothing in it read as markup."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def link(title: str, url: str | None) -> str:
    """A link if the address is a web page's, and otherwise just the title."""
    if not url or not url.lower().startswith(("http://", "https://")):
        return plain(title)
    return f"[{plain(title or url)}]({quote(url, safe='%/:?#@!$&+,;=*~')})"


def block(text: str, language: str = "") -> str:
    """A code block whose fence is longer than any inside it."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", text + "`")))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are already Markdown."""
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
