"""What the executor does on each message: it checks what is asked, and queues a task for it.

| Code | Meaning |
| --- | --- |
| `stopping`, `nothing_to_stop` | The answer to `stop` |
| `consent_void` | A consent did not count, so nothing was run on it |
"""

from datetime import datetime
from functools import partial
from typing import Any

from proactive_executor import tasks
from proactive_executor.delivery import Delivery
from proactive_executor.job import MAX_CORRECTION, Job, job_key
from proactive_executor.job_store import Jobs
from proactive_executor.moments import activities_of, made_whole
from proactive_executor.runner import Runner
from proactive_executor.scheduler import Scheduler
from proactive_executor.state import MAX_TASKS, ExecutorState, Task, TaskKind
from proactive_executor.stopping import outlasts_stop, stoppable
from proactive_executor.toolbox import Toolbox
from proactive_runtime.consumer import Turn
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import (
    Confirm,
    Consent,
    Control,
    Decision,
    Feedback,
    Notice,
    Offer,
    Proposal,
    Result,
    Tick,
    Verdict,
    derive_id,
)
from proactive_toolkit.memory_client import NO_MEMORY, MemoryClient

KINDS = (Proposal, Verdict, Notice, Feedback, Consent, Control, Tick)
NOTHING_TO_STOP = "No work is running or waiting. `proactive pause` stops the watching."
CROWDED = f"Too much is waiting already: the limit is {MAX_TASKS} tasks. Try again soon."


class Work:
    """One message's handling. `now` is the clock's time when live, and otherwise the message's."""

    def __init__(
        self,
        turn: Turn[ExecutorState],
        toolbox: Toolbox,
        settings: Settings,
        home: Home,
        now: datetime,
        memory: MemoryClient = NO_MEMORY,
    ) -> None:
        self._turn, self._state = turn, turn.state
        self._settings, self._home, self._now = settings, home, now
        self._jobs = Jobs(turn.bucket)
        self._runner = Runner(toolbox, self._jobs, settings, home, now, memory=memory)
        self._scheduler = Scheduler(turn, toolbox, settings, now)
        self._emit = partial(turn.emit, time=now)

    async def handle(self) -> None:
        """With the tasks done in turn, so that a replay is the same each time."""
        await self.take_in()
        calls = self._runner.model_calls
        while self._state.tasks:
            task = self._state.tasks[0]
            outcome = await tasks.carry_out(task, self._runner)
            Delivery(task, self._turn, self._settings, self._home, self._now).tell(outcome, calls)
            calls.clear()

    async def take_in(self) -> None:
        for confirm in self._state.expired(self._now)[:1]:
            self._close(confirm, "expire")
        match self._turn.message:
            case Proposal() as proposal:
                self._state.note_proposal(proposal, self._turn.sequence)
            case Verdict(kept=False, cause=str(proposal_id)):
                self._state.drop_moment(proposal_id)
            case Notice(offer=offer, proposal_id=proposal_id):
                self._state.note_shown(offer)
                if self._state.take_preaccepted(offer):  # at the notice's time, so it can be stale
                    self._turn.emit(
                        Feedback, offer=offer, outcome="accepted", proposal_id=proposal_id, weight=0
                    )
            case Feedback(outcome="accepted") as feedback:
                await self._accept(feedback)
            case Consent() as consent:
                self._answer(consent)
            case Control(action="revise", offer_id=str(offer_id), value=str(correction)):
                self._amend(offer_id, "revise", correction=correction[-MAX_CORRECTION:])
            case Control(action="restore", offer_id=str(offer_id), version=version):
                self._amend(offer_id, "restore", version=version)
            case Control(action="stop", offer_id=offer_id):
                await self._stop(offer_id)
            case Control() as control:
                await self._scheduler.obey(control)
            case Tick():
                for job in await self._scheduler.due():
                    await self._start(job)

    async def _accept(self, feedback: Feedback) -> None:
        offer = feedback.offer
        if self._state.has_run(offer):
            return
        if self._state.differs_from_shown(offer):
            return self._refuse(offer, "Its plan is not the one that you were shown.")
        if reason := tasks.staleness(feedback.time, self._runner):
            return self._refuse(offer, reason)
        offer = await made_whole(offer, self._turn)
        if offer.schedule:
            return await self._scheduler.accept(offer, offer.schedule)
        if not self._state.has_room():
            return self._refuse(offer, CROWDED)
        activities = await activities_of(offer, self._turn)
        await self._start(Job(offer=offer, activities=activities, time=self._now))

    async def _start(self, job: Job) -> None:
        if await self._jobs.load(job.offer.id) is None:
            await self._jobs.save(job)
        self._queue(job.offer.id, "run")
        if self._runner.keepers(job):
            self._state.unreleased.append(job_key(job.offer.id))
        for old in self._state.note_run(job.offer):
            self._turn.after(partial(self._jobs.drop, old))

    def _answer(self, consent: Consent) -> None:
        confirm = self._state.waiting.get(consent.offer_id)
        if confirm is None or confirm.step != consent.step:
            return self._void(consent, "No such step is waiting for consent.")
        if consent.args_hash != confirm.args_hash:
            self._void(consent, "The consent was for other arguments, so the step is asked again.")
            self._state.waiting[confirm.offer_id] = self._emit(
                Confirm, **confirm.model_dump(exclude={"id", "time", "cause"})
            )
        elif confirm.expires and confirm.expires <= self._now:
            self._close(confirm, "expire")
        elif consent.granted:
            self._close(confirm, "grant")
            self._queue(confirm.offer_id, "resume")
        else:
            self._close(confirm, "decline")

    async def _stop(self, which: str | None) -> None:
        state, offer_ids = self._state, await stoppable(self._state, self._jobs, which)
        for offer_id in offer_ids:
            state.waiting.pop(offer_id, None)
            state.tasks = [
                task
                for task in state.tasks
                if task.offer_id != offer_id or outlasts_stop(task, self._runner.toolbox)
            ]
            if not any((task.offer_id, task.do) == (offer_id, "stop") for task in state.tasks):
                self._queue(offer_id, "stop")
        for offer_id in reversed(offer_ids):
            self._emit(Decision, code="stopping", reason="Stopping the work.", offer_id=offer_id)
        if not offer_ids:
            self._emit(Decision, code="nothing_to_stop", reason=NOTHING_TO_STOP)

    def _close(self, confirm: Confirm, do: TaskKind) -> None:
        del self._state.waiting[confirm.offer_id]
        self._queue(confirm.offer_id, do, confirm=confirm)

    def _amend(self, offer_id: str, do: TaskKind, correction: str = "", **fields: Any) -> None:
        if not self._state.has_room(correction):
            self._emit(Result, offer_id=offer_id, ok=False, text=CROWDED, unfollowed=CROWDED)
            return
        if do == "revise":  # a step that was waiting is asked again, with its new arguments
            self._state.waiting.pop(offer_id, None)
        self._queue(offer_id, do, correction=correction, **fields)

    def _queue(self, offer_id: str, do: TaskKind, **fields: Any) -> None:
        cause, sequence = self._turn.message.id, self._turn.sequence
        id_ = derive_id(cause, sequence, offer_id, do)
        about = {"offer_id": offer_id, "cause": cause, "sequence": sequence, "time": self._now}
        self._state.tasks.append(Task(id=id_, do=do, **about | fields))

    def _refuse(self, offer: Offer, reason: str) -> None:
        text = f"**Nothing was run.** {reason}"
        self._emit(Result, offer_id=offer.id, ok=False, title=offer.title, text=text)

    def _void(self, consent: Consent, reason: str) -> None:
        self._emit(Decision, code="consent_void", reason=reason, offer_id=consent.offer_id)
