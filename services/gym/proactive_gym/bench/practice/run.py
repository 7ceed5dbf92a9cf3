"""Practise on some pages, then be scored by them and by others that it never practised on."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

from proactive_executor.api import (
    Agent,
    CarefulAgent,
    Guard,
    Judge,
    Outcome,
    Tab,
    attempt,
    open_tab,
)
from proactive_gym.bench.practice.draw import USED_BEFORE, draw
from proactive_gym.bench.practice.miniwob import (
    Drill,
    MiniPage,
    instruction,
    serving_pages,
    succeeded,
)
from proactive_gym.bench.practice.overlap import WordOverlap
from proactive_gym.bench.report import Figures, Report
from proactive_gym.practice.budget import Budget
from proactive_gym.practice.journal import Journal
from proactive_gym.practice.plan import Plan, Site
from proactive_gym.practice.report import write_index
from proactive_gym.practice.rounds import MAX_SEED, Practice
from proactive_gym.practice.untaught import RandomAgent, WordMatcher
from proactive_runtime.settings.practice import PracticeSettings

PRACTISED = (
    *USED_BEFORE, "focus-text", "click-menu-2", "enter-date", "click-test", "find-greatest",
    "odd-or-even", "click-collapsible-nodelay", "use-spinner",
)  # fmt: skip
DRILLS = ("form", "records") * 3
"""Each has many layouts, and so the share of several pages."""
PRACTISED_EPISODES = 3
RIVALS = {"overlap": "word_overlap", "before": "word_matching", "random": "random"}


@dataclass(frozen=True)
class Episode:
    page: str
    seed: int
    agent: str
    success: bool
    """By the page's own reward."""
    passed: bool
    """By our evaluator."""

    @property
    def trace(self) -> str:
        return f"{self.page} {self.seed}"


async def run(
    plan: Plan,
    episodes: int,
    settings: PracticeSettings,
    out: Path,
    tell: Callable[[object], None],
    practised: Sequence[str] = PRACTISED,
    held_out: Sequence[str] | None = None,
    drills: Sequence[str] = DRILLS,
) -> Report:
    held_out = draw().reported if held_out is None else held_out
    async with serving_pages() as server, open_tab(Guard.around([server]), settings) as tab:
        journal, sites = Journal(out), list[Site](MiniPage(name, server) for name in practised)
        sites += [Drill(name, server) for name in drills]
        budget = Budget(steps=100_000, minutes=60, tokens=0)
        learned = await Practice(tab, sites, plan, budget, journal).run(tell)
        write_index(out, "MiniWoB++", learned.curve, journal.attempts)
        agents: dict[str, Agent] = {
            "after": CarefulAgent(learned.policy, learned.judge),
            "overlap": WordOverlap(),
            "before": WordMatcher(),
            "random": RandomAgent(Random(plan.seed)),
        }
        # Practice draws its seeds from below MAX_SEED.
        seeds = [MAX_SEED + 1000 * plan.seed + count for count in range(episodes)]
        judge, played = Judge(learned.judge), list[Episode]()
        for name in (*practised, *held_out):
            tell(f"Scoring {name}")
            some = seeds[:PRACTISED_EPISODES] if name in practised else seeds
            played += await score(tab, MiniPage(name, server), some, agents, judge)
    report = _report(played, practised)
    report.about = {
        "practice": f"{len(journal.attempts):,} attempts, with instructions and rewards hidden. "
        + " ".join(map(str, learned.curve))
        + (f" The budget of {learned.spent} cut it short." if learned.spent else ""),
        "scoring": f"{episodes} seeds of each held-out page and up to {PRACTISED_EPISODES} new "
        "ones of each practised page, by its own instruction and full reward.",
        "evaluator": "the embedded one, on the episodes of all four agents.",
    }
    return report


async def score(
    tab: Tab, site: MiniPage, seeds: Sequence[int], agents: dict[str, Agent], judge: Judge
) -> list[Episode]:
    played = []
    for seed in seeds:
        for name, agent in agents.items():
            page = await site.start(tab, seed)
            task = await instruction(tab)
            done = await attempt(tab, page, task, agent)
            passed = judge.passes(task, Outcome.of(done.moves, done.page))
            played.append(Episode(site.name, seed, name, await succeeded(tab), passed))
    return played


def _report(played: Sequence[Episode], practised: Sequence[str]) -> Report:
    report = Report("Practice on MiniWoB++")
    known = [episode for episode in played if episode.page in practised]
    unknown = [episode for episode in played if episode.page not in practised]
    for episodes, suffix in ((known, ""), (unknown, "_held_out")):
        if episodes:
            themes = {episode.trace: "" for episode in episodes}
            report.measure(episodes, lambda some, end=suffix: _figures(some, end), themes)  # type: ignore[misc]
            for agent, name in RIVALS.items():
                report.add_baseline(name, {f"success_after{suffix}": _rate(episodes, agent)})
    report.metrics["true_successes"] = sum(episode.success for episode in known)
    report.metrics["true_failures"] = sum(not episode.success for episode in known)
    report.add_baseline("pass_everything", {"evaluator_agreement": 0.5})
    report.breakdown = {}
    for name in dict.fromkeys(episode.page for episode in played):
        own = [episode for episode in played if episode.page == name]
        report.breakdown[name] = _figures(own, "") | {
            f"success_{agent}": _rate(own, agent) for agent in ("overlap", "random")
        }
    return report


def _figures(episodes: Sequence[Episode], suffix: str) -> Figures:
    passes = _mean([e.passed for e in episodes if e.success])
    fails = _mean([not e.passed for e in episodes if not e.success])
    figures = {
        "success_before": _rate(episodes, "before"),
        "success_after": _rate(episodes, "after"),
        "evaluator_agreement": (passes + fails) / 2,
        "evaluator_on_successes": passes,
        "evaluator_on_failures": fails,
    }
    return {f"{name}{suffix}": value for name, value in figures.items()}


def _rate(episodes: Sequence[Episode], agent: str) -> float:
    return _mean([episode.success for episode in episodes if episode.agent == agent])


def _mean(values: Sequence[bool]) -> float:
    return fmean(values) if values else math.nan
