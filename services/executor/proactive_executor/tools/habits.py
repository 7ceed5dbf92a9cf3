"""Finding a habit in memory, and keeping it as a routine."""

from itertools import zip_longest

from pydantic import Field

from proactive_executor.habits.folder import PREFIX, RoutineFiles, free_name
from proactive_executor.habits.looking import new_habits
from proactive_executor.tool import Arguments, Context, Finding, NothingFound, Output, Tool
from proactive_runtime.settings import Settings
from proactive_schemas.memory import Sighting
from proactive_toolkit.entries import source_of
from proactive_toolkit.markdown import code

MAX_OCCASIONS = 8
"""The latest ones, whose steps are the offer's sources."""


class FindHabit(Tool[Arguments]):
    name = "find_habit"
    effect = "local"
    description = "Find steps that you have repeated on three occasions, and draft their routine."
    arguments = Arguments
    prepares = True

    def discloses(self, settings: Settings) -> str:
        return "Reads titles from memory on this machine."

    async def run(self, args: Arguments, context: Context) -> Output:
        settings, home = context.settings, context.home
        if not (
            found := await new_habits(context.memory, settings, home, context.now, context.told)
        ):
            raise NothingFound("Memory shows no new habit.")
        from proactive_executor.habits.drafting import draft_of  # and with it, yaml

        habit = found[0]
        draft = draft_of(habit, RoutineFiles(settings, home).names)
        latest = [*habit.occasions.values()][::-1][:MAX_OCCASIONS]
        telling = (step.latest.entry for step in habit.steps if step.telling)
        finding = Finding(
            title=f"You have done this {len(habit.occasions)} times. Keep it as a routine?",
            preview=draft.preview,
            sources=[
                source_of(visit.entry) for same in zip_longest(*latest) for visit in same if visit
            ],
            strength=0.85,
            novelty=0.9,
            holds_content=False,
            hands_on=True,
            tells_of=[Sighting(id=entry.id, time=entry.time) for entry in telling],
        )
        fields = {"name": draft.name, "routine": draft.text}
        return Output(text=draft.preview, fields={**fields}, finding=finding)


class Routine(Arguments):
    # Not `\w{1,80}`: pydantic's engine would keep 80 copies of all Unicode's letters, in 7 MiB.
    name: str = Field(pattern=rf"^{PREFIX}[\w-]+$", max_length=len(PREFIX) + 80)
    """The file's name, without its ending. If it is taken, a number is added."""
    routine: str = Field(min_length=1)
    """The file's text, as find_habit gives it."""


class KeepRoutine(Tool[Routine]):
    name = "keep_routine"
    effect = "change"
    description = "Save the routine that find_habit drafted. It never replaces a file."
    arguments = Routine

    def discloses(self, settings: Settings) -> str:
        return "Writes a routine's file, which you can edit, once you confirm."

    def action(self, args: Routine, settings: Settings) -> str:
        return "Save this among your routines"

    async def resolve(self, args: Routine, context: Context) -> Routine:
        taken = RoutineFiles(context.settings, context.home).names
        return Routine(name=free_name(args.name, taken), routine=args.routine)

    async def run(self, args: Routine, context: Context) -> Output:
        path = RoutineFiles(context.settings, context.home).add(args.name, args.routine)
        check = code(f"proactive routines check {args.name}")
        return Output(
            text=f"Kept. I will follow it the next time you begin.\n\nTo rename, reorder or remove "
            f"steps, edit {code(str(path))}, and run {check}. To drop it, delete that file.",
            fields={"path": str(path)},
        )


TOOLS = (FindHabit, KeepRoutine)
