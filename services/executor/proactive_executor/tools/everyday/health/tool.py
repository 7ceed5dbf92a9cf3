"""The last week that the exports cover."""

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
