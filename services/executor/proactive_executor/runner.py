"""Running a job's plan, up to its end or to a step that needs the person's consent."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from prometheus_client import Counter

from proactive_executor import calls, progress
from proactive_executor.consent import MAX_CONFIRMED_BYTES as MAX_CONFIRMED_BYTES
from proactive_executor.consent import Question as Question
from proactive_executor.consent import question_for, title_of
from proactive_executor.endings import Ending
from proactive_executor.job import Ended, Job, job_key
from proactive_executor.job_store import Jobs
from proactive_executor.leading import Led, could_leak, led_step
from proactive_executor.references import References
from proactive_executor.tool import (
    Arguments,
    Context,
    Leader,
    NothingFound,
    OutcomeUnknown,
    Tool,
    ToolError,
)
from proactive_executor.toolbox import Toolbox
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LED_STEPS, Confirm, ModelCall, StepProgress
from proactive_toolkit.memory_client import NO_MEMORY, MemoryClient

INTERRUPTED = "It was begun, and Proactive stopped before it could note the outcome."
OVERDUE = "Proactive could not start it in time after your consent, so it was not run."

STEPS = Counter("proactive_steps", "Steps of plans, by how they ended", ["tool", "status"])


@dataclass(frozen=True)
class Runner:
    toolbox: Toolbox
    jobs: Jobs
    settings: Settings
    home: Home
    now: datetime
    model_calls: list[ModelCall] = field(default_factory=list)
    memory: MemoryClient = NO_MEMORY
    as_of: datetime | None = None
    """The time for local steps, where the work is of another moment than this."""
    tell: Callable[[StepProgress], None] | None = None

    def context(self, job: Job, place: int) -> Context:
        tool = self.toolbox.find(job.plan[place].tool) if place < len(job.plan) else None
        now = self.as_of if self.as_of and tool and tool.effect == "local" else self.now
        return Context(
            settings=self.settings,
            home=self.home,
            now=now.astimezone(self.settings.zone),
            key=job.key(place),
            earlier=job.outputs(place),
            activities=tuple(job.activities),
            correction=job.correction,
            previous=job.previous,
            calls=self.model_calls,
            memory=self.memory,
            holds_content=job.offer.holds_content or any(led.holds_content for led in job.led),
            job=job_key(job.offer.id),
            is_brief=self.tell is not None,
            taken=job.taken(place),
            toolbox=self.toolbox,
            later=tuple(step.tool for step in job.plan[place + 1 :]),
        )

    async def advance(self, job: Job, *, rests: bool = False) -> Question | None:
        """None once every step has ended; or, with `rests`, once a model has chosen one."""
        while (place := job.next_place()) is not None:
            try:
                outcome = await self._begin(job, place)
            except ToolError as error:
                outcome = self._ending(job, place).by_error(error)
            if isinstance(outcome, Question):
                await self._show(job, place, "waiting")
                return outcome
            if isinstance(outcome, Led):
                await self.jobs.add_step(job, outcome)
                if rests and self.model_calls:
                    return None
            else:
                await self._record(job, place, outcome)
        await self.release(job)
        return None

    def keepers(self, job: Job) -> list[Tool[Any]]:
        """The tools that may keep something for this job. A leader's steps may be any tool's."""
        own = [self.toolbox.find(step.tool) for step in job.own_plan]
        leads = any(isinstance(tool, Leader) for tool in own)
        return [tool for tool in self.toolbox.keepers() if leads or tool in own]

    async def release(self, job: Job) -> None:
        await calls.release(self.keepers(job), self.context(job, 0))
        await self.jobs.hide_progress(job)

    async def grant(self, job: Job, confirm: Confirm) -> None:
        """Run the step with exactly the arguments that the person saw, at most once."""
        if await self._is_over(job, confirm.step):
            return
        try:
            tool = await self.toolbox.ready(confirm.tool, led=bool(job.led_at(confirm.step)))
            args = calls.validate(tool, confirm.args)
            if (title := title_of(tool, args, self.settings)) != confirm.title:
                raise ToolError(f"The settings have changed since you were asked. Now: {title}")
            if not await self.jobs.claim(job, confirm.step):
                raise OutcomeUnknown(INTERRUPTED)
            if self._is_overdue():
                raise ToolError(OVERDUE)
            ended = await self._perform(job, confirm.step, tool, args)
        except ToolError as error:
            ended = self._ending(job, confirm.step).by_error(error)
        await self._record(job, confirm.step, ended)

    async def refuse(self, job: Job, confirm: Confirm, reason: str) -> None:
        if not await self._is_over(job, confirm.step):
            await self._record(
                job, confirm.step, self._ending(job, confirm.step).of("declined", reason)
            )

    async def abandon_changes(self, job: Job, reason: str) -> None:
        job.winding_up = True  # first, for a step that has ended must not be moved by a new one
        await self.jobs.save(job)
        for place in range(len(job.plan)):
            ended = self._ending(job, place).of("skipped", reason)
            if place not in job.ended and ended.effect == "change":
                await self._record(job, place, ended)

    async def stop(self, job: Job) -> None:
        """End every step that is left. Only the first is remarked on."""
        quiet = False
        while (place := job.next_place()) is not None:
            is_claimed = await self.jobs.is_claimed(job, place)
            ended = self._ending(job, place).stopped(is_claimed=is_claimed, quiet=quiet)
            await self._record(job, place, ended)
            quiet = quiet or not job.led_at(place)

    def _is_overdue(self) -> bool:
        """Sleep or an outage of the bus can come between reading a consent and acting on it."""
        patience = timedelta(minutes=self.settings.executor.stale_minutes)
        return self.settings.live and datetime.now(UTC) - self.now > patience

    async def _is_over(self, job: Job, place: int) -> bool:
        """After a crash the step may have run, and the person must not be told that it did not."""
        if place not in job.ended and await self.jobs.is_claimed(job, place):
            await self._record(job, place, self._ending(job, place).of("unknown", INTERRUPTED))
        return place in job.ended

    async def _begin(self, job: Job, place: int) -> Ended | Question | Led:
        step, earlier, led = job.plan[place], job.own_before(place), job.led_at(place)
        if led and led.refusal:
            raise ToolError(led.refusal)
        ending = self._ending(job, place)
        if ending.is_groundless():
            return ending.passed_over("An earlier step was not run.")
        references = References({name: ended.output for name, ended in earlier})
        filled = step.args if led else references.fill(step.args)
        tool = await self.toolbox.ready(step.tool, led=bool(led))
        if tool.effect == "change" and any(e.status in ("failed", "unknown") for _, e in earlier):
            return ending.of("skipped", "An earlier step went wrong.")
        context = self.context(job, place)
        try:
            args = await calls.prepare(tool, filled, context)
        except NothingFound as nothing:
            return ending.passed_over(str(nothing))
        if isinstance(tool, Leader) and not job.winding_up and len(job.led) < MAX_LED_STEPS:
            await self._show(job, place, "choosing")
            if chosen := await led_step(tool, args, context, len(earlier)):
                return chosen
        # The offer could not show what a file or page holds, so sending that needs consent too.
        leaks = (
            could_leak(led, tool) if led else tool.effect == "network" and references.carried_text
        )
        if tool.effect == "change" or leaks:
            return question_for(place, tool, args, self.settings)
        return await self._perform(job, place, tool, args)

    async def _perform(self, job: Job, place: int, tool: Tool[Any], args: Arguments) -> Ended:
        await self._show(job, place, "running")
        asked, began = len(self.model_calls), time.monotonic()
        try:
            output = await calls.perform(tool, args, self.context(job, place))
        except ToolError as error:
            ended = self._ending(job, place).by_error(error)
            return ended.model_copy(update={"seconds": time.monotonic() - began})
        by_model = any(not call.error for call in self.model_calls[asked:])
        note = tool.action(args, self.settings) if tool.effect == "change" else ""
        ended = Ended(
            status="done", note=note, effect=tool.effect, output=output, by_model=by_model
        )
        return ended.model_copy(update={"seconds": time.monotonic() - began})

    def _ending(self, job: Job, place: int) -> Ending:
        return Ending(job, place, self.toolbox)

    async def _record(self, job: Job, place: int, ended: Ended) -> None:
        ended = self._ending(job, place).on_record(ended)
        await self.jobs.record(job, place, ended)
        if self.tell:
            self.tell(progress.of_step(job, place, ended.status))
        STEPS.labels(job.plan[place].tool if ended.effect else "none", ended.status).inc()

    async def _show(self, job: Job, place: int, status: str) -> None:
        step = progress.of_step(job, place, status)
        if self.tell:
            self.tell(step)
        elif self.settings.live:
            await self.jobs.show(progress.of_job(job, step))
