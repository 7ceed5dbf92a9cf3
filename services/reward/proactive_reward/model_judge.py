"""A language model's judgement of offers, within a deadline and a cap.

| Code | Meaning |
| --- | --- |
| `judge_accepted`, `judge_rejected` | The language model judged an offer |
| `unreadable_reply`, `model_…` | Its reply was of no use, or the call failed |
"""

import asyncio
import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial

from proactive_reward.judge_prompt import JudgePrompt, read_judgement
from proactive_reward.judging import Candidate
from proactive_reward.state import RewardState
from proactive_runtime.bus import Bus
from proactive_runtime.consumer import Turn
from proactive_runtime.settings import Settings
from proactive_runtime.settings.reward import RewardSettings
from proactive_schemas import Decision, ModelCall, Offer, Proposal
from proactive_toolkit.model import LanguageModel, ModelError
from proactive_toolkit.model.recorder import CallRecorder, carrying_content, without_content
from proactive_toolkit.model.templates import BadTemplate
from proactive_toolkit.model.withholding import to_recordings, to_watching

ASKED = "Asked the language model to judge an offer."
REST_SECONDS = 300
"""After the deadline was missed, so that a backlog does not wait for it again and again."""

_without_content = partial(without_content, even_system=True)  # a template may put it anywhere


class _NoJudgement(Exception):
    """Why, in words that quote neither the prompt nor the server."""


def call_recorder(bus: Bus, settings: Settings) -> CallRecorder:
    return CallRecorder(bus, "reward", ASKED, to_watching if settings.live else to_recordings)


def cap_reached(calls: Sequence[datetime], now: datetime, limits: RewardSettings) -> str | None:
    for name, hours, most in ("hour", 1, limits.hourly_calls), ("day", 24, limits.daily_calls):
        if sum(abs(now - call) < timedelta(hours=hours) for call in calls) >= most:
            return f"the {name}'s {most} calls to the language model were spent"
    return None


class ModelJudge:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._prompt = JudgePrompt(settings.reward.template)
        self._model = LanguageModel(settings.reward.judge_model(settings.model))
        self._rests_until = -math.inf

    async def consult(
        self, proposal: Proposal, best_first: list[Candidate], turn: Turn[RewardState], zone: tzinfo
    ) -> list[Candidate]:
        """The candidates up to the first that the model accepts, each saying who judged it."""
        deadline = asyncio.get_running_loop().time() + self._settings.reward.timeout
        judged = []
        for candidate in best_first:
            try:
                accepted = await self._in_time(proposal, candidate.offer, turn, zone, deadline)
            except _NoJudgement as why:
                judged.append(replace(candidate, judged_by=f"The classifier judged, as {why}."))
                continue
            said = f"The language model {'accepted' if accepted else 'rejected'} it."
            judged.append(replace(candidate, accepted=accepted, judged_by=said))
            if accepted:
                break
        return judged

    async def _in_time(
        self,
        proposal: Proposal,
        offer: Offer,
        turn: Turn[RewardState],
        zone: tzinfo,
        deadline: float,
    ) -> bool:
        if time.monotonic() < self._rests_until:
            raise _NoJudgement("the language model was too slow a moment ago")
        try:
            async with asyncio.timeout_at(deadline):
                return await self._ask(proposal, offer, turn, zone)
        except TimeoutError:  # the recorder reports the call as interrupted
            self._rests_until = time.monotonic() + REST_SECONDS
            seconds = self._settings.reward.timeout
            raise _NoJudgement(f"the language model took over {seconds:g} seconds") from None
        except BadTemplate:
            raise _NoJudgement("`reward.template` failed on this offer") from None
        except ModelError as error:
            self._record(turn, offer, f"model_{error.code}", "It failed.", error.call)
            if error.code == "no_model":
                raise _NoJudgement("there is no language model") from None
            raise _NoJudgement(f"the language model gave no reply ({error.code})") from None

    async def _ask(
        self, proposal: Proposal, offer: Offer, turn: Turn[RewardState], zone: tzinfo
    ) -> bool:
        state, limits, prompt = turn.state, self._settings.reward, self._prompt
        # By the clock when live, or a backlog would spend hours of calls in a minute.
        now = datetime.now(UTC) if self._settings.live else proposal.time
        if spent := cap_reached(state.model_calls, now, limits):
            raise _NoJudgement(spent)
        await self._model.endpoint()
        if offer.holds_content:
            await self._check_may_read(proposal.user)
        chat = prompt.chat(proposal.context, offer, zone)
        state.model_calls = [*state.model_calls, now][-limits.daily_calls :]
        with (
            carrying_content(_without_content) if offer.holds_content else contextlib.nullcontext()
        ):
            completion = await self._model.complete(chat, prompt.schema, prompt.max_tokens)
        accepted = read_judgement(completion)
        if accepted is None:
            self._record(
                turn, offer, "unreadable_reply", "Its reply was of no use.", completion.call
            )
            raise _NoJudgement("the language model's reply could not be read")
        word = "accepted" if accepted else "rejected"
        self._record(turn, offer, f"judge_{word}", f"It {word} it.", completion.call)
        return accepted

    async def _check_may_read(self, user: str) -> None:
        settings = self._settings
        # A host's `content.remote_model` is not the consent of the people whom it serves.
        if user != settings.user or settings.nats.in_force.role == "replica":
            raise _NoJudgement("a replica gives a finding's content to no language model")
        if not (settings.content.remote_model or await self._model.is_local()):
            raise _NoJudgement(
                "the language model is not on this machine, and `content.remote_model` is off"
            )

    def _record(
        self, turn: Turn[RewardState], offer: Offer, code: str, outcome: str, call: ModelCall | None
    ) -> None:
        if call:
            kept = _without_content(call) if offer.holds_content else call
            turn.emit(Decision, code=code, reason=f"{ASKED} {outcome}", call=kept)
