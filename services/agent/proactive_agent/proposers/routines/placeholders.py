"""Placeholders in a step's plan. The step is offered only once all of its own are known.

- `{project}`, `{file}`: the first seen in the routine's steps; failing that, the latest project.
- `{date}`: today, as 2026-03-10.
- `{activity}`: up to 20 activities of the last hour's work, as a Markdown list with times.
- `{urls}`: up to 8 pages of the last hour's work, as a list of addresses.
- `{work}`: the last two working days by project, as a Markdown list.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from proactive_agent.deed import distinct
from proactive_agent.skill import Moment
from proactive_schemas import Step
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import duration, listing

RECENT_MINUTES = 60
MAX_ACTIVITIES = 20
MAX_PAGES = 8

_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True)
class Facts:
    moment: Moment
    project: str
    file: str


def _activity(facts: Facts) -> str:
    zone = facts.moment.now.tzinfo
    return "\n".join(
        f"- {deed.time.astimezone(zone):%H:%M} {plain(deed.activity.text)}"
        for deed in facts.moment.recent(RECENT_MINUTES)[-MAX_ACTIVITIES:]
    )


def _urls(facts: Facts) -> list[JsonValue]:
    pages = distinct(facts.moment.recent(RECENT_MINUTES), "read")
    urls = [page.url for page in pages if page.url]
    return [_inert(url) for url in urls[-MAX_PAGES:]]


def _work(facts: Facts) -> str:
    lines = []
    for journal in facts.moment.journals:
        edits = sorted(journal.entries, key=lambda entry: -entry.seconds)
        for project, seconds in journal.by_project().most_common(6):
            files = (e.subject for e in edits if (e.project, e.doing) == (project, "edit"))
            names = plain(listing(filter(None, files), most=5))
            what = f"{journal.day:%A}, {plain(project) or 'other work'}, {duration(seconds)}"
            lines.append(f"- {what}: {names}" if names else f"- {what}")
    return "\n".join(lines)


PLACEHOLDERS: Mapping[str, Callable[[Facts], JsonValue]] = {
    "project": lambda facts: facts.project,
    "file": lambda facts: facts.file,
    "date": lambda facts: f"{facts.moment.now:%Y-%m-%d}",
    "activity": _activity,
    "urls": _urls,
    "work": _work,
}


def named_in(call: Step) -> set[str]:
    return set(_PLACEHOLDER.findall(json.dumps(call.args)))


def fill(plan: Sequence[Step], facts: Facts) -> list[Step] | None:
    """None while something that the plan names is not known."""
    names = set().union(*map(named_in, plan)) & PLACEHOLDERS.keys()
    values = {name: PLACEHOLDERS[name](facts) for name in names}
    if not all(values.values()):
        return None
    return [
        Step(tool=call.tool, args={name: _filled(arg, values) for name, arg in call.args.items()})
        for call in plan
    ]


def _filled(value: JsonValue, values: Mapping[str, JsonValue]) -> JsonValue:
    if isinstance(value, dict):
        return {name: _filled(item, values) for name, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, values) for item in value]
    if not isinstance(value, str):
        return value
    if (whole := _PLACEHOLDER.fullmatch(value)) and isinstance(values.get(whole[1]), list):
        return values[whole[1]]
    return _PLACEHOLDER.sub(lambda found: _inert(values.get(found[1], found[0])), value)


def _inert(value: JsonValue) -> str:
    """A window's title must not pass for a reference to an earlier step's result."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text.replace("$RESULT(", "$RESULT (")
