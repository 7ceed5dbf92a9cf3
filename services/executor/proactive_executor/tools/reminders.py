"""Setting, listing and cancelling reminders.

A reminder rings as an urgent offer. If Proactive was not running at its time, it rings at the next
start, marked as late.
"""

from pathlib import Path

from pydantic import AwareDatetime, Field

from proactive_executor import reminders
from proactive_executor.tool import Arguments, Context, Output, Reminder, Tool, ToolError
from proactive_runtime.files import remove_file
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE
from proactive_toolkit.markdown import plain
from proactive_toolkit.when import When
from proactive_toolkit.words import terms


class ReminderArguments(Arguments):
    text: str = Field(min_length=1, max_length=MAX_LINE)
    """What it says when it rings."""
    at: AwareDatetime
    """When, as a timestamp with its offset."""


class SetReminder(Tool[ReminderArguments]):
    name = "set_reminder"
    # Like a note, it is a file of our own that concerns nobody else, so it needs no consent.
    effect = "local"
    description = "Set a reminder, which rings as a notification with its text."
    arguments = ReminderArguments

    def discloses(self, settings: Settings) -> str:
        return "Keeps a reminder on this machine."

    async def run(self, args: ReminderArguments, context: Context) -> Output:
        reminder = Reminder(at=args.at, text=args.text)
        return Output(text=f"Reminder set for {_line(reminder, context)}", reminder=reminder)


class ListReminders(Tool[Arguments]):
    name = "list_reminders"
    effect = "local"
    description = "List the reminders and timers that have yet to ring."
    arguments = Arguments

    def discloses(self, settings: Settings) -> str:
        return "Reads your reminders on this machine."

    async def run(self, args: Arguments, context: Context) -> Output:
        lines = [f"- {_line(reminder, context)}" for reminder in _waiting(context).values()]
        return Output(text="\n".join(lines) or "No reminder is set.")


class Which(Arguments):
    words: str = ""
    """Words of its text. They may be left out if only one is set."""


class CancelReminder(Tool[Which]):
    name = "cancel_reminder"
    effect = "change"
    description = "Cancel one reminder or timer."
    arguments = Which

    def discloses(self, settings: Settings) -> str:
        return "Removes a reminder, once you confirm it."

    async def resolve(self, args: Which, context: Context) -> Which:
        return Which(words=_line(_named(args.words, context)[1], context))

    async def run(self, args: Which, context: Context) -> Output:
        path, reminder = _named(args.words, context)
        remove_file(path)
        return Output(text=f"Cancelled the reminder for {_line(reminder, context)}")


def _waiting(context: Context) -> dict[Path, Reminder]:
    found = reminders.waiting(context.home, context.settings.user)
    return dict(sorted(found.items(), key=lambda pair: pair[1].at))


def _named(words: str, context: Context) -> tuple[Path, Reminder]:
    lines = {(path, _line(each, context)): each for path, each in _waiting(context).items()}
    fitting = [key for key in lines if key[1] == words][:1]
    fitting = fitting or [key for key in lines if terms(words) <= terms(key[1])]
    if len(fitting) != 1:
        texts = "; ".join(each.text for each in lines.values())
        raise ToolError(f"Say which of these: {texts}" if lines else "No reminder is set.")
    return fitting[0][0], lines[fitting[0]]


def _line(reminder: Reminder, context: Context) -> str:
    at = reminder.at.astimezone(context.now.tzinfo)
    return f"{When(at, at, 'time')}: {plain(reminder.text)}"


TOOLS = (SetReminder, ListReminders, CancelReminder)
