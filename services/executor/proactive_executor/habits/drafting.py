"""A habit as a routine's file, and as the person reads it in an offer."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import yaml

from proactive_executor.habits.chores import chores_in
from proactive_executor.habits.folder import PREFIX, free_name
from proactive_executor.habits.habit import Habit, Step
from proactive_executor.habits.wording import pattern_of, text_of, title_of
from proactive_schemas import MAX_PREVIEW
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import listing, shorten

_HEADING = """\
# Learned by watching. Change anything: it is read again within seconds.
# `do` names a step, `seen` recognises it, and `after` gives the steps that it waits for.
"""


@dataclass(frozen=True)
class Draft:
    name: str
    title: str
    text: str
    """The file."""
    preview: str


def draft_of(habit: Habit, taken: Collection[str] = ()) -> Draft:
    """Its name is none of `taken`."""
    title = title_of(habit)
    routine = {"version": 1, "title": title, "steps": _steps(habit)}
    text = yaml.dump(routine, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000)
    words = ("".join(filter(str.isalpha, word)) for word in title.lower().split())
    name = free_name(PREFIX + ("-".join(filter(None, words))[:60] or "habit"), taken)
    return Draft(name, title, _HEADING + text, _preview(habit))


def _steps(habit: Habit) -> list[dict[str, Any]]:
    ids = {step: number for number, step in enumerate(habit.steps, 1)}
    # A step that is also done otherwise must not begin it. The first may be left out one day.
    openers = [step for step in habit.steps[:-1] if step.exclusive and pattern_of(step)][:2]
    written: dict[Step, dict[str, Any]] = {
        step: {
            "do": text_of(step),
            "id": ids[step],
            "after": _Ids(ids[earlier] for earlier in habit.after[step]),
            "minutes": habit.minutes(step),
            **({"seen": seen} if (seen := pattern_of(step)) else {}),
            **({"begins": True} if step in openers else {}),
        }
        for step in habit.steps
    }
    ours: list[dict[str, Any]] = []
    for number, (chore, served) in enumerate(chores_in(habit), len(ids) + 1):
        after = _Ids(ids[step] for step in habit.after[served] if chore.waits)
        ours.append({"do": chore.text, "id": number, "after": after, "plan": chore.plan})
        # Going on without it then skips it, and the routine can end.
        for later in (step for step in habit.steps if served in habit.after[step]):
            written[later]["after"].append(number)
    return [*written.values(), *ours]


def _preview(habit: Habit) -> str:
    ours = listing((c.text[0].lower() + c.text[1:] for c, _ in chores_in(habit)), most=2)
    ending = f"I could {ours}." if ours else "I would follow it, and take any step you give a plan."
    for limit in range(110, 0, -10):
        lines = []
        for number, stage in enumerate(habit.stages, 1):
            texts = [plain(shorten(text_of(step), limit)) for step in stage]
            group = "".join(f"\n    - {text}" for text in texts)
            lines.append(f"{number}. {f'In any order:{group}' if texts[1:] else texts[0]}")
        if len(preview := "\n".join([*lines, "", ending])) <= MAX_PREVIEW:
            break
    return preview


class _Ids(list[int]):
    """Written on one line."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Ids, lambda dumper, ids: dumper.represent_sequence("tag:yaml.org,2002:seq", ids, True)
)
