"""The apps, sites and words that the person has excluded."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote_plus

from proactive_sensor.apps import Kind, identify
from proactive_sensor.sites import site_of, split_url
from proactive_sensor.titles import plain

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FILE_ENDINGS = {"exe", "app", "py", "js", "ts", "md", "txt", "pdf", "docx", "xlsx", "json", "csv"}


class Exclusions:
    def __init__(self, entries: Iterable[str]) -> None:
        names = [name for entry in entries if re.search(r"\w", name := _name(entry))]
        self._apps = {identify(name).name.casefold() for name in names}
        self._phrases = [_phrase(name) for name in names]
        self._site_names = [words for name in names if (words := _site_words(name))]

    def match(self, app: str, title: str, url: str, *other_texts: str) -> bool:
        if not self._phrases:
            return False
        identified = identify(app)
        if identified.name.casefold() in self._apps:
            return True
        shown = " ".join((app, identified.name, title, unquote_plus(url), *other_texts))
        shown = _folded(f"{shown} {_CAMEL_HUMP.sub(' ', shown)}")
        if any(phrase.search(shown) for phrase in self._phrases):
            return True
        # With no address to go by, a site is known by its name in the window's title.
        if url or identified.kind not in (Kind.BROWSER, Kind.OTHER):
            return False
        squeezed = re.sub(r"\W", "", _folded(title))
        return any(all(word in squeezed for word in words) for words in self._site_names)


def _folded(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", plain(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _name(entry: str) -> str:
    """People paste whole addresses, and write wildcards."""
    name = _folded(entry).strip("*. ")
    if re.match(r"https?://|www\.", name):
        return site_of(name) + split_url(name).path.rstrip("/")
    return name


def _phrase(name: str) -> re.Pattern[str]:
    """Whole words, however they are joined: "acme corp" matches acme_corp, "art" not "start"."""
    words = r"[\W_]*".join(map(re.escape, re.split(r"[ _-]+", name)))
    # A long name is distinctive enough to be looked for inside other words too.
    distinctive = len(name) >= 6 and "." not in name
    if distinctive or not name.isascii():
        return re.compile(words)
    return re.compile(rf"(?<![a-z]){words}(?![a-z])")


def _site_words(name: str) -> list[str]:
    *labels, ending = site_of(name).split(".")
    if ending in _FILE_ENDINGS or "/" in name:
        return []
    words = [label.replace("-", "") for label in labels if label not in ("co", "com", "org", "ac")]
    return words if sum(map(len, words)) >= 4 else []
