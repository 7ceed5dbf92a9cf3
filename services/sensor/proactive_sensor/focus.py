"""What was in front: the window, joined with what the browser or the editor said about it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from proactive_sensor import titles
from proactive_sensor.apps import Kind, identify
from proactive_sensor.buckets import Bucket, Event, Watcher
from proactive_sensor.privacy.hidden import is_private_window
from proactive_sensor.spans import Span, Track, clip, in_turn, overlay
from proactive_sensor.workspace import base_name

MEMORY = 600.0
"""How long a tab or file is remembered, for when its window comes back to the front."""
SKEW = 5.0
"""How far apart two watchers may date the same moment."""
WINDOW_POLL = 1.5
"""The window watcher looks about once a second."""
WINDOW_LAG = 15.0
"""The window watcher sends its events up to ten seconds late."""
HEARTBEAT = 70.0
"""The browser's watcher says nothing for up to a minute while the tab stays the same."""

# Each with the names that its extension may give its bucket.
_UNMARKING_BROWSERS = {
    "Chrome": ("Chrome",),
    "Chromium": ("Chromium", "Chrome"),
    "Brave": ("Brave",),
    "Vivaldi": ("Vivaldi",),
    "Opera": ("Opera",),
}
_TERMINAL_EDITORS = {"Vim", "Neovim", "Emacs", "Helix"}


@dataclass(frozen=True, slots=True)
class Sight:
    """All that the watchers saw at one moment, before any privacy rule."""

    app: str = ""
    title: str = ""
    url: str = ""
    page: str = ""
    """The title as the browser gives it."""
    file: str = ""
    project: str = ""
    language: str = ""
    branch: str = ""
    private: bool = False
    possible_url: str = ""
    """A tab that opened with this window but under another title, as tabs do while they load."""

    @property
    def in_browser(self) -> bool:
        kind = identify(self.app).kind
        unlisted = kind is Kind.OTHER and titles.names_browser(self.title)
        return kind is Kind.BROWSER or unlisted or bool(self.url)


def in_front(
    buckets: Sequence[Bucket], windows: Track, since: float, until: float
) -> list[Span[Sight]]:
    """Windows that the watcher could not read are left out."""
    private = Track(filter(_is_private, windows.events))
    tabs = Track(_marked(tab, private) for tab in _events(buckets, Watcher.WEB))
    edits = Track(_events(buckets, Watcher.EDITOR))
    turns = in_turn((Span(e.start, e.end, e) for e in windows.events), bridge=2 * SKEW)
    readable = (turn for turn in turns if turn.end > since and _is_readable(turn.what))
    seen = [span for turn in readable for span in _joined(turn, tabs, edits)]
    alone = [
        Span(event.start, event.end + HEARTBEAT, join(Sight(app=event.text("app")), event))
        for track, join in ((tabs, _with_tab), (edits, _with_edit))
        for event in track.events
        if event.end + HEARTBEAT > since and not _had_window(event, windows)
    ]
    # Only the window watcher can tell a private window, so it gets the time to say so.
    watched = any(bucket.watcher is Watcher.WINDOW for bucket in buckets)
    return overlay(clip(in_turn(alone), 0, until - WINDOW_LAG * watched), seen)


def _events(buckets: Sequence[Bucket], watcher: Watcher) -> Iterator[Event]:
    """The events of every browser or editor, each with the app that its bucket is named after."""
    for bucket in buckets:
        if bucket.watcher is watcher:
            app = re.sub(r"^aw-watcher-(?:web-?)?|_.*", "", bucket.name)
            for event in bucket.events:
                if event.text("url") or event.text("file"):
                    yield replace(event, data={**event.data, "app": app})


def _is_readable(window: Event) -> bool:
    return bool(window.text("app") or window.text("title"))


def _is_private(window: Event) -> bool:
    return (
        window.data.get("incognito") in (True, "true")
        or "incognito" in window.text("classname").lower()
        or is_private_window(window.text("app"), window.text("title"))
    )


def _marked(tab: Event, private_windows: Track) -> Event:
    """The tab, flagged if a private window showed it: browsers seldom set the flag themselves."""
    start = titles.clean(tab.text("title"))[:30]
    for window in private_windows.during(tab.start - SKEW, tab.end + WINDOW_LAG):
        shown = start and start in titles.plain(window.text("title"))
        opened_in_it = window.start <= tab.start < window.end - SKEW
        if shown or opened_in_it:
            return replace(tab, data={**tab.data, "incognito": True})
    return tab


def _had_window(event: Event, windows: Track) -> bool:
    before = windows.during(event.start - 2 * WINDOW_LAG, event.start + SKEW)
    return bool(before) and _is_readable(before[-1])


def _joined(turn: Span[Event], tabs: Track, edits: Track) -> list[Span[Sight]]:
    window = turn.what
    sight = Sight(
        window.text("app"), window.text("title"), window.text("url"), private=_is_private(window)
    )
    if sight.url or sight.private:
        return [Span(turn.start, turn.end, sight)]
    if not sight.in_browser:
        return _divided(turn, sight, _edits_shown(turn, sight, edits), _with_edit)
    if shown := _tabs_titled(turn, sight, tabs) or _tabs_opened(turn, tabs):
        return _divided(turn, sight, shown, _with_tab)
    near = tabs.during(turn.start - SKEW, turn.start + SKEW)
    opened = [tab.text("url") for tab in near if tab.start >= turn.start - SKEW]
    unseen = _escapes_extension(turn, sight, tabs)
    sight = replace(sight, possible_url="".join(opened[-1:]), private=unseen)
    return [Span(turn.start, turn.end, sight)]


def _tabs_titled(turn: Span[Event], sight: Sight, tabs: Track) -> list[Event]:
    """Matching by title keeps out background tabs, other browsers and private windows' tabs."""
    page = titles.page_title(sight.title)
    if not page or identify(page) == identify(sight.app):
        return tabs.during(turn.start - HEARTBEAT, turn.end)
    page = titles.steady(page)
    recent = [
        (tab, titles.steady(titles.clean(tab.text("title"))))
        for tab in tabs.during(turn.start - MEMORY, turn.end + SKEW)
    ]
    # Failing an exact match, allow for a profile's name after the title, or a shortened title.
    return [tab for tab, title in recent if title == page] or [
        tab
        for tab, title in recent
        if tab.end >= turn.start - SKEW and title and _begins_alike(page, title)
    ]


def _tabs_opened(turn: Span[Event], tabs: Track) -> list[Event]:
    """Tabs that came up well inside this window's turn are its own, whatever their title."""
    start, end = turn.start - WINDOW_POLL, turn.end - SKEW
    return [tab for tab in tabs.during(start, end) if tab.start >= start]


def _escapes_extension(turn: Span[Event], sight: Sight, tabs: Track) -> bool:
    """Chrome may leave an incognito window's title unmarked. But it shuts extensions out of it."""
    witnesses = _UNMARKING_BROWSERS.get(identify(sight.app).name, ())
    recent = tabs.during(turn.start - MEMORY, turn.end)
    return any(identify(tab.text("app")).name in witnesses for tab in recent)


def _begins_alike(page: str, title: str) -> bool:
    return page.startswith(f"{title} ") or (len(page) > 30 and title.startswith(page[:30]))


def _edits_shown(turn: Span[Event], sight: Sight, edits: Track) -> list[Event]:
    kind = identify(sight.app).kind
    if kind not in (Kind.EDITOR, Kind.WRITER, Kind.TERMINAL, Kind.OTHER):
        return []
    current = edits.during(turn.start, turn.end)
    if kind is Kind.TERMINAL:
        return [e for e in current if identify(e.text("app")).name in _TERMINAL_EDITORS]
    recent = edits.during(turn.start - MEMORY, turn.end + SKEW)
    named = [edit for edit in recent if _names(sight.title, base_name(edit.text("file")))]
    if named or kind is not Kind.EDITOR or "." in sight.title:
        return named
    return current


def _names(title: str, file: str) -> bool:
    return file in title and bool(re.search(rf"(?<![\w.-]){re.escape(file)}(?![\w.])", title))


def _divided(
    turn: Span[Event], sight: Sight, details: list[Event], join: Callable[[Sight, Event], Sight]
) -> list[Span[Sight]]:
    """The window's turn, cut where its tab or file changes. The first reaches back to its start."""
    if not details:
        return [Span(turn.start, turn.end, sight)]
    starts = [0, *(event.start for event in details[1:])]
    parts = (Span(start, turn.end, event) for start, event in zip(starts, details, strict=True))
    shown = clip(in_turn(parts), turn.start, turn.end)
    return [Span(span.start, span.end, join(sight, span.what)) for span in shown]


def _with_tab(sight: Sight, tab: Event) -> Sight:
    private = tab.data.get("incognito") in (True, "true")
    return replace(sight, url=tab.text("url"), page=tab.text("title"), private=private)


def _with_edit(sight: Sight, edit: Event) -> Sight:
    return replace(
        sight,
        file=edit.text("file"),
        project=edit.text("project"),
        language=edit.text("language"),
        branch=edit.text("branch"),
    )
