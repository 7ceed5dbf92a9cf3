"""All watchers merged into one series of scenes, each already through the privacy rules."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache, reduce

from proactive_schemas import Activity
from proactive_sensor.privacy import Privacy
from proactive_sensor.watchers.away import absences, presences
from proactive_sensor.watchers.browsers import Followed
from proactive_sensor.watchers.buckets import Bucket, Watcher
from proactive_sensor.watchers.focus import in_front
from proactive_sensor.watchers.front import with_extension
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.watchers.spans import Span, clip, in_turn, one_track, overlay
from proactive_sensor.windows import titles
from proactive_sensor.windows.apps import Kind, identify
from proactive_sensor.windows.sentences import describe


class Blank(Enum):
    """A scene with nothing to describe."""

    AWAY = auto()
    ELSEWHERE = auto()
    """A hidden window, the desktop or a window that no watcher can read: nobody can tell which."""
    PAUSED = auto()
    AWAITED = auto()
    """A page that cannot be judged until the browser's next report."""


Scene = Activity | Blank


def scenes(
    buckets: Sequence[Bucket],
    privacy: Privacy,
    since: float,
    until: float,
    followed: Followed | None = None,
) -> list[Span[Scene]]:
    """In order. Where no watcher reported, there is a gap."""
    windows, afk = one_track(buckets, Watcher.WINDOW), one_track(buckets, Watcher.AFK)
    judged = cache(lambda sight: scene_of(sight, privacy))
    sights = with_extension(in_front(buckets, windows, since, until, followed), buckets)
    layers: list[list[Span[Scene]]] = [
        _all(presences(afk, windows, until), Blank.ELSEWHERE),
        in_turn(Span(event.start, event.end, Blank.ELSEWHERE) for event in windows.events),
        [Span(s.start, s.end, judged(s.what)) for s in sights],
        _all(absences(afk, windows, until), Blank.AWAY),
    ]
    return reduce(overlay, [clip(layer, since, until) for layer in layers])


def same(one: Scene | None, other: Scene) -> bool:
    """Whether both show the same thing, though one watcher may know more about it."""
    if not (isinstance(one, Activity) and isinstance(other, Activity)):
        return one is other
    if one.query or other.query:
        return one.query == other.query
    if one.file and other.file:
        short, long = sorted((one.file, other.file), key=len)
        return long.endswith(short) and (one.text == other.text or short != long)
    if one.url and other.url and one.url != other.url:
        return False
    return titles.steady(one.title or one.text) == titles.steady(other.title or other.text)


def _all(spans: Iterable[Span[None]], scene: Blank) -> list[Span[Scene]]:
    return [Span(span.start, span.end, scene) for span in spans]


def scene_of(sight: Sight, privacy: Privacy) -> Scene:
    if identify(sight.app).kind is Kind.LOCK_SCREEN:
        return Blank.AWAY
    # The sentence leaves things out (a profile's name, a folder), so the raw sight is judged too.
    url = sight.url or sight.possible_url
    raw = (sight.page, sight.file, sight.project, sight.branch)
    if sight.private or privacy.hides(sight.app, sight.title, url, *raw):
        return Blank.ELSEWHERE
    if any(privacy.hides("", "", near) for near in sight.near_urls):
        return Blank.ELSEWHERE
    doubtful = sight.unproven and not privacy.trusts(sight.app)
    if sight.pending and (doubtful or privacy.excludes_sites):
        return Blank.AWAITED
    activity = None if doubtful else describe(sight)
    return (activity and privacy.screen(activity, url, sight.near_urls)) or Blank.ELSEWHERE
