"""Where the person is, and the way from there.

Where you are is your phone's latest report, or else `tools.place`. Later steps can use
`$RESULT(get_current_gps_coordinates.city)`, and likewise `.address`, `.latitude` and `.longitude`.

Nominatim gets place names, a position that is to be named, and for a route the area around its
start. OSRM gets the positions on a route. Both public servers allow one request a second, which is
kept. OSRM's is for non-commercial use, and knows only cars and no traffic. See [Everyday:
reference](#everyday-reference) for what holds for all public services.
"""

from typing import Any

from proactive_executor.tool import Arguments, Context, Output, Source, ToolError
from proactive_executor.tools.everyday import places, services
from proactive_executor.tools.everyday.services import ServiceTool
from proactive_executor.tools.everyday.words import Words
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import plain

MAX_STOPS = 5
MAX_TURNS = 25
METRES_PER_MILE = 1609.344

_CREDIT = Source(title="Routing by OSRM", url="https://project-osrm.org/")
_REFUSALS = {
    "NoRoute": "There is no route between these places",
    "NoSegment": "One of these places is too far from any road",
}
_pace = places.Pace()


class CurrentPosition(ServiceTool[Arguments]):
    name = "get_current_gps_coordinates"
    description = "Give the position, address and city of where you are."
    arguments = Arguments
    sends = (("nominatim", "where you are"),)
    prepares = True

    def may_prepare(self, settings: Settings) -> bool:
        return True  # it then asks nobody, unless that is allowed

    def discloses(self, settings: Settings) -> str:
        reads = "Reads where you are from your phone's latest report, or your settings."
        off = services.switched_off("nominatim", settings)
        return reads if off else f"{reads} {super().discloses(settings)}"

    async def missing(self, settings: Settings) -> str | None:
        if settings.senses.phone.enabled or places.is_position(settings.tools.place or ""):
            return None
        return await super().missing(settings) if settings.tools.place else places.NO_PLACE

    async def run(self, args: Arguments, context: Context) -> Output:
        settings = context.settings
        may_ask = not context.preparing or settings.preparing.read_pages
        if not (place := await places.here(context, look_up=may_ask)):
            raise ToolError(places.NO_PLACE if may_ask else "Where you are takes a look-up.")
        # Nobody gets the exact position unasked.
        if not (place.city or context.preparing or services.switched_off("nominatim", settings)):
            place = await places.with_address(place, settings)
        who = "Your phone puts" if place.told else "Your settings put"
        position = f" ({place.latitude:.5f}, {place.longitude:.5f})" if place.city else ""
        text = f"{who} you at {plain(place.address)}{position}."
        return Output(
            text=text,
            finding=place.finding(text),
            fields={
                "latitude": place.latitude,
                "longitude": place.longitude,
                "address": place.address,
                "city": place.city or place.address,
            },
            sources=[places.CREDIT] if place.city else [],
        )


class RouteArguments(Arguments):
    current_location: str = ""
    """A place, an address or "latitude, longitude". Left out, where you are."""
    destination: Words | list[Words]
    """Where to go, or up to five places in order."""


class Route(ServiceTool[RouteArguments]):
    name = "google_map"
    description = "Find the route to a place, with its length and time, on OpenStreetMap."
    arguments = RouteArguments
    sends = (("nominatim", "the places' names"), ("osrm", "their positions, or where you are,"))
    timeout = 60

    async def run(self, args: RouteArguments, context: Context) -> Output:
        names = [args.destination] if isinstance(args.destination, str) else args.destination
        if not 0 < len(names) <= MAX_STOPS:
            raise ToolError(f"A route has from 1 to {MAX_STOPS} destinations.")
        stops = [await places.locate(args.current_location, context)]
        for name in names:
            stops.append(await places.locate(name, context, near=stops[-1]))
        route = await _route(stops, context.settings)
        with services.reading("tools.services.osrm"):
            steps = [step for leg in route["legs"] for step in leg["steps"]]
            turns = [f"{n}. {_turn(step, context.settings)}" for n, step in enumerate(steps, 1)]
            if len(turns) > MAX_TURNS:
                turns[MAX_TURNS:] = [f"\nand {len(turns) - MAX_TURNS} more turns."]
            minutes = max(1, round(route["duration"] / 60))
            lasts = f"{minutes // 60} h {minutes % 60} min".removeprefix("0 h ")
            summary = (
                f"From {' to '.join(f'**{plain(stop.address)}**' for stop in stops)}: "
                f"{_length(route['distance'], context.settings)}, about {lasts} "
                f"{plain(steps[0]['mode'])}, without traffic."
            )
        return Output(
            text="\n".join([summary, "", *turns]),
            finding=stops[0].finding(summary),
            fields={"metres": route["distance"], "minutes": minutes},
            sources=[places.CREDIT, _CREDIT],
        )


async def _route(stops: list[places.Place], settings: Settings) -> Any:
    path = ";".join(f"{stop.longitude:.6f},{stop.latitude:.6f}" for stop in stops)
    url = f"{services.address('osrm', settings)}/route/v1/driving/{path}"
    await _pace.wait(url)
    query = {"steps": "true", "overview": "false"}
    reply = await services.get(url, query, check=False, contact=settings.tools.contact)
    if reply.status not in (200, 400):
        raise ToolError(f"{reply.url.host} answered {reply.status}. Try again later.")
    answer = reply.json()
    with services.reading("tools.services.osrm"):
        if answer["code"] == "Ok":
            return answer["routes"][0]
        reason = _REFUSALS.get(answer["code"]) or answer.get("message", answer["code"])
    raise ToolError(f"{reason}: {'; '.join(stop.address for stop in stops)}.")


def _turn(step: dict[str, Any], settings: Settings) -> str:
    move = step["maneuver"]
    if move["type"] == "arrive":
        return "Arrive"
    way = move.get("modifier", "straight")
    if move["type"] == "depart":
        verb = "Set off"
    elif "exit" in move:
        verb = f"At the roundabout take exit {move['exit']}"
    elif way == "uturn":
        verb = "Turn round"
    else:
        verb = f"{'Turn' if way in ('left', 'right') else 'Go'} {way}"
    road = step.get("name") or step.get("ref")
    return plain(f"{verb}{f' on {road}' if road else ''} ({_length(step['distance'], settings)})")


def _length(metres: float, settings: Settings) -> str:
    if settings.tools.units == "imperial":
        return f"{metres / METRES_PER_MILE:.1f} mi"
    return f"{metres / 1000:.1f} km" if metres >= 1000 else f"{metres:.0f} m"
