"""The timing policy: from a message and the state to notices, decisions and feedback. No I/O.

| Code | Meaning |
| --- | --- |
| `stale` | The offer expired before a good moment came. It stays in the inbox. |
| `muted`, `excluded` | It was dropped, since you muted its kind or excluded its subject |
| `crowded` | It was dropped as the oldest of too many that were waiting |
| `exclusion_refused` | What you asked to exclude names nothing |
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Protocol

from proactive_notifier import unanswered
from proactive_notifier.attention import at_desktop, observe
from proactive_notifier.moment import obstacle
from proactive_notifier.state import MAX_WAITING, Held, NotifierState, Shown, overfull, remember
from proactive_notifier.toasts.text import one_line
from proactive_runtime.settings import Settings
from proactive_schemas import (
    Activity,
    Control,
    Decision,
    Feedback,
    Message,
    Notice,
    Outcome,
    Proposal,
    Tick,
    Verdict,
)
from proactive_schemas.work import holds_content
from proactive_toolkit.cost import GAP
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.steering import kind_key, kind_muted_by

# Messages this little out of order do not turn the clock back. A larger step is a clock jump.
DISORDER = timedelta(minutes=10)
_MUTED = "You muted this kind while the offer was waiting."


class Emit(Protocol):
    def __call__(self, kind: type[Message], /, **fields: Any) -> object: ...


def event_time(before: datetime | None, message: Message) -> datetime:
    """The time in a demo or a replay, where the person's own messages are on another clock."""
    if before is None:
        return message.time
    if not isinstance(message, Activity | Tick | Verdict):
        return before
    return before if before - DISORDER < message.time < before else message.time


def live_time(wall: datetime, message: Message) -> datetime:
    """A sender's wrong clock changes nothing, but timers still run on ticks."""
    return max(wall, message.time) if isinstance(message, Tick) else wall


@dataclass
class Step:
    """One message's effect on the state."""

    desk: NotifierState
    now: datetime
    settings: Settings
    channel: str
    """Where a notice goes at present."""
    run: str
    """Names this process. Toasts raised by an earlier one died with it."""
    emit: Emit

    @property
    def state(self) -> NotifierState:
        return self.desk  # the argument keeps the name that it was released with

    def take(self, message: Message) -> None:
        self._set_clock()
        if attention := self.state.attention:
            attention.since = min(attention.since, self.now)  # the clock may have been set back
        self.state.obey(message)
        self._note(message)
        for shown in list(self.state.shown):
            notifier = self.settings.notifier
            if outcome := unanswered.judge(
                shown, self.state, message, self.now, notifier, self.run
            ):
                self._settle(shown, outcome)
        for held in sorted(self.state.held, key=_precedence, reverse=True):
            self._consider(held)
        while overfull(self.state.held):
            self._drop(self.state.held[0], "crowded", "Too many offers were waiting.")
        while overfull(self.state.shown):
            self._settle(self.state.shown[0], "unseen")

    def _set_clock(self) -> None:
        """Setting the clock back must not keep a waiting offer fresh."""
        back, self.state.now = (self.state.now or self.now) - self.now, self.now
        if back > DISORDER:  # the jump also hides the time that passed since the last message
            for held in self.state.held:
                held.stale_at -= back + DISORDER

    def _note(self, message: Message) -> None:
        state = self.state
        if isinstance(message, Proposal) and holds_content(message):
            remember(state.from_content, message.id)
        match message:
            case Activity():
                state.attention = observe(state.attention, message, self.now)
            case Proposal(context=[*_, latest]) if not at_desktop(latest):
                remember(state.beyond_desktop, message.id)
            case Control(action="exclude", value=str(typed)) if not Excluded.by(message).names:
                self._refuse(typed)
            case Control(action="exclude"):
                self._drop_excluded(Excluded.by(message))
            case Verdict(kept=True):
                self._hold(message)
            case Control(action="reschedule"):
                for held in state.held:
                    if held.waits and held.offer.id == message.offer_id:
                        self._give_turn(held, message.until)
            case Feedback(offer=offer):
                state.held = [held for held in state.held if held.offer.id != offer.id]
                state.shown = [shown for shown in state.shown if shown.offer.id != offer.id]
        if isinstance(message, Verdict):
            self._let_go_of(message.cause, is_held=message.kept)
        if kind := kind_muted_by(message):
            self._withdraw(kind)

    def _let_go_of(self, proposal_id: str | None, *, is_held: bool) -> None:
        """The state is written at each activity, so it keeps no id that has served its purpose."""
        state = self.state
        state.from_content = [id for id in state.from_content if id != proposal_id]
        if not is_held:
            state.beyond_desktop = [id for id in state.beyond_desktop if id != proposal_id]

    def _refuse(self, exclusion: str) -> None:
        """Whoever sent it believes that something is hidden."""
        reason = (
            f"“{one_line(exclusion, 40)}” was not excluded, as it names nothing. Give an app, a "
            "site or a word, such as Slack or example.com. To leave out everything, pause."
        )
        self.emit(Decision, time=self.now, code="exclusion_refused", reason=reason)

    def _drop_excluded(self, excluded: Excluded) -> None:
        for held in list(self.state.held):
            offer = held.offer
            sources = (text for source in offer.sources for text in (source.title, source.url))
            if excluded.found_in(offer.title, offer.preview, *sources):
                self._drop(held, "excluded", "You excluded what it is about while it was waiting.")

    def _hold(self, verdict: Verdict) -> None:
        offer = verdict.offer
        if offer is None or offer.id in self.state.considered:
            return
        remember(self.state.considered, offer.id, MAX_WAITING)
        if verdict.cause in self.state.from_content and not offer.later_fields:
            offer = offer.model_copy(update={"holds_content": True})
        patience = timedelta(seconds=self.settings.notifier.stale_seconds)
        stale_at = offer.expires or min(verdict.time, self.now) + patience
        if offer.expires and (ahead := verdict.time - self.now) > DISORDER:
            stale_at -= ahead  # it was made before the clock was set back
        held = Held(
            offer=offer,
            proposal_id=verdict.cause,
            stale_at=stale_at,
            requested=verdict.requested,
            p_accept=verdict.p_accept or 0,
        )
        if not verdict.show:
            held.waits = True
            self._give_turn(held, verdict.not_before)
        self.state.held.append(held)
        if not held.requested and self.state.steering.is_muted(offer.kind):
            self._drop(held, "muted", _MUTED)  # reward judged it just before the mute

    def _give_turn(self, held: Held, turn: datetime | None) -> None:
        held.not_before, held.told = turn, None
        if turn and not held.offer.expires:
            held.stale_at = turn + timedelta(seconds=self.settings.notifier.stale_seconds)

    def _withdraw(self, kind: str) -> None:
        """A toast that we take down was not ignored, so it gets no feedback."""
        for held in [held for held in self.state.held if kind_key(held.offer.kind) == kind]:
            self._drop(held, "muted", _MUTED)
        for shown in [shown for shown in self.state.shown if kind_key(shown.offer.kind) == kind]:
            self.state.shown.remove(shown)
            self._explain(shown, "muted", _MUTED)

    def _consider(self, held: Held) -> None:
        if self.now >= held.stale_at:
            self._drop(held, "stale", "No good moment came in time, so it waits in the inbox.")
        elif (why := obstacle(held, self.state, self.now, self.settings)) is None:
            self._raise(held)
        elif why.code != held.told:
            held.told = why.code
            self._explain(held, why.code, why.reason)

    def _raise(self, held: Held) -> None:
        self.state.held.remove(held)
        about = {"offer": held.offer, "proposal_id": held.proposal_id}
        self.emit(Notice, time=self.now, channel=self.channel, **about)
        if self.channel == "toast" and self.settings.live:
            self.state.shown.append(Shown(raised=self.now, run=self.run, **about))
        for other in self.state.held:  # turns that passed during a call must not come at once
            if other.not_before and not held.requested:
                other.not_before = max(other.not_before, self.now + GAP)
        if attention := self.state.attention:
            # One break, one offer.
            attention.since, attention.switched = self.now, False

    def _drop(self, held: Held, code: str, reason: str) -> None:
        self.state.held.remove(held)
        self._explain(held, code, reason)

    def _explain(self, about: Held | Shown, code: str, reason: str) -> None:
        self.emit(Decision, time=self.now, code=code, reason=reason, offer_id=about.offer.id)

    def _settle(self, shown: Shown, outcome: Outcome) -> None:
        self.state.shown.remove(shown)
        about = {"offer": shown.offer, "proposal_id": shown.proposal_id}
        self.emit(Feedback, time=self.now, outcome=outcome, **about)


def _precedence(held: Held) -> tuple[bool, bool, float]:
    return held.requested, held.offer.urgent, held.p_accept


def due(desk: NotifierState, settings: Settings, run: str) -> datetime | None:
    """When something changes if no message comes."""
    times = [unanswered.next_look(shown, desk, settings.notifier, run) for shown in desk.shown]
    for held in desk.held:
        times.append(held.stale_at)
        why = desk.now and obstacle(held, desk, desk.now, settings)
        if why and why.ends:
            times.append(why.ends)
    return min(times, default=None)


def spare_the_clock(
    state: NotifierState, before: datetime | None, settings: Settings, run: str
) -> None:
    """On the wall clock, only held offers need the stored time, and a tick should cost no write."""
    now, next_change = state.now, due(state, settings, run)
    if not state.held:
        state.now = None
    elif now and before and timedelta(0) <= now - before < DISORDER / 2:
        state.now = before
        if due(state, settings, run) != next_change:
            state.now = now
