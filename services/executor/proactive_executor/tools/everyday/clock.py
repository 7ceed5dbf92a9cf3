"""The time, and timers.

Every tool reads a time in English, in your zone. Each word must be understood, so "3 pm PST" and
"every Friday" are refused, and so are 01/02/2030 and a time that a clock change skips or repeats.
You confirm the resolved date, not the words.

- "Friday", "this Friday", "at 3 pm", "May 6" and "the 21st" are the next one, today included.
- "Next Friday" and "next weekend" lie in next week, which begins on Monday.
- In "at three", 12 to 6 are the afternoon and 9 to 11 the morning. 7 and 8 need am, pm or a part of
  the day.
- Morning, afternoon, evening and night are 6-12, 12-18, 18-22 and 18-24.
- "By Friday" and "before Friday" are that day.
- "2-3 pm", "in half an hour" and "2030-05-06 14:00" are as written.
"""

from datetime import UTC, datetime

from proactive_executor.tool import Arguments, Context, Output, Reminder, Tool, ToolError
from proactive_runtime.settings import Settings
from proactive_toolkit.when import UnclearTime, When, find_when, parse_duration, parse_when


class CurrentDatetime(Tool[Arguments]):
    name = "get_current_datetime"
    effect = "local"
    description = "Give today's date and the time."
    arguments = Arguments
    prepares = True

    def discloses(self, settings: Settings) -> str:
        return "Reads this machine's clock."

    async def run(self, args: Arguments, context: Context) -> Output:
        now = context.now
        return Output(
            text=f"It is {When(now, now, 'time')} ({now:%Z}).",
            fields={
                "datetime": now.isoformat(timespec="seconds"),
                "date": now.date().isoformat(),
                "time": f"{now:%H:%M}",
                "weekday": f"{now:%A}",
            },
        )


class TimerArguments(Arguments):
    duration: str
    """A length, such as "45 minutes", or a time of day, such as "7 am tomorrow"."""


class SetTimer(Tool[TimerArguments]):
    name = "set_timer"
    effect = "change"
    description = "Set a timer, which rings as a notification."
    arguments = TimerArguments

    def discloses(self, settings: Settings) -> str:
        return "Sets a timer on this machine, once you confirm it."

    async def resolve(self, args: TimerArguments, context: Context) -> TimerArguments:
        rings = _rings(args.duration, context.now)
        # A length stays one, so that it counts from the confirmation.
        return args if _is_length(args.duration) else TimerArguments(duration=rings.isoformat())

    async def run(self, args: TimerArguments, context: Context) -> Output:
        rings = _rings(args.duration, context.now)
        name = args.duration if _is_length(args.duration) else f"{rings:%H:%M}"
        return Output(
            text=f"The timer will ring on {When(rings, rings, 'time')}.",
            fields={"rings": rings.isoformat(timespec="seconds")},
            reminder=Reminder(at=rings, text=f"Time is up: {name}"),
        )


def _is_length(text: str) -> bool:
    try:
        parse_duration(text)
    except UnclearTime:
        return False
    return True


def _rings(text: str, now: datetime) -> datetime:
    if _is_length(text):
        return (now.astimezone(UTC) + parse_duration(text)).astimezone(now.tzinfo)
    when = parse_when(text, now) if find_when(text, now) else None
    if when is None or when.precision != "time":
        raise ToolError(f'"{text}" sets no timer. Say it like "45 minutes" or "7 am tomorrow".')
    if when.start <= now:
        raise ToolError(f"{when} has passed. Choose a later time.")
    return when.start
