"""Live, tasks run beside the consumer, so that a slow one holds up no message and no other job.

A task stays in the stored state until its outcome is told, so a restart takes it up again.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial

import structlog

from proactive_executor import calls
from proactive_executor.delivery import Delivery
from proactive_executor.job_store import Jobs
from proactive_executor.runner import Runner
from proactive_executor.state import ExecutorState, Task
from proactive_executor.tasks import Outcome, carry_out
from proactive_executor.tool import Context
from proactive_executor.toolbox import Toolbox
from proactive_runtime.bus import Bus
from proactive_runtime.bus.streams import NoStream
from proactive_runtime.bus.working import LEASE, say_working
from proactive_runtime.consumer import OwnTurn, Turn
from proactive_runtime.home import Home
from proactive_runtime.logs import trace_of
from proactive_runtime.settings import Settings
from proactive_schemas import Control, Decision, Tick
from proactive_toolkit.memory_client import MemoryClient
from proactive_toolkit.model.recorder import CallRecorder

MAX_AT_ONCE = 8
TRIES = 3
HOLD_SECONDS = 120
"""How long tasks wait for an order to forget that nobody carries out."""
LAST_WORDS_SECONDS = 1

log = structlog.get_logger()


def startable(tasks: Sequence[Task], running: Collection[str]) -> Iterator[Task]:
    """Each job's tasks go in order. An answer to a question, being awaited, needs no free place."""
    firsts = {task.offer_id: task for task in reversed(tasks)}
    counted = [task for task in tasks if task.do in ("run", "revise")]
    room = MAX_AT_ONCE - sum(task.id in running for task in counted)
    for task in tasks:
        if firsts[task.offer_id] is task and task.id not in running:
            room -= task in counted
            if room >= 0 or task not in counted:
                yield task


class Workers:
    def __init__(
        self,
        recorder: CallRecorder,
        toolbox: Toolbox,
        settings: Settings,
        home: Home,
        memory: MemoryClient,
        worked: Callable[[], None],
    ) -> None:
        self._recorder, self._toolbox, self._memory = recorder, toolbox, memory
        self._bus: Bus = recorder.bus
        self._settings, self._home, self._user = settings, home, settings.user
        self._running: dict[str, asyncio.Task[None]] = {}
        self._offers: dict[str, str] = {}
        """Of the running tasks, by their ids."""
        self._held: set[str] | None = None
        """The offers whose tasks wait for a `forget`. None until the stored ones have been seen."""
        self._held_until = time.monotonic() + HOLD_SECONDS
        self._said_at: float | None = None
        self._news = asyncio.Event()
        self._worked = worked

    async def follow(self, turn: Turn[ExecutorState]) -> None:
        """At the end of a message's turn, before it is acknowledged."""
        if isinstance(turn.message, Control) and turn.message.action == "forget":
            await self._interrupt(turn.state.tasks)
        if isinstance(turn.message, Control) and turn.message.action == "stop":
            turn.after(partial(self._cancel_stopped, turn.state.tasks))
        if turn.state.tasks or turn.state.abandoned():
            await self._say(self._is_busy(turn.state))
            self._news.set()

    async def serve(self, own_turn: OwnTurn[ExecutorState]) -> None:
        async def look(turn: Turn[ExecutorState]) -> None:
            state = turn.state
            if self._held is None:  # an order may have come while we were not running
                self._held = {task.offer_id for task in state.tasks}
            if self._held and not await self._is_forgetting():
                self._held = set()
            for key in state.abandoned():
                context = Context(self._settings, self._home, datetime.now(UTC), job=key)
                await calls.release(self._toolbox.keepers(), context)
                state.note_released(key)
            ids = {task.id for task in state.tasks}
            ending = {offer for id_, offer in self._offers.items() if id_ not in ids}
            free = [task for task in state.tasks if task.offer_id not in self._held | ending]
            await self._say(self._is_busy(state))
            for task in list(startable(free, self._running)):
                work, self._offers[task.id] = self._work(task, own_turn), task.offer_id
                self._running[task.id] = group.create_task(work)
                self._running[task.id].add_done_callback(lambda _, id=task.id: self._ended(id))  # type: ignore[misc]

        try:
            async with asyncio.TaskGroup() as group:
                while True:
                    self._news.clear()
                    with contextlib.suppress(NoStream):
                        await own_turn(Tick(user=self._user), look)
                    renewal = LEASE.total_seconds() / 3 if self._running else None
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(0.5 if self._held else renewal):
                            await self._news.wait()
        finally:
            with contextlib.suppress(Exception):
                async with asyncio.timeout(LAST_WORDS_SECONDS):
                    await self._say(False)

    async def _work(self, task: Task, own_turn: OwnTurn[ExecutorState]) -> None:
        settings, home = self._settings, self._home
        jobs = Jobs(await self._bus.bucket(self._user))
        runner = Runner(self._toolbox, jobs, settings, home, datetime.now(UTC), memory=self._memory)
        cause = Decision(id=task.cause, user=self._user, time=task.time, offer_id=task.offer_id)

        async def tell(turn: Turn[ExecutorState]) -> None:
            Delivery(task, turn, settings, home, datetime.now(UTC)).tell(
                outcome, runner.model_calls
            )

        with contextlib.suppress(NoStream):
            async with self._recorder.reporting(cause, task.sequence) as reports:
                outcome = await _tried(task, runner)
                reports += await own_turn(Tick(id=task.id, user=self._user), tell)

    async def _interrupt(self, tasks: Sequence[Task]) -> None:
        """What they hold may be what is to go. Those that are left begin again afterwards."""
        stopped = [task for task in tasks if task.do != "grant"]  # a change is seen to its end
        self._held = {*(self._held or ()), *(task.offer_id for task in stopped)}
        self._held_until = time.monotonic() + HOLD_SECONDS
        running = [self._running[task.id] for task in stopped if task.id in self._running]
        for each in running:
            each.cancel()
        if running:
            await asyncio.wait(running, timeout=5)

    async def _cancel_stopped(self, tasks: Sequence[Task]) -> None:
        stopped = {task.offer_id for task in tasks if task.do == "stop"}
        for id_ in self._running.keys() - {task.id for task in tasks}:
            if self._offers[id_] in stopped and not self._running[id_].cancelling():
                self._running[id_].cancel()

    async def _is_forgetting(self) -> bool:
        orders = self._recorder.orders(self._user)
        return time.monotonic() < self._held_until and await orders.is_forgetting(self._bus)

    def _ended(self, task_id: str) -> None:
        del self._running[task_id], self._offers[task_id]
        self._news.set()
        self._worked()

    def _is_busy(self, state: ExecutorState) -> bool:
        held = self._held or ()
        return bool(self._running) or any(task.offer_id not in held for task in state.tasks)

    async def _say(self, working: bool) -> None:
        now, said = time.monotonic(), self._said_at
        if working != (said is not None) or (said and now - said > LEASE.total_seconds() / 4):
            await say_working(self._bus, self._user, working)
            self._said_at = now if working else None


async def _tried(task: Task, runner: Runner) -> Outcome:
    for attempt in range(1, TRIES + 1):
        try:
            return await carry_out(task, runner)
        except NoStream:
            raise
        except Exception as error:
            fault = type(error).__name__
            log.error("task failed", do=task.do, exception=trace_of(error))
            await asyncio.sleep(0.1 * attempt)
    return Outcome(None, refusal=f"The executor's log has more on this {fault}.", broke=True)
