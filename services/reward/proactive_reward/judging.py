"""The one decision: pick the best offer, or say why none is worth an interruption."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from proactive_reward import estimate, learning, pacing, repeats, waiting
from proactive_reward.state import Fingerprint, KindTaste, RewardState
from proactive_schemas import Eagerness, Offer, Proposal
from proactive_toolkit.cost import level, threshold
from proactive_toolkit.encoder import Floats

TASTE_FOR_FINDINGS = 2
"""A finding starts from odds so high that one refusal of its kind would otherwise not tell.
It was chosen on simulated people from the development seeds."""
REPEAT_WINDOW = timedelta(hours=4)
REFUSED_WINDOW = timedelta(days=3)


@dataclass(frozen=True)
class Candidate:
    """An offer with what the models say of it."""

    offer: Offer
    p_accept: float
    meaning: Floats
    accepted: bool | None = None
    """A language model's judgement, which takes the place of `p_accept`."""
    judged_by: str = ""
    """A sentence for the reason, where a language model was to judge."""


@dataclass(frozen=True)
class Judgement:
    show: bool
    offer: Offer
    p_accept: float
    p_need: float
    threshold: float
    reason: str
    waits: bool = False
    not_before: datetime | None = None


@dataclass(frozen=True)
class _Rating:
    candidate: Candidate
    found: Fingerprint | None
    barred: str | None
    odds: float
    """The log-odds that it is accepted."""
    bar: float

    @property
    def margin(self) -> float:
        return self.odds - estimate.log_odds(self.bar)

    @property
    def rejected(self) -> bool:
        return self.candidate.accepted is False


def judge(
    proposal: Proposal,
    scored: Sequence[Candidate],
    familiarity: float,
    taste: RewardState,
    setting: Eagerness,
    zone: tzinfo,
) -> Judgement:
    """Decide, and note in `taste` what was decided."""
    time = proposal.time
    eagerness = taste.steering.eagerness_or(setting)
    p_need = _need(proposal)
    waiting.pass_time(taste, time)

    rating = _rated(proposal, scored, familiarity, taste, eagerness, zone)[0]
    best, barred, bar, margin = rating.candidate, rating.barred, rating.bar, rating.margin
    p_accept = 1 / (1 + math.exp(-rating.odds))

    grounds, queued = estimate.in_words(best.offer), None
    if proposal.requested:
        show, reason = True, "You asked for it."
    elif barred or rating.rejected:
        show, reason = False, barred or ""
    elif objection := _scored_too_low(proposal, eagerness) or _too_unlikely(p_accept, bar):
        show, reason = False, grounds + objection
    elif best.offer.urgent:
        show, reason = True, f"{grounds}Urgent, and {p_accept:.0%} likely to be wanted."
    else:
        welcome = learning.is_welcome(taste, best.offer, time)
        objection = pacing.objection(taste, margin, time, eagerness, zone, welcome=welcome)
        show = objection is None
        worth = f"{p_accept:.0%} likely to be wanted; this moment needs {bar:.0%}."
        reason = grounds + (objection or worth)
        pacing.note_moment(taste, margin, time, shown=show)
        if objection and (rating.found or grounds):
            queued = waiting.join(taste, best.offer, margin, time)
    if show or queued:
        _remember(taste, rating, proposal)
    reason = f"{best.judged_by} {reason}".strip()
    waiting.schedule(taste, time, setting, zone)
    turn = queued.turn if queued else None
    if queued:
        reason += f" It waits {f'until {turn.astimezone(zone):%H:%M}' if turn else 'in the inbox'}."
    return Judgement(show, best.offer, p_accept, p_need, bar, reason, bool(queued), turn)


def in_question(
    proposal: Proposal,
    scored: Sequence[Candidate],
    familiarity: float,
    taste: RewardState,
    setting: Eagerness,
    zone: tzinfo,
) -> list[Candidate]:
    """Those that a language model's judgement could let through or stop, the best first."""
    eagerness = taste.steering.eagerness_or(setting)
    if proposal.requested or _scored_too_low(proposal, eagerness):
        return []
    waiting.pass_time(taste, proposal.time)
    ratings = _rated(proposal, scored, familiarity, taste, eagerness, zone)
    return [rating.candidate for rating in ratings if not rating.barred]


def _rated(
    proposal: Proposal,
    scored: Sequence[Candidate],
    familiarity: float,
    taste: RewardState,
    eagerness: Eagerness,
    zone: tzinfo,
) -> list[_Rating]:
    def rate(candidate: Candidate) -> _Rating:
        shift, annoyance = _history(candidate, taste, proposal.time)
        offer, found = candidate.offer, repeats.fingerprint(candidate.offer, proposal.context)
        if candidate.accepted is None:
            odds = estimate.unlearned_odds(offer, candidate.p_accept, proposal, familiarity)
        else:
            odds = estimate.judged_odds(offer, candidate.accepted, proposal)
        # A dearer false alarm moves the cost rule just as a smaller need does.
        bar = threshold(_need(proposal) / annoyance, eagerness)
        barred = _bar_to(candidate, found, taste, proposal, zone)
        return _Rating(candidate, found, barred, odds + shift, bar)

    return sorted(map(rate, scored), key=lambda r: (r.barred is not None, r.rejected, -r.margin))


def _remember(taste: RewardState, rating: _Rating, proposal: Proposal) -> None:
    for old in taste.past:  # a hash of content is kept no longer than it is of use
        if proposal.time - old.time >= REFUSED_WINDOW:
            old.found = old.particulars = None
        if proposal.time - old.time >= repeats.ADVICE_AGAIN:
            old.advice = None
    past = learning.remember(taste, rating.candidate.offer, rating.candidate.meaning, proposal.time)
    past.found, past.requested = rating.found, proposal.requested
    past.particulars = repeats.particulars(rating.candidate.offer, proposal.context)
    past.advice = repeats.advice_in(rating.candidate.offer)


def _need(proposal: Proposal) -> float:
    if proposal.p_need is not None:
        return proposal.p_need
    return 0.5 if proposal.score is None else (proposal.score - 0.5) / 5


def _history(candidate: Candidate, state: RewardState, time: datetime) -> tuple[float, float]:
    """What the person's answers add to the log-odds, and make a false alarm cost."""
    shift = learning.leaning(state, candidate.offer, candidate.meaning, time)
    if estimate.is_rated(candidate.offer):
        shift *= TASTE_FOR_FINDINGS
    if learning.explores(state, candidate.offer, time):
        return max(shift, 0.0), 1.0
    return shift, learning.annoyance(state, candidate.offer, time)


def _bar_to(
    candidate: Candidate,
    found: Fingerprint | None,
    state: RewardState,
    proposal: Proposal,
    zone: tzinfo,
) -> str | None:
    """What rules an offer out, however good it is."""
    offer, time = candidate.offer, proposal.time
    kind = state.kinds.get(offer.kind, KindTaste())
    if state.steering.is_muted(offer.kind):
        return f"You said never to offers of the kind “{offer.kind}”."
    if kind.muted_until and kind.is_muted(time):
        until = kind.muted_until.astimezone(zone)
        return f"You turned down the kind “{offer.kind}”; it is muted until {until:%d %b %H:%M}."
    if offer.expires and offer.expires <= time:
        return "It had expired already."
    welcome = learning.is_welcome(state, offer, time)  # one "not today" must not end a daily log
    sensed = repeats.particulars(offer, proposal.context)
    window = repeats.URGENT_AGAIN if offer.urgent and sensed is not None else REPEAT_WINDOW
    advice = repeats.advice_in(offer)
    for past in reversed(state.past):
        if advice and past.advice == advice and abs(time - past.time) < repeats.ADVICE_AGAIN:
            return f"It repeats the advice of {past.time.astimezone(zone):%d %b}."
        refused = past.outcome in ("rejected", "never") and not welcome
        recent = abs(time - past.time) < (REFUSED_WINDOW if refused else window)
        if recent and (
            repeats.is_repeat(past, offer.kind, candidate.meaning, found)
            if sensed is None
            else repeats.is_same_need(past, offer, candidate.meaning, sensed)
        ):
            what = "finding" if found else "offer"
            return f"It repeats the {what} of {past.time.astimezone(zone):%a %H:%M}."
    return None


def _scored_too_low(proposal: Proposal, eagerness: Eagerness) -> str | None:
    least_score = 5 - 4 * level(eagerness)  # 4 when quiet, 3 balanced, 2 eager
    if proposal.score is not None and proposal.score < least_score:
        return f"Its proposer scored it {proposal.score:g} of 5; it needs {least_score:.2g}."
    return None


def _too_unlikely(p_accept: float, bar: float) -> str | None:
    if p_accept < bar:
        return f"Only {p_accept:.0%} likely to be wanted; this moment needs {bar:.0%}."
    return None
