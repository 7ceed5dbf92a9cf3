"""What a run comes to. Each person is one case, so intervals are over people.

A need is a task in which some help was wanted. It is met if help was accepted, and offered if
wanted help was shown, read or not. A false alarm is a shown offer that was not wanted, whether
rejected or ignored; `unaccepted` also counts the wanted ones that went unread. `foreseen` leaves
out the needs that no skill was written for. Minutes saved are net of every interruption.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import share
from proactive_gym.simulation.procedural import unforeseen
from proactive_gym.simulation.run import Truth

SPAN = 3
"""How many days count as the first, and as the last."""


@dataclass(frozen=True)
class Tally:
    trace: str
    """The person's seed, which is the same in every run that is compared."""
    setting: str
    counts: dict[str, float]


def tally(truth: Truth, days: int) -> Tally:
    world, counts = truth.world, Counter[str]()
    offered = {offer.task for offer in world.offers if offer.wanted}

    def count(day: int, **facts: bool) -> None:
        spans = ["", *["_first"] * (day < SPAN), *["_last"] * (day >= days - SPAN)]
        counts.update(name + span for name, holds in facts.items() if holds for span in spans)

    for offer in world.offers:
        taken = offer.answer == "accepted"
        count(offer.day, offers=True, unwanted=not offer.wanted, unaccepted=not taken)
    for place, task in enumerate(world.tasks):
        if task.welcome:
            count(task.day, needs=True, met=task.helped, offered=place in offered)
            if task.situation not in unforeseen.NAMES:
                count(task.day, foreseen=True, met_foreseen=task.helped)
    totals = {
        "days": days,
        "hours": world.active_seconds / 3600,
        "minutes_saved": sum(offer.seconds_saved for offer in world.offers) / 60,
        "tokens": truth.tokens,
        "verdicts": len(truth.latencies),
        "waited": sum(truth.latencies),
    }
    return Tally(world.person.seed, world.person.setting, {**counts, **totals})


def figures(tallies: Sequence[Tally]) -> Figures:
    def ratio(part: str, whole: str) -> float:
        return share(*(sum(each.counts.get(name, 0) for each in tallies) for name in (part, whole)))

    precision, recall = 1 - ratio("unwanted_last", "offers_last"), ratio("met_last", "needs_last")
    return {
        "offers_an_hour": ratio("offers", "hours"),
        "false_alarm": ratio("unwanted", "offers"),
        "false_alarm_first": ratio("unwanted_first", "offers_first"),
        "false_alarm_last": ratio("unwanted_last", "offers_last"),
        "unaccepted_last": ratio("unaccepted_last", "offers_last"),
        "needs_met": ratio("met", "needs"),
        "needs_met_foreseen": ratio("met_foreseen", "foreseen"),
        "needs_met_last": recall,
        "f1_last": 2 * precision * recall / (precision + recall) if recall else 0.0,
        "needs_offered": ratio("offered", "needs"),
        "minutes_saved_a_day": ratio("minutes_saved", "days"),
        "latency_ms": 1000 * ratio("waited", "verdicts"),
        "tokens_a_day": ratio("tokens", "days"),
    }


def report_on(title: str, tallies: Sequence[Tally]) -> Report:
    report = Report(title)
    report.measure(tallies, figures, {each.trace: each.setting for each in tallies})
    return report


@dataclass(frozen=True)
class Pair:
    """One person under two treatments."""

    trace: str
    first: Tally
    second: Tally


def paired(first: Sequence[Tally], second: Sequence[Tally]) -> list[Pair]:
    return [Pair(one.trace, one, other) for one, other in zip(first, second, strict=True)]


def both(pairs: Sequence[Pair]) -> tuple[Figures, Figures]:
    return figures([pair.first for pair in pairs]), figures([pair.second for pair in pairs])
