"""What was in front: the window, joined with what the browser or the editor said about it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from proactive_sensor.privacy.private_windows import is_private_window
from proactive_sensor.watchers.browsers import Browsers, Followed
from proactive_sensor.watchers.buckets import Bucket, Event, Watcher
from proactive_sensor.watchers.lags import HEARTBEAT, MEMORY, SKEW, WINDOW_LAG
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.watchers.spans import Span, Track, clip, in_turn, overlay
from proactive_sensor.watchers.visits import Visit, match_tabs, weigh
from proactive_sensor.windows import titles
from proactive_sensor.windows.apps import Kind, identify
from proactive_sensor.windows.dialogs import is_dialog
from proactive_sensor.windows.workspace import base_name

_MARK_PRIVATE_WINDOWS = {"Firefox", "LibreWolf", "Waterfox", "Floorp", "Edge"}
# The macOS watcher gives their address only after asking them whether the window is private.
_ASKED_BY_THE_WATCHER = {"Chrome", "Chromium", "Brave"}
# They neither mark a private window nor run the extension.
_CANNOT_TELL = {"Safari", "Orion", "DuckDuckGo"}
_TERMINAL_EDITORS = {"Vim", "Neovim", "Emacs", "Helix"}


def in_front(
    buckets: Sequence[Bucket],
    windows: Track,
    since: float,
    until: float,
    followed: Followed | None = None,
) -> list[Span[Sight]]:
    """Windows that the watcher could not read are left out."""
    private = Track(filter(_is_private, windows.events))
    tabs = Track(_marked(tab, private) for tab in _events(buckets, Watcher.WEB))
    edits = Track(_events(buckets, Watcher.EDITOR))
    turns = in_turn((Span(e.start, e.end, e) for e in windows.events), bridge=2 * SKEW)
    readable = [turn for turn in turns if _is_readable(turn.what)]
    browsers = Browsers(readable, tabs, {} if followed is None else followed, since - MEMORY + SKEW)
    sights = _sights(readable, browsers, tabs, until)
    seen = [
        span
        for turn, sight, visit in sights
        if turn.end > since
        for span in _joined(turn, sight, visit, tabs, edits)
    ]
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


def _is_flagged(event: Event) -> bool:
    return event.data.get("incognito") in (True, "true")


def _is_private(window: Event) -> bool:
    return (
        _is_flagged(window)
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


def _sights(
    turns: list[Span[Event]], browsers: Browsers, tabs: Track, until: float
) -> list[tuple[Span[Event], Sight, Visit | None]]:
    sights: list[tuple[Span[Event], Sight, Visit | None]] = []
    by_browser: dict[str, list[Visit]] = defaultdict(list)
    for turn in turns:
        window, visit = turn.what, None
        browsers.learn(turn)
        sight = Sight(
            window.text("app"),
            window.text("title"),
            window.text("url"),
            private=_is_private(window),
            followed=browsers.is_followed(turn),
        )
        if not sight.in_browser:
            sight = replace(
                sight, near_urls=tuple(t.text("url") for t in browsers.tabs_shown(turn))
            )
        elif not is_dialog(sight.title):
            visit = Visit(turn, sight.page_title, browsers.witnesses(turn), sight.private)
            match_tabs(visit, tabs)
            by_browser[sight.app].append(visit)
        sights.append((turn, sight, visit))
    for visits in by_browser.values():
        weigh(visits, tabs, until)
    return sights


def _joined(
    turn: Span[Event], sight: Sight, visit: Visit | None, tabs: Track, edits: Track
) -> list[Span[Sight]]:
    if sight.private or (visit is None and sight.in_browser):
        return [Span(turn.start, turn.end, sight)]
    if visit is None:
        return _divided(turn, sight, _edits_shown(turn, sight, edits), _with_edit)
    app = identify(sight.app)
    if sight.url:
        asked = app.name in _ASKED_BY_THE_WATCHER or "incognito" in turn.what.data
        seen = [tab for tab in visit.tabs if tab.text("url") == sight.url]
        private = any(map(_is_flagged, seen))
        sight = replace(sight, private=private, unproven=not (asked or seen))
        return [Span(turn.start, turn.end, sight)]
    if visit.tabs:
        return _divided(turn, sight, visit.tabs, _with_tab)
    near = tabs.during(turn.start - SKEW, turn.start + SKEW)
    opened = [tab.text("url") for tab in near if tab.start >= turn.start - SKEW]
    tells = app.name in _MARK_PRIVATE_WINDOWS or bool(app.address)
    unproven = not (tells or visit.vouched) and (bool(visit.witnesses) or app.name in _CANNOT_TELL)
    sight = replace(
        sight,
        possible_url="".join(opened[-1:]),
        near_urls=visit.near,
        unproven=unproven,
        pending=visit.pending and not app.address,
    )
    return [Span(turn.start, turn.end, sight)]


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
    return replace(sight, url=tab.text("url"), page=tab.text("title"), private=_is_flagged(tab))


def _with_edit(sight: Sight, edit: Event) -> Sight:
    return replace(
        sight,
        file=edit.text("file"),
        project=edit.text("project"),
        language=edit.text("language"),
        branch=edit.text("branch"),
    )
