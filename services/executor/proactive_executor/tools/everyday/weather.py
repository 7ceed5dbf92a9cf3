"""Forecasts from Open-Meteo.

Nominatim gets the place's name, and Open-Meteo a position rounded to about a kilometre. Its public
server is for non-commercial use, and allows 10,000 calls a day, under CC BY 4.0.
"""

import math
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from proactive_executor.tool import Arguments, Context, Output, Source, ToolError
from proactive_executor.tools.everyday import places, services
from proactive_executor.tools.everyday.services import ServiceTool
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import plain, table
from proactive_toolkit.when import When, parse_when

HORIZON = timedelta(days=15)
DAY = timedelta(days=1)
MAX_BRIEF = 4

_CREDIT = Source(title="Weather data by Open-Meteo.com (CC BY 4.0)", url="https://open-meteo.com/")
_IMPERIAL = {"temperature_unit": "fahrenheit", "wind_speed_unit": "mph"}
_COLUMNS = {
    "current": {
        "temperature_2m": "Temperature",
        "apparent_temperature": "Feels like",
        "wind_speed_10m": "Wind",
    },
    "hourly": {
        "temperature_2m": "Temperature",
        "precipitation_probability": "Rain or snow",
        "wind_speed_10m": "Wind",
    },
    "daily": {
        "temperature_2m_min": "Low",
        "temperature_2m_max": "High",
        "precipitation_probability_max": "Rain or snow",
        "wind_speed_10m_max": "Wind",
    },
}
# WMO weather interpretation codes.
_SKIES = {
    (0, 1): "Clear",
    (2,): "Partly cloudy",
    (3,): "Overcast",
    (45, 48): "Fog",
    (51, 53, 55): "Drizzle",
    (56, 57, 66, 67): "Freezing rain",
    (61, 63): "Rain",
    (65,): "Heavy rain",
    (71, 73, 77): "Snow",
    (75,): "Heavy snow",
    (80, 81, 82): "Showers",
    (85, 86): "Snow showers",
    (95,): "Thunderstorm",
    (96, 99): "Thunderstorm with hail",
}


class WeatherArguments(Arguments):
    city: str = ""
    """A town or any other place. Left out, where you are."""
    time: str = "now"
    """Such as "now", "Saturday morning" or "this weekend", by the clocks there."""


class Weather(ServiceTool[WeatherArguments]):
    name = "get_city_weather"
    description = "Give the weather at a place, now or up to 15 days ahead."
    arguments = WeatherArguments
    sends = (("nominatim", "the place's name"), ("open_meteo", "its rough position, or yours,"))
    prepares = True

    async def run(self, args: WeatherArguments, context: Context) -> Output:
        when = parse_when(args.time or "now", context.now)
        first, last = when.days
        horizon = context.now.astimezone(UTC).date() + HORIZON
        if first > horizon:
            raise ToolError(f"There is no forecast yet for {when}: they reach {horizon}.")
        place = await places.locate(args.city, context)
        scale = "daily" if when.precision == "days" else "hourly"
        counted = _is_counted_from_now(args.time, when, context)
        margin = DAY if counted else timedelta()  # the date there is not known yet
        span = {"start_date": str(first - margin), "end_date": str(min(last + margin, horizon))}
        if when.start == when.end == context.now:
            scale, span = "current", {}
        reply = await _forecast(place, scale, span, context.settings)
        with services.reading("tools.services.open_meteo"):
            if counted:
                there = timezone(timedelta(seconds=reply["utc_offset_seconds"]))
                when = When(when.start.astimezone(there), when.end.astimezone(there), "time")
            rows = _rows(reply, scale, when)
        if not rows:
            raise ToolError(f"Open-Meteo has no data for {place.address} on {when}.")
        forecast = table(["Local time", "Sky", *_COLUMNS[scale].values()], rows)
        cut = f"\n\nForecasts reach only {horizon}." if last > horizon else ""
        return Output(
            text=f"Weather for {plain(place.address)}:\n\n{forecast}{cut}",
            finding=place.finding(_in_brief(rows, scale), joins=True),
            fields={"sky": rows[0][1]},
            sources=[_CREDIT, places.CREDIT],
        )


def _in_brief(rows: list[list[str]], scale: str) -> str:
    """A notification shows no table, and has room for a few lines."""
    lines = []
    for time, sky, *amounts in rows[:: math.ceil(len(rows) / MAX_BRIEF)]:
        at = datetime.fromisoformat(time.replace("\\", ""))
        when = {"current": "Now", "hourly": f"{at:%a %H:%M}", "daily": f"{at:%a} {at.day}"}[scale]
        named = zip(_COLUMNS[scale].values(), amounts, strict=True)
        figures = [f"{name.lower()} {amount}" for name, amount in named if amount != "?"]
        lines.append(f"- **{when}**: {', '.join([sky, *figures])}")
    return "\n".join(lines)


def _is_counted_from_now(words: str, when: When, context: Context) -> bool:
    """Unlike "at three", "in two hours" is one moment everywhere, and moves with the clock."""
    if when.precision != "time" or when.start == context.now:
        return False
    minute = timedelta(minutes=1)
    return parse_when(words, context.now + minute).start == when.start + minute


async def _forecast(
    place: places.Place, scale: str, span: dict[str, str], settings: Settings
) -> Any:
    query = {
        # About a kilometre, which is as fine as the forecasts are.
        "latitude": f"{place.latitude:.2f}",
        "longitude": f"{place.longitude:.2f}",
        "timezone": "auto",
        scale: ",".join(["weather_code", *_COLUMNS[scale]]),
    }
    units = _IMPERIAL if settings.tools.units == "imperial" else {}
    url = f"{services.address('open_meteo', settings)}/v1/forecast"
    reply = await services.get(
        url, query | span | units, check=False, contact=settings.tools.contact
    )
    if reply.status == 200:
        return reply.json()
    with services.reading("tools.services.open_meteo"):
        reason = reply.json()["reason"] if reply.status in (400, 429) else "Try again later"
    raise ToolError(f"{reply.url.host} answered {reply.status}: {str(reason).rstrip('.')}.")


def _rows(reply: dict[str, Any], scale: str, when: When) -> list[list[str]]:
    series, units = reply[scale], reply[f"{scale}_units"]
    if scale == "current":
        moments = [series]
    else:
        moments = [
            dict(zip(series, row, strict=True)) for row in zip(*series.values(), strict=True)
        ]
    if scale == "hourly":
        start, end = f"{when.start:%Y-%m-%dT%H}:00", f"{when.end:%Y-%m-%dT%H:%M}"
        moments = [at for at in moments if at["time"] == start or start < at["time"] < end]
    return [
        [
            plain(moment["time"].replace("T", " ")),
            next((sky for codes, sky in _SKIES.items() if moment["weather_code"] in codes), "?"),
            *(_amount(moment[name], units[name]) for name in _COLUMNS[scale]),
        ]
        for moment in moments
        if any(moment[name] is not None for name in _COLUMNS[scale])
    ]


def _amount(value: float | None, unit: str) -> str:
    return "?" if value is None else f"{round(value)} {plain(unit)}"
