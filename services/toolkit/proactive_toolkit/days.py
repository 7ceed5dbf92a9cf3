"""Where a stretch of time went, from the record."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo
from pathlib import PureWindowsPath

from proactive_schemas import AMBIENT_SOURCES, DESKTOP_SOURCES
from proactive_schemas.memory import ACTIVITY, Entry
from proactive_toolkit.entries import AWAY, detail
from proactive_toolkit.phrasing import duration, listing, shorten
from proactive_toolkit.runs import command_of, only_looks, status_of
from proactive_toolkit.sentence import Sentence

KINDS = (ACTIVITY, AWAY, "commit", "meeting")
LONGEST = timedelta(hours=1)
"""With no watcher for absence, this long in one window is taken as having left."""
LONGEST_IMPORTED = timedelta(minutes=5)
"""A browser's or a shell's history says when something began, and no more."""
PROJECT_REACH = timedelta(minutes=10)
"""Searches and reading this soon after work on a project count towards it."""
LEAST_SECONDS = 60
DAY_TURNS = timedelta(hours=4)

_OTHER = "spent time on"
VERBS = ("committed", "edited", "joined", "searched for", "read", "ran", _OTHER, "used")
"""In the order in which they tell most."""
_WORTH = {"committed": 1800, "searched for": 240, "ran": 30}
"""Seconds' worth, for things that say more than the time that they took."""
MAX_NAMED = 80
_UNTOLD = {"leisure", "messages", "sign-in", "money", "health", "grades", "input"}
_NOT_DEEDS = {"afk", "calendar", *AMBIENT_SOURCES}
"""Sources that tell what went on around the person."""
_COMMITS = re.compile(
    r"""\bgit commit (?:-\S+ )*?(?:-[a-z]*m|--message)[ =]?(["'])(?!\$)(.+?)\1""", re.S
)


def working_day(time: datetime, zone: tzinfo) -> date:
    """A day turns at four in the morning, so that late work belongs to the evening before."""
    return (time.astimezone(zone) - DAY_TURNS).date()


def day_begins(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, datetime.min.time(), zone) + DAY_TURNS


@dataclass
class Work:
    """On one project, or outside any."""

    project: str
    seconds: float = 0
    things: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each verb, the seconds that each thing took."""
    sources: dict[str, Entry] = field(default_factory=dict)

    def names(self, verb: str) -> list[str]:
        return [name for name, _ in self.things[verb].most_common()]


def account(entries: Iterable[Entry], verbs: Iterable[str] = VERBS) -> list[Work]:
    """The entries are oldest first. The project that took longest comes first."""
    works: dict[str, Work] = {}
    wanted, latest, left_at = set(verbs), "", None
    for entry, seconds in _timed(entries):
        if not (deed := _deed(entry)):
            continue
        verb, name = deed
        project = entry.project or ""
        if left_at and verb in ("searched for", "read") and entry.time - left_at <= PROJECT_REACH:
            project = project or latest
        if project:
            latest, left_at = project, entry.time + timedelta(seconds=seconds)
        if verb in wanted:
            work = works.setdefault(project, Work(project))
            work.seconds += seconds
            work.things[verb][name] += round(seconds)
            work.sources.setdefault(name, entry)
    return sorted(works.values(), key=lambda work: (not work.project, -work.seconds))


def tell(works: list[Work], limit: int) -> tuple[str, list[Entry]]:
    """As much as fits into `limit` characters, with the entries that it names."""
    chosen: dict[str, list[tuple[str, str]]] = {work.project: [] for work in works}
    sources = []
    for work, verb, name in _most_telling(works)[:MAX_NAMED]:
        chosen[work.project].append((verb, name))
        if len(_lines(works, chosen)) <= limit:
            sources.append(work.sources[name])
        else:
            chosen[work.project].pop()
    return _lines(works, chosen), sources


def _most_telling(works: list[Work]) -> list[tuple[Work, str, str]]:
    """One thing of each project, and then by time, where each further one of a kind counts less."""
    rated = []
    for work in works:
        own = [
            ((work.things[verb][name] + _WORTH.get(verb, 0) + 1) / place, verb, name)
            for verb in VERBS
            for place, name in enumerate(work.names(verb), 1)
        ]
        own = [each for each in own if each[1] != "used" or not work.project] or own
        for place, (worth, verb, name) in enumerate(sorted(own, key=lambda each: -each[0])):
            rated.append(((not place, worth if place else work.seconds), (work, verb, name)))
    return [thing for _, thing in sorted(rated, key=lambda each: each[0], reverse=True)]


def _lines(works: list[Work], chosen: dict[str, list[tuple[str, str]]]) -> str:
    lines = []
    for work in (work for work in works if chosen[work.project]):
        said = []
        for verb in VERBS:
            if names := [name for done, name in chosen[work.project] if done == verb]:
                said.append(f"{verb} {listing([*names, *work.names(verb)], len(names))}")
        took = f" ({duration(work.seconds)})" if work.seconds >= LEAST_SECONDS else ""
        name = shorten(work.project, 40) or ("Besides" if len(works) > 1 else "In all")
        lines.append(f"{name}{took}: {'; '.join(said)}.")
    return "\n".join(lines)


def _timed(entries: Iterable[Entry]) -> Iterator[tuple[Entry, float]]:
    """An activity of the desktop lasts until the next one."""
    current: Entry | None = None
    for entry in entries:
        if (entry.details or {}).get("undated"):
            continue
        if entry.kind != AWAY and detail(entry, "source") not in DESKTOP_SOURCES:
            yield entry, 0
            continue
        if current:
            longest = LONGEST_IMPORTED if (current.details or {}).get("imported") else LONGEST
            gap = entry.time - current.time
            yield current, gap.total_seconds() if gap <= longest else current.duration or 0
        current = None if entry.kind == AWAY else entry
    if current:
        yield current, current.duration or 0


def is_work(entry: Entry) -> bool:
    return detail(entry, "category") not in _UNTOLD and detail(entry, "source") not in _NOT_DEEDS


def query_of(entry: Entry) -> str:
    """From its sentence, for a sensor that gives no fields."""
    has_fields = entry.kind != ACTIVITY or detail(entry, "category") or entry.title
    return detail(entry, "query") or ("" if has_fields else Sentence(entry.text).query)


def commit_subject(entry: Entry) -> str:
    """Where commits are not kept, the command that made one may still say it."""
    if entry.kind == "commit":
        return entry.title or entry.text.partition("\n")[0]
    said = _COMMITS.search(command_of(entry)) if status_of(entry) == 0 else None
    return said[2].partition("\n")[0].strip() if said else ""


def _deed(entry: Entry) -> tuple[str, str] | None:
    category, source = detail(entry, "category"), detail(entry, "source")
    title = f"“{shorten(entry.title, 60) if entry.title else _gist(entry.text)}”"
    if subject := commit_subject(entry):
        return "committed", f"“{shorten(subject, 60)}”"
    if entry.kind == "meeting" and detail(entry, "start"):  # only its agenda, told beforehand
        return None
    if entry.kind == "meeting" or category == "call":
        return "joined", title if entry.title else "a call"
    if entry.kind != ACTIVITY or not is_work(entry):
        return None
    if query := query_of(entry):
        return "searched for", f"“{shorten(query, 60)}”"
    if source == "shell" or status_of(entry) is not None:
        return None if only_looks(entry) else ("ran", f"`{shorten(command_of(entry), 40)}`")
    if entry.file and category != "reading":
        return "edited", shorten(PureWindowsPath(entry.file).name, 40)
    if entry.url or category == "reading":
        return "read", title
    if category == "editing":
        return "edited", title
    if entry.app and entry.title in (None, entry.app):
        return "used", entry.app
    return _OTHER, title


def _gist(sentence: str) -> str:
    """Of an activity that has only its sentence: what that names, or else the sentence."""
    said = Sentence(sentence, None)
    return shorten(said.query or said.name or said.file or sentence.rstrip("."), 80)
