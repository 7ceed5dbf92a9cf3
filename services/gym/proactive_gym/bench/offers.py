"""The product's trigger and filter choosing among labelled offers, on unseen traces.

An accepted choice is a true positive and a rejected one a false positive. Silence is a false
negative if any offer of that moment was accepted. The top quarter is of the highest `p_accept`.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC
from functools import partial
from pathlib import Path

from proactive_agent.api import floor
from proactive_gym.bench.folds import Models, leave_one_trace_out
from proactive_gym.bench.plain import PlainLogistic
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import Act, act_figures, share
from proactive_gym.datasets.moments import Moment
from proactive_gym.datasets.reward_rows import moments_of, read_official
from proactive_gym.datasets.traces import read_traces, themes_of
from proactive_gym.training.examples import training_encoder
from proactive_reward.api import Candidate, RewardState, judge
from proactive_runtime.settings import Settings
from proactive_schemas import Eagerness, Offer, Proposal
from proactive_toolkit.classifier import describe
from proactive_toolkit.encoder import Encoder

_OTHER_EAGERNESS: dict[str, Eagerness] = {"quiet": "quiet", "eager": "eager", "eagerness_1": 1.0}
_BARS = 40
"""About how many thresholds a rival chooses among."""


@dataclass(frozen=True)
class Choice:
    """The offer that would be made at a moment, how good it looked, and whether it was made."""

    moment: Moment
    index: int
    score: float
    spoke: bool

    @property
    def trace(self) -> str:
        return self.moment.trace

    @property
    def accepted(self) -> bool:
        return self.moment.offers[self.index].accepted

    @property
    def act(self) -> Act:
        missed = any(offer.accepted for offer in self.moment.offers)
        return Act(self.trace, self.spoke, self.accepted if self.spoke else not missed)


def run(data: Path, settings: Settings) -> Report:
    train, test = read_official(data)
    moments = [moment for moment in moments_of([*train, *test]) if moment.offers]
    encoder, defaults = training_encoder(settings), Settings()
    levels = {"ours": defaults} | {n: Settings(eagerness=e) for n, e in _OTHER_EAGERNESS.items()}
    choices: dict[str, list[Choice]] = {name: [] for name in levels}
    by_logistic: list[Choice] = []
    for models, held in leave_one_trace_out(moments, encoder):
        plain = PlainLogistic(models.trained_on["accept"])
        by_logistic += [_likeliest(plain, encoder, moment) for moment in held]
        for name, level in levels.items():
            choices[name] += [_as_the_product(models, encoder, level, moment) for moment in held]
    ours, chance = choices.pop("ours"), random.Random(0)
    choices["always_best"] = [replace(choice, spoke=True) for choice in ours]
    choices["always_logistic"] = by_logistic
    choices["always_closest"] = [_closest(encoder, moment) for moment in moments]
    choices["close_enough"] = above_a_threshold(choices["always_closest"])
    choices["always_random"] = [_at_random(chance, moment) for moment in moments]

    report = Report("Choosing one labelled offer, or silence, at each moment")
    themes = themes_of(moments, read_traces(data, defaults))
    report.measure(ours, figures, themes)
    report.baselines = {name: figures(made) for name, made in choices.items()}
    report.add_baseline("silent", act_figures([replace(c, spoke=False).act for c in ours]))
    report.about = {
        "data": f"{len(moments)} moments, leaving out each of {len(themes)} traces in turn.",
        "settings": f"eagerness {defaults.eagerness}, pacing off. The first baselines are the "
        "product at other eagerness; `always_best` makes its best offer at every moment.",
        "rivals": "`always_logistic` chooses by a logistic regression on the same vectors, and "
        "`always_closest` by the cosine with the latest activity. `close_enough` speaks only above "
        "the cosine that gave the best F1 on the other traces.",
    }
    return report


def figures(choices: Sequence[Choice]) -> Figures:
    best = sorted(choices, key=lambda choice: -choice.score)[: len(choices) // 4]
    return act_figures([choice.act for choice in choices]) | {
        "top_quarter_false_alarm": share(sum(not choice.accepted for choice in best), len(best))
    }


def above_a_threshold(choices: Sequence[Choice]) -> list[Choice]:
    """Each speaks only from the score that gives the best F1 on the traces other than its own."""

    def f1(others: Sequence[Choice], bar: float) -> float:
        acts = [Choice(c.moment, c.index, c.score, c.score >= bar).act for c in others]
        return act_figures(acts)["f1"]

    bars = {}
    for trace in {choice.trace for choice in choices}:
        others = [choice for choice in choices if choice.trace != trace]
        scores = sorted(choice.score for choice in others)
        bars[trace] = max(scores[:: max(len(scores) // _BARS, 1)], key=partial(f1, others))
    return [replace(choice, spoke=choice.score >= bars[choice.trace]) for choice in choices]


def _as_the_product(models: Models, encoder: Encoder, settings: Settings, moment: Moment) -> Choice:
    """Pacing is off: the trigger's bar is at its floor, and the filter has no history."""
    context, now = moment.context, moment.context[-1].time
    p_need = models.need.p_need(context)
    triggered = p_need >= floor(settings.eagerness)
    offers = [Offer(title=offer.title) for offer in moment.offers]
    chances = models.scorer.p_accept(offers, context)
    meanings = encoder.embed([offer.title for offer in offers])
    verdict = judge(
        Proposal(offers=offers, proposer="model", p_need=p_need, time=now),
        list(map(Candidate, offers, chances, meanings)),
        models.scorer.familiarity(context),
        RewardState(),
        settings.eagerness,
        UTC,
    )
    return Choice(moment, offers.index(verdict.offer), verdict.p_accept, triggered and verdict.show)


def _likeliest(plain: PlainLogistic, encoder: Encoder, moment: Moment) -> Choice:
    scores = plain.scores([describe(encoder, moment.context, o.title) for o in moment.offers])
    return Choice(moment, scores.index(max(scores)), max(scores), spoke=True)


def _closest(encoder: Encoder, moment: Moment) -> Choice:
    latest, *offers = encoder.embed([moment.context[-1].text, *(o.title for o in moment.offers)])
    score, index = max((float(offer @ latest), index) for index, offer in enumerate(offers))
    return Choice(moment, index, score, spoke=True)


def _at_random(chance: random.Random, moment: Moment) -> Choice:
    return Choice(moment, chance.randrange(len(moment.offers)), chance.random(), spoke=True)
