"""How an exclusion is found in a text. Hiding may err wide, so `forget` matches more strictly.

An entry matches an app under any of its known names, a site with its subdomains, the start of a
path, or words in a title, address, search, file, project or branch. Case, accents and the way words
are joined (`project_falcon`, `ProjectFalcon`) do not matter. An entry of under six characters
matches only whole words.

Commas separate entries, and several sites or apps may also be joined by "and" or a slash. `*`
stands for anything, and `bücher.example` matches its punycode. An app may be given by its path or
id, and a site as `@example.com`, `[*.]example.com` or `10.0.0.0/24`. An entry that names nothing,
such as `***`, is refused.

The controls `exclude` and `include` keep a second list, which survives restarts. `include` lifts no
entry of the settings file, and does not bring back the time that was excluded.
"""

import contextlib
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from proactive_runtime.settings.lists import checked_exclusion, names_something, split_list
from proactive_schemas import Control

MAX_EXCLUSION = 200
"""How many characters of a control's value count."""
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PUNYCODE = re.compile(r"\bxn--([a-z0-9-]{1,59})", re.IGNORECASE)
# Letters that Unicode does not take apart, and signs that keyboards give in place of each other.
_PLAINER = str.maketrans(
    dict(zip("łøđıħ’‘–—‐。\\", "lodih''---./", strict=True)) | {"æ": "ae", "œ": "oe"}
)
_DECORATION = re.compile(
    r"""^(?:["'“„«^\s]|(?:site|domain|host|url|app|word|title): ?|\(\?i\))+|["'”“»$\s]+$"""
)
_HOST = r"(?:https?://)?(?:[\w*-]+\.)+[^\W\d][\w?-]+"
# As mail filters, browsers' policies, ad blockers, hosts files and regular expressions write one.
_WRAPPED_HOST = re.compile(
    rf"(?:[@<\[]|\[\*\.\]|(?:0\.0\.0\.0|127\.0\.0\.1) |/(?=.*/i?$))?"
    rf"({_HOST})(?:[>\]^]|/i?|:443|:80)?"
)
_HOSTS = re.compile(rf"{_HOST}(?: (?:(?:[/|&+]|[^\W\d]{{1,4}}) )?{_HOST})+")
_NETWORK = re.compile(r"((?:\d{1,3}\.){3}\d{1,3})/([89]|[12]\d|3[0-2])")
_CHOICE = re.compile(r"(\S*?)\((?:\?:)?([^()\s]+\|[^()\s]+)\)(\S*)")


def parse_exclusions(typed: str) -> list[str]:
    """The exclusions in what a person typed. The ValueError gives the right form."""
    entries = [checked_exclusion(entry) for entry in split_list(typed) or [typed]]
    if any(len(entry) > MAX_EXCLUSION for entry in entries):
        raise ValueError(f"An exclusion has at most {MAX_EXCLUSION} characters. Give a part of it")
    return entries


class Excluded:
    def __init__(self, entries: Iterable[str]) -> None:
        listed = (part for entry in entries for part in split_list(_spelled_out(entry)))
        parts = (site for part in listed for site in _sites(part))
        patterns = [pattern for part in parts if names_something(pattern := _pattern(part))]
        self.names = [pattern.strip("*") for pattern in patterns]
        self._phrases = [_Phrase(pattern) for pattern in patterns]

    @classmethod
    def by(cls, control: Control) -> "Excluded":
        return cls([(control.value or "").strip()[:MAX_EXCLUSION]])

    def found_in(self, *texts: str | None) -> bool:
        shown = " ".join(filter(None, texts))
        shown = folded(f"{shown} {_CAMEL_HUMP.sub(' ', shown)} {unicode_hosts(unquote(shown))}")
        return any(phrase.found_in(shown) for phrase in self._phrases)


def folded(text: str) -> str:
    """On one line, without case or accents."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_PLAINER)


def unicode_hosts(text: str) -> str:
    """Browsers report bücher.example as xn--bcher-kva.example."""

    def decoded(label: re.Match[str]) -> str:
        try:
            return label[1].encode("ascii").decode("punycode")
        except UnicodeError:
            return label[0]

    return _PUNYCODE.sub(decoded, text)


def _spelled_out(entry: str) -> str:
    """(one|other).example as a list."""
    if not (found := _CHOICE.fullmatch(entry)):
        return entry
    return ", ".join(found[1] + choice + found[3] for choice in found[2].split("|"))


def _sites(entry: str) -> list[str]:
    """The sites of an entry that holds nothing else. Any other entry stays as it is."""
    text = " ".join(entry[:MAX_EXCLUSION].replace("\\.", ".").split())
    if network := _NETWORK.fullmatch(text):
        whole = int(network[2]) // 8
        return [".".join(network[1].split(".")[:whole]) + ".*.*" * (whole < 3)]
    if wrapped := _WRAPPED_HOST.fullmatch(text):
        return [wrapped[1].replace("?", "*")]
    return re.findall(_HOST, text) if _HOSTS.fullmatch(text) else [entry]


def _pattern(entry: str) -> str:
    """People paste whole addresses and paths, and write wildcards. `*` is the one that is left."""
    name = folded(unicode_hosts(entry.replace("\\.", ".").replace("\ufe0f", "")))
    name = _DECORATION.sub("", name).replace("/.*", "/")
    name = re.sub(r"^(?:\*://)?\*+\.|^~/|^file://", "", name)
    name = re.sub(r"[/.]\*+$", "", re.sub(r"\.\*(?!$)|^\.\*", "*", name)).strip(". ")
    if re.match(r"https?://|www\.", name):
        with contextlib.suppress(ValueError):
            parts = urlsplit(f"//{name}" if name.startswith("www.") else name)
            host = (parts.hostname or "").removeprefix("www.").removeprefix("*.").rstrip(".")
            return host + folded(unquote(parts.path)).rstrip("/")
    return name.rstrip("/")


class _Phrase:
    """Whole words, however they are joined: "acme corp" matches acme_corp, "art" not "start"."""

    def __init__(self, pattern: str) -> None:
        pieces = [
            r"[\W_]*".join(map(re.escape, re.split(r"[ _-]+", piece)))
            for piece in pattern.split("*")
        ]
        # A long name is distinctive enough to be looked for inside other words too.
        if pattern.isascii() and (len(pattern) < 6 or "." in pattern):
            pieces[0] = pieces[0] and f"(?<![a-z]){pieces[0]}"
            pieces[-1] = pieces[-1] and f"{pieces[-1]}(?![a-z])"
        self._pieces = [re.compile(piece) for piece in pieces if piece]

    def found_in(self, text: str) -> bool:
        """Piece by piece, since one expression with many wildcards can take for ever."""
        place = 0
        for piece in self._pieces:
            if not (found := piece.search(text, place)):
                return False
            place = found.end()
        return True
