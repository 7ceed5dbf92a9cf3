"""Which of a feed's stops a person means."""

import re
import unicodedata
from dataclasses import dataclass

from proactive_executor.tool import ToolError
from proactive_executor.tools.everyday.places import Place
from proactive_executor.tools.everyday.sheets.cells import is_blank
from proactive_executor.tools.everyday.transit.feed import Feed, Record

WALK_METRES = 1000
MAX_CHOICES = 6


@dataclass(frozen=True)
class Stop:
    name: str
    ids: frozenset[str]
    """Both sides of the street, or all platforms of a station."""


def find_stop(feed: Feed, wanted: str | Place) -> Stop | None:
    """By name, code or id, or the nearest to a position within a walk."""
    stops = list(feed.rows("stops"))
    found = _named(stops, wanted) if isinstance(wanted, str) else _nearest(stops, wanted)
    ids = {stop["stop_id"] for stop in found}
    names = sorted({_name(stop) for stop in found if stop["parent_station"] not in ids})
    if not names:
        return None
    if len({_words(name) for name in names}) > 1:
        choices = "; ".join(names[:MAX_CHOICES])
        raise ToolError(f'"{wanted}" fits {len(names)} stops. Name one, such as: {choices}.')
    platforms = {stop["stop_id"] for stop in stops if stop["parent_station"] in ids}
    return Stop(names[0], frozenset(ids | platforms))


def _named(stops: list[Record], wanted: str) -> list[Record]:
    words = _words(wanted)
    if not words:
        return []
    named = [(_words(stop["stop_name"]), stop) for stop in stops]
    return (
        [stop for name, stop in named if name == words]
        or [stop for stop in stops if wanted.strip() in _codes(stop)]
        or [stop for name, stop in named if set(words) <= set(name)]
        # "Central Park, New York" names the stop and then its town.
        or ("," in wanted and _named(stops, wanted.rpartition(",")[0]))
        or []
    )


def _name(stop: Record) -> str:
    return stop["stop_name"] or f"stop {stop['stop_code'].removesuffix('.0') or stop['stop_id']}"


def _codes(stop: Record) -> tuple[str, ...]:
    """A spreadsheet saves the code 1042 as 1042.0."""
    return stop["stop_code"], stop["stop_code"].removesuffix(".0"), stop["stop_id"]


def _nearest(stops: list[Record], place: Place) -> list[Record]:
    located = (stop for stop in stops if not is_blank(stop["stop_lat"]))
    placed = [(place.metres_to(_position(stop)), stop) for stop in located]
    near = sorted((pair for pair in placed if pair[0] <= WALK_METRES), key=lambda pair: pair[0])
    return [stop for _, stop in near if stop["stop_name"] == near[0][1]["stop_name"]]


def _position(stop: Record) -> Place:
    cells = [stop[name].replace(",", ".").replace("−", "-") for name in ("stop_lat", "stop_lon")]
    if not all(re.fullmatch(r"[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d\d?)?", cell) for cell in cells):
        raise stop.fault("stop_lat", "and stop_lon are not both in degrees")
    north, east = map(float, cells)
    return Place(north, east, stop["stop_name"])


def _words(name: str) -> tuple[str, ...]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", bare.casefold()))
