"""What a proposer is shown and what it answers, and the simplest kind of proposer: a skill.

A skill is a function from a `Moment` to a `Suggestion` or None, registered under the entry-point
group `proactive.skills`. It is called at every activity and tick, so it must be quick and pure.
One that does not load, raises or returns something invalid is logged once and skipped.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from proactive_agent.deed import Deed
from proactive_agent.journal import Journal, working_day
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Control, Offer, Result, Step, ToolInfo
from proactive_schemas.memory_requests import Closeness, Compare

MAX_OFFERS = 3
NOTHING_TO_OFFER = "nothing_to_offer"
"""The code of the decision that ends a request which gets no offer."""

Comparer = Callable[[Compare], Awaitable[Closeness]]


@dataclass(frozen=True)
class Moment:
    now: datetime
    """Event time, in the person's zone."""
    deeds: Sequence[Deed]
    """The latest activities of every source, oldest first."""
    tools: Mapping[str, ToolInfo]
    """The tools that are ready, by name."""
    settings: Settings
    journals: Sequence[Journal] = ()
    """The latest two working days, oldest first."""
    back_after: timedelta = timedelta()
    """The length of the break that has just ended."""
    leaving: bool = False
    """The person has just gone away. Skills are not called again until they are back."""
    requested: bool = False
    """The person asked for help, so thinner evidence will do."""
    wish: str = ""
    """What they asked for, if they said."""
    personas: Sequence[str] = ()
    """Short facts about the person, and their goals."""
    activity: Activity | None = None
    """The one that has just come. None at a tick, and when the person asks."""
    current: Deed | None = None
    """What is in front of the person."""
    latest_result: Result | None = None
    """Without its text, which may hold content."""
    fixes: Mapping[str, str] = field(default_factory=dict)
    """For a request: what would make each of the other tools ready, by name."""
    control: Control | None = None
    """One of the proposer's own `controls`, if that is what has just come."""
    compare: Comparer | None = None
    """Asks memory how close sentences are to what was on screen. None on a shared bus."""
    led: bool = False
    """A cheaper proposer has just sent a lead about it."""

    def recent(self, minutes: float) -> list[Deed]:
        """The last minutes of work, without leisure and what is private."""
        seconds = 60 * minutes
        return [deed for age, deed in self._work_by_age if age <= seconds]

    @cached_property
    def _work_by_age(self) -> list[tuple[float, Deed]]:
        now = self.now.timestamp()
        return [(abs(now - deed.timestamp), deed) for deed in self.deeds if deed.is_work]

    @property
    def just_done(self) -> Deed | None:
        """What the activity that has just come means."""
        latest = self.deeds[-1] if self.deeds else None
        is_new = latest and self.activity and latest.activity.id == self.activity.id
        return latest if is_new else None

    def can(self, *tools: str) -> bool:
        return all(tool in self.tools for tool in tools)

    def marks(self, deeds: Iterable[Deed]) -> list[str]:
        """For an episode about these pages, files or searches. Tomorrow they are new again."""
        day = working_day(self.now, self.settings.zone)
        return [f"{day} {deed.identity}" for deed in deeds]


@dataclass(frozen=True)
class Remark:
    """What `proactive why` will say of this moment."""

    code: str
    """Short and stable, for counting."""
    reason: str
    scores: Mapping[str, float] = field(default_factory=dict)
    offer_id: str | None = None
    settles: bool = True
    """It accounts for the activity, so no dearer proposer is consulted."""


@dataclass(frozen=True)
class Suggestion:
    offers: Sequence[Offer]
    """Up to three, best first. The agent gives each its id and expiry, drops those whose plan
    cannot run, and adds to the body what the plan reads and sends."""
    p_need: float | None
    """The probability that the person wants help at such a moment. A skill must give it."""
    episode: Sequence[str]
    """Marks of what it is about, such as the pages. One that shares a mark with an earlier
    suggestion is the same episode and is not offered. A skill must give some."""
    covers: Sequence[str] = ()
    """More marks, which keep later suggestions away but do not keep this one back."""
    purpose: str = ""
    """What the person seems to be doing."""
    lasts: timedelta = timedelta(minutes=20)
    """How long it is worth an interruption."""
    context: Sequence[Deed] = ()
    """The activities that it rests on. Left out, the latest."""
    thoughts: str = ""
    score: float | None = None
    """The need for help from 1 to 5. Left out, it follows from `p_need`."""
    by: str = ""
    """The proposal's `proposer`. Left out, the name that the proposer is registered under."""
    remark: Remark | None = None
    """Said if it is offered."""
    when_made: Callable[[Offer], None] | None = None
    """Given the best offer as it was sent, with its id."""
    lead: bool = False
    """The plans are run first, as far as their tools prepare, and only a finding is offered."""
    unprepared: Sequence[Offer] = ()
    """What a lead offers where no executor prepares. With none, it is dropped."""
    preaccepted: bool = False
    """It is just what the person typed, so it needs no Accept even if it reads the network."""
    settles: bool = False
    """Its lead accounts for the activity whatever comes of it, so no dearer proposer is asked."""


Skill = Callable[[Moment], Suggestion | None]


def note_offer(kind: str, title: str, body: str, heading: str, *sections: str) -> Offer:
    """An offer of finished Markdown. Pass untrusted text through `proactive_toolkit.markdown`."""
    text = "\n\n".join(filter(None, sections)) + "\n"
    step = Step(tool="save_note", args={"title": heading, "text": text})
    return Offer(kind=kind, title=title, body=body, plan=[step])
