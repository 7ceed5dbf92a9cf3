"""The next departures from a stop.

It reads the GTFS feeds in `tools.timetables`, and knows no live delays. A stop is found by name, by
code, or as the nearest within 1 km of a position. For a name that the feed lacks, similar ones are
suggested. Stops of one name count as one if they share a station or lie within 250 m; otherwise you
are asked which.

Calendar exceptions, times past 24:00 and frequencies are followed, in the agency's zone. "About"
marks a time that comes from a headway or lies between two timed stops. A feed that has expired or
not begun says so, with the date.
"""

import asyncio

from pydantic import Field

from proactive_executor.tool import Arguments, Context, Output, Tool, ToolError
from proactive_executor.tools.everyday.places import here, known_position, means_here
from proactive_runtime.settings import Settings


class StopArguments(Arguments):
    bus_stop: str = Field(max_length=500)
    """A stop's name or code, or a position, for the stop nearest to it."""


class BusSchedule(Tool[StopArguments]):
    name = "check_bus_schedule"
    effect = "local"
    description = "List the next timetabled departures from a stop."
    arguments = StopArguments
    timeout = 180
    prepares = True

    def discloses(self, settings: Settings) -> str:
        names = ", ".join(path.name for path in settings.tools.timetables)
        return f"Reads {names or 'your timetables'} on this machine."

    async def missing(self, settings: Settings) -> str | None:
        for path in settings.tools.timetables:
            if not path.exists():
                return f"There is no {path}. Correct `tools.timetables`."
        if not settings.tools.timetables:
            return "Set `tools.timetables` to your transport agency's GTFS feed."
        return None

    async def run(self, args: StopArguments, context: Context) -> Output:
        from proactive_executor.tools.everyday.transit.boards import schedule

        if not means_here(args.bus_stop):
            wanted = known_position(args.bus_stop, context) or args.bus_stop
        elif place := await here(context, look_up=False):
            wanted = place
        else:
            raise ToolError('Name the stop, or set `tools.place` to "latitude, longitude".')
        return await asyncio.to_thread(schedule, wanted, context)
