"""Every lead gets one proposal or one decision. On a consumer of its own, it delays no job.

| Code | Meaning |
| --- | --- |
| `nothing_found`, `preparing_failed` | A lead's steps gave nothing, or one failed or may not run |
| `preparing_late`, `preparing_cap`, `stale_lead` | Its deadline, budget or moment had passed |
| `content_withheld` | Its finding holds content, which may not cross the shared bus |
| `not_prepared` | Preparing is switched off |
| `nothing_to_offer` | Any of those, for a lead that you asked for |
| `model_call` | A tool asked the language model |
"""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from proactive_executor.memory import let_catch_up, reach_memory
from proactive_executor.preparing.offers import prepared
from proactive_executor.preparing.state import MAX_TOLD, PreparerState
from proactive_executor.preparing.steps import NeedsAccept, after, run_ahead
from proactive_executor.preparing.wording import worded
from proactive_executor.titles_only import WITHHELD
from proactive_executor.tool import Context, NothingFound, Output, ToolError
from proactive_executor.toolbox import Toolbox
from proactive_runtime.bus import Bus
from proactive_runtime.bus.bucket import Bucket
from proactive_runtime.consumer import Turn, consume
from proactive_runtime.first_run import memory_days
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import (
    MAX_LINE,
    PREPARING_CALLS_KEY,
    PREPARING_KEY,
    Control,
    Decision,
    Lead,
    Lease,
    Message,
    Offer,
    Offering,
    PreparingCalls,
    Proposal,
)
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.markdown import shorten
from proactive_toolkit.memory_client import MemoryClient
from proactive_toolkit.model.recorder import CallRecorder
from proactive_toolkit.model.withholding import to_recordings, to_watching

NAME = "preparer"
KINDS = (Lead, Control)
LEASE = timedelta(minutes=10)
"""Each renewal is a write to disk. A clean stop gives it up, so only a crash waits this out."""
RENEWED_BEFORE = timedelta(minutes=2)
STALE = timedelta(minutes=20)
"""For an offer that does not say when it expires."""
LAST_WORDS_SECONDS = 1
REPORTED_LEADS = 100
MODEL_CALL = "Asked the language model, to prepare an offer."


class Silence(Exception):
    def __init__(self, code: str, reason: str) -> None:
        self.code, self.reason = code, reason


class Preparer:
    def __init__(
        self,
        bus: Bus,
        settings: Settings,
        home: Home,
        toolbox: Toolbox,
        memory: MemoryClient | None = None,
    ) -> None:
        self._bus, self._settings, self._home, self._toolbox = bus, settings, home, toolbox
        self._memory = memory or reach_memory(bus, settings, home)
        self._leased_until = datetime.now(UTC)

    async def serve(self, ready: Callable[[], object]) -> None:
        bus, settings = self._bus, self._settings
        objects = to_watching if settings.live else to_recordings
        recorder = CallRecorder(bus, NAME, MODEL_CALL, objects)
        handle = recorder.around(self.handle)
        await self._lease(LEASE if settings.preparing.enabled else timedelta())
        try:
            await consume(
                bus, NAME, PreparerState, handle, kinds=KINDS, user=settings.user, ready=ready
            )
        finally:  # so that a replacement which takes no leads is sent proposals at once
            with contextlib.suppress(Exception):
                async with asyncio.timeout(LAST_WORDS_SECONDS):
                    await self._lease(timedelta())

    async def renew_lease(self) -> float | None:
        """Gives the seconds until it is next due. The clock may have been set back meanwhile."""
        if not self._settings.preparing.enabled:
            return None
        if not RENEWED_BEFORE < self._leased_until - datetime.now(UTC) <= LEASE:
            await self._lease(LEASE)
        return (self._leased_until - RENEWED_BEFORE - datetime.now(UTC)).total_seconds()

    async def _lease(self, length: timedelta) -> None:
        self._leased_until = datetime.now(UTC) + length
        lease = Lease(until=self._leased_until).model_dump_json().encode()
        await (await self._bus.bucket(self._settings.user)).put(PREPARING_KEY, lease, durable=False)

    async def handle(self, lead: Message, turn: Turn[PreparerState]) -> None:
        if not isinstance(lead, Lead):
            return turn.state.obey(lead)
        if turn.state.told:
            oldest = lead.time - timedelta(days=memory_days(self._settings, self._home))
            turn.state.told = [entry for entry in turn.state.told if entry.time >= oldest]
        context = Context(
            self._settings,
            self._home,
            lead.time.astimezone(self._settings.zone),
            activities=tuple(lead.context),
            memory=self._memory,
            preparing=True,
            may_ask_model=lead.requested or lead.may_ask_model,
            requested=lead.requested,
            told=tuple(entry.id for entry in turn.state.told),
        )
        outcome: list[Offer] | Silence
        try:
            self._admit(lead, turn.state)
            await let_catch_up(self._memory, self._bus, self._settings, turn.sequence)
            outcome = await self._first_finding(lead, context, turn.state)
            if outcome[0].holds_content and not self._settings.may_quote_content:
                raise Silence("content_withheld", WITHHELD)
        except Silence as silence:
            outcome = silence
        if lead.may_ask_model:
            await _report(lead, context.spent, turn.bucket)
        said = {"service": "executor", "offer_id": lead.offers[0].id}
        for call in context.calls:
            turn.emit(Decision, code="model_call", reason=MODEL_CALL, call=call, **said)
        if isinstance(outcome, Silence):
            # Whoever asked waits for this code, as from an agent that sends no leads.
            code = "nothing_to_offer" if lead.requested else outcome.code
            turn.emit(Decision, code=code, reason=shorten(outcome.reason, MAX_LINE), **said)
        else:
            own = Offering.model_fields.keys() - Message.model_fields.keys()
            turn.emit(Proposal, **{name: getattr(lead, name) for name in own} | {"offers": outcome})

    def _admit(self, lead: Lead, state: PreparerState) -> None:
        limits = self._settings.preparing
        if not limits.enabled:
            raise Silence("not_prepared", "Preparing is off: see `preparing.enabled`.")
        last_use = max(offer.expires or lead.time + STALE for offer in lead.offers)
        if self._settings.live and last_use < datetime.now(UTC):
            raise Silence("stale_lead", "The moment had passed before it could be prepared.")
        if not (lead.requested or state.spend(lead.time, limits.hourly)):
            raise Silence("preparing_cap", f"The hour's {limits.hourly} leads were spent.")

    def _refuse_excluded(self, outputs: Sequence[Output], state: PreparerState) -> None:
        excluded = Excluded([*self._settings.privacy.exclude, *state.steering.excluded])
        if excluded.names and any(excluded.found_in(output.text) for output in outputs):
            raise NothingFound("What was found names something that you have excluded.")

    async def _first_finding(
        self, lead: Lead, context: Context, state: PreparerState
    ) -> list[Offer]:
        seconds, faults = self._settings.preparing.seconds, []
        seconds += self._settings.model.timeout if lead.may_ask_model else 0
        try:
            async with asyncio.timeout(seconds) as deadline:
                for offer in lead.offers:
                    try:
                        done = await run_ahead(offer, self._toolbox, context)
                        if (found := done[-1][1].finding) and not state.may_say(found.once):
                            raise NothingFound("It has been said once, and is not said again.")
                        *before, last = (output for _, output in done)
                        self._refuse_excluded([*before, last], state)
                        deadline.reschedule(None)  # wording has its own, and loses no finding
                        last = await worded(last, after(done, offer, context))
                        made = prepared(offer, [*before, last])
                        state.told = [*state.told, *(found.tells_of if found else ())][-MAX_TOLD:]
                        return [made]
                    except ToolError as error:
                        if lead.requested and isinstance(error, NeedsAccept):
                            return [offer]
                        faults.append(error)
        except TimeoutError:
            raise Silence("preparing_late", f"Nothing was found in {seconds:g} seconds.") from None
        all_worked = all(isinstance(fault, NothingFound) for fault in faults)
        reasons = " ".join(dict.fromkeys(map(str, faults)))
        raise Silence("nothing_found" if all_worked else "preparing_failed", reasons)


async def _report(lead: Lead, spent: list[int], bucket: Bucket) -> None:
    """Also when nothing was spent, which frees the call that the agent had set aside."""
    stored = await bucket.get(PREPARING_CALLS_KEY)
    tokens = PreparingCalls.model_validate_json(stored).tokens if stored else {}
    tokens = tokens | {lead.id: [*tokens.get(lead.id, ()), *spent]}
    latest = PreparingCalls(tokens=dict([*tokens.items()][-REPORTED_LEADS:]))
    await bucket.put(PREPARING_CALLS_KEY, latest.model_dump_json().encode(), durable=False)
