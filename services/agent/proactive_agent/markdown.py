"""Putting untrusted text into Markdown so that it stays text."""

import re
from urllib.parse import quote

_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]|(?<= )#+$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_CODE_OR_ACTIVE = re.compile(r"(?P<code>(`++).+?\2)|!\[|<(?!https?://)", re.DOTALL)
_ENTITIES = {"![": "!&#91;", "<": "&lt;"}


def plain(text: str) -> str:
    """The text on one line, with nothing in it read as markup."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def link(title: str, url: str | None) -> str:
    """A link if the address is a web page's, and otherwise just the title."""
    if not url or not url.lower().startswith(("http://", "https://")):
        return plain(title)
    return f"[{plain(title or url)}]({quote(url, safe='%/:?#@!$&+,;=*~')})"
