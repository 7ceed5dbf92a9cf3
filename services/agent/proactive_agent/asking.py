"""The one way in which a proposer reaches the language model: within the budget, and on record."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from prometheus_client import Counter
from pydantic import ValidationError

from proactive_agent.skill import Moment, Remark
from proactive_agent.state import AgentState
from proactive_runtime.bus.bucket import Bucket
from proactive_schemas import PREPARING_CALLS_KEY, ModelCall, PreparingCalls
from proactive_toolkit.loose_json import ask_for
from proactive_toolkit.model import Completion, LanguageModel, ModelError

SCARCE_BELOW = 0.25
"""With less than this share of the day's budget left, each hour gets fewer calls."""
AIM = 0.5
"""The bar aims at this share of the room that is left. The rest is for findings and requests."""
CALLS_FOR_A_LEAD = 2
"""One to think of the offer, and the executor's to write it."""

TOKENS = Counter("proactive_agent_tokens", "Tokens that the language model read and wrote.")

Chat = Sequence[Mapping[str, str]]


def failure(error: ModelError) -> Remark:
    return Remark(f"model_{error.code}", str(error), settles=False)


class BudgetedModel:
    """For one moment of one person. `wall` is the clock's time, and None in a replay."""

    def __init__(
        self,
        model: LanguageModel,
        state: AgentState,
        moment: Moment,
        wall: datetime | None,
        bucket: Bucket | None = None,
    ) -> None:
        self._bucket = bucket
        self._model, self._state, self._moment, self._wall = model, state, moment, wall
        self.unreported: list[tuple[Remark, ModelCall | None]] = []
        """The pipeline puts each call on the next decision, or else on the one given here."""

    async def ask(
        self, chat: Chat, schema: dict[str, Any], max_tokens: int = 500
    ) -> dict[str, Any] | None:
        """The fields of the reply, which are untrusted. None if there is none to be had."""
        try:
            if await self.may_ask():
                return (await ask_for(self, chat, schema, max_tokens))[0]
        except ModelError:
            pass  # it is on record
        return None

    async def may_ask(self) -> bool:
        await self.catch_up()
        return not self.refusal() and not await self.problem()

    async def catch_up(self) -> None:
        """Count what preparing has spent. With no lead outstanding, nothing is read."""
        budget, moment = self._state.budget, self._moment
        if budget.set_aside and self._bucket:
            try:
                spent = PreparingCalls.model_validate_json(
                    await self._bucket.get(PREPARING_CALLS_KEY) or b"{}"
                )
            except ValidationError:
                spent = PreparingCalls()
            budget.settle(spent, moment.now, self._wall, moment.settings.agent)

    async def has_call_for_lead(self) -> bool:
        """It is the executor's model that counts, which it has if `write` is ready."""
        if not self._moment.can("write"):
            return False
        await self.catch_up()
        refusal = self.refusal()
        return not refusal or refusal.code == "too_soon"

    async def problem(self) -> str | None:
        """Why no call is worth trying, if there is no model or it is resting."""
        return None if await self._model.available() else str(self._model.problem)

    @property
    def rests(self) -> bool:
        """There is a model, and its last attempt failed."""
        return self._model.problem is not None and self._model.problem.code != "no_model"

    def refusal(self, p_need: float | None = None) -> Remark | None:
        """Why the budget has no call for this moment. A `p_need` must also reach the bar."""
        state, now, settings = self._state, self._moment.now, self._moment.settings
        if self._moment.requested:
            return None
        limits, budget = settings.agent, state.budget
        day_left = budget.share_of_day_left(now, limits)
        hour_left = budget.left_this_hour(now, self._wall, limits)
        if p_need is not None:
            takes = CALLS_FOR_A_LEAD if self._moment.can("write") and limits.hourly_calls > 1 else 1
            eagerness = state.steering.eagerness_or(settings.eagerness)
            room = max(0, hour_left / takes - state.outcomes.room_taken(now, eagerness))
            bar = state.needs.bar(now, eagerness, AIM * room * min(1, day_left / SCARCE_BELOW))
        scores = {} if p_need is None else {"p_need": p_need, "bar": bar}
        if not day_left:
            spent = budget.spent(now)
            used = f"{spent.calls} model calls and {spent.tokens} tokens"
            return Remark("daily_cap", f"Today's budget was spent, on {used}.", scores)
        if not hour_left:
            reason = f"The hour's {limits.hourly_calls} model calls were spent."
            return Remark("hourly_cap", reason, scores)
        if p_need is not None:
            if hour_left < takes:
                return Remark("hourly_cap", "No call was left to write an offer with.", scores)
            if not room:
                return Remark("too_soon", "There had been enough offers lately.", scores)
            if p_need < bar:
                need = f"The need for help looked like {p_need:.0%}"
                return Remark("low_need", f"{need}, and a model call took {bar:.0%}.", scores)
        if budget.just_called(now, limits):
            return Remark("too_soon", "The model had only just been asked.", scores)
        return None

    async def complete(
        self, messages: Chat, schema: dict[str, Any] | None = None, max_tokens: int = 1000
    ) -> Completion:
        """As `LanguageModel.complete`, which raises `ModelError`; here also beyond the budget."""
        await self.catch_up()
        if refusal := self.refusal():
            raise ModelError("rate_limited", refusal.reason)
        try:
            completion = await self._model.complete(messages, schema, max_tokens)
        except ModelError as error:
            self._spend(failure(error), error.call)
            raise
        self._spend(Remark("asked", "The model was asked.", settles=False), completion.call)
        return completion

    def _spend(self, remark: Remark, call: ModelCall | None) -> None:
        self.unreported.append((remark, call))
        if call:
            moment = self._moment
            self._state.budget.record(call, moment.now, self._wall, moment.settings.agent)
            TOKENS.inc(call.prompt_tokens + call.completion_tokens)
