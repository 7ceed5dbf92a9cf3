"""The last seven days that your health exports cover.

It reads `tools.health_files`: Apple Health's export, or CSV. A CSV file needs a column of dates,
and either a column for each measure or `type` and `value` columns. A lone `value` column takes its
measure from the file's name, as in Withings' `aggregates_steps.csv`. Only measures that it knows by
name, mostly in English, are shown, and the others are named as left out.

- Summed for each day: steps, floors, distance, energy, water, nutrients, active time, and sleep
  with its stages.
- Averaged over a day's readings: heart rate and its variability, breathing rate, blood pressure,
  glucose, oxygen, temperature, weight, body composition, BMI, VO2 max, and scores for sleep,
  readiness, recovery, activity, strain and stress.

A unit may stand in the heading, after the number, or in a column of its own. Units are never
converted or mixed, except that `7h 30min`, `7:30:00` and a night's `7:30` are shown as 7.5 hours. A
measure that needs a unit and has none is kept apart by file and by activity, since Garmin gives
runs in kilometres and swims in metres.

Where two devices counted one day, the larger total stands, or Samsung's merged one. In Apple Health
the other devices fill the hours that it lacks, overlapping sleep counts once, and a night with no
sleep recorded gives its time in bed. A time in UTC counts for your own day. Sleep that starts from
18:00 counts for the morning after.

A row that is there twice counts once, except for an untimed meal, drink or workout. Rows for a
goal, or for the total of other rows, are skipped. These are left out and named: an impossible
value, such as a pulse of 0; water or calories that come with each of a day's weighings; a "Total"
that rises through the day; and several figures for one day with neither unit nor activity.

Tables may use commas, semicolons, tabs or bars, any common encoding and line end, title rows,
decimal commas and most date spellings. What one cell leaves open, the file's other cells settle. If
they do not, `01/02/2030` needs `tools.date_order`, and `1.234` is refused with its line.
"""

import asyncio
import math
from collections.abc import Iterator
from pathlib import Path

from proactive_executor.tool import Arguments, Context, Output, Source, Tool, ToolError
from proactive_executor.tools.everyday.health.days import WEEK, LeftOut, Reading, by_day
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import plain, table

MAX_MEASURES = 30


class HealthData(Tool[Arguments]):
    name = "get_health_data"
    effect = "local"
    description = "Give the last week of steps, sleep, heart rate and the like from health exports."
    arguments = Arguments
    timeout = 300

    def discloses(self, settings: Settings) -> str:
        names = ", ".join(path.name for path in settings.tools.health_files)
        return f"Reads {names or 'your health exports'} on this machine."

    async def missing(self, settings: Settings) -> str | None:
        for path in settings.tools.health_files:
            if not path.is_file():
                return f"There is no file {path}. Correct `tools.health_files`."
        if not settings.tools.health_files:
            return "Set `tools.health_files` to a CSV file or Apple Health's export.zip."
        return None

    async def run(self, args: Arguments, context: Context) -> Output:
        paths = context.settings.tools.health_files
        unknown = LeftOut()
        readings = (one for path in paths for one in _read(path, context.settings, unknown))
        today = context.now.date()
        finite = (one for one in readings if math.isfinite(one.value))
        figures = await asyncio.to_thread(by_day, finite, today)
        recorded = sorted({day for days in figures.values() for day in days if day <= today})
        notes = [f"Left out, as the meaning or unit is not known: {unknown}."] * bool(unknown.names)
        if notes and not recorded:
            raise ToolError(
                f"`tools.health_files` holds no known measure up to today. {notes[0]} "
                'Head each column with a measure and its unit, such as "Distance (km)".'
            )
        if not recorded:
            raise ToolError("`tools.health_files` holds no figures up to today. Export them again.")
        last = recorded[-1]
        week = [day for day in recorded if day > last - WEEK]
        rows = [
            [
                plain(measure.name) + ("" if measure.adds_up else ", average"),
                *(f"{round(days[day], 2):.10g}" if day in days else "–" for day in week),
            ]
            for measure, days in figures.items()
            if days.keys() & week
        ]
        age = (today - last).days
        intro = f"Your records end on {last}" + (f", {age} days ago." if age > 1 else ".")
        if beyond := len(rows[MAX_MEASURES:]):
            notes.append(f"Measures beyond the first {MAX_MEASURES}, and not shown: {beyond}.")
        shown = table(["Measure", *map(str, week)], rows[:MAX_MEASURES])
        return Output(
            text="\n\n".join([intro, shown, *map(plain, notes)]),
            fields={"last_day": str(last)},
            sources=[Source(title=path.name) for path in paths],
        )


def _read(path: Path, settings: Settings, left_out: LeftOut) -> Iterator[Reading]:
    from proactive_executor.tools.everyday.health import apple
    from proactive_executor.tools.everyday.health.sheet import read_sheet

    try:
        with path.open("rb") as file:
            head, size = file.read(apple.CHUNK_BYTES), path.stat().st_size
            file.seek(0)
            if head.startswith(b"PK\x03\x04"):
                yield from apple.read_zip(path, left_out)
            elif apple.is_export(head):
                yield from apple.read_xml(file, path.name, size, left_out)
            else:
                yield from read_sheet(
                    file, path.name, size, settings.tools.date_order, settings.zone, left_out
                )
    except OSError as error:
        raise ToolError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
