"""The executor: lists its tools, prepares leads, runs accepted plans, and rings reminders."""

import asyncio
from datetime import UTC, datetime
from functools import partial

from proactive_executor import reminders
from proactive_executor.delivery import MODEL_CALL
from proactive_executor.fixing import applying, copies
from proactive_executor.listing import Lister
from proactive_executor.memory import reach_memory
from proactive_executor.preparing.service import Preparer
from proactive_executor.state import ExecutorState
from proactive_executor.toolbox import Toolbox
from proactive_executor.waking import Waker
from proactive_executor.work import KINDS, Work
from proactive_executor.workers import Workers
from proactive_runtime.bus import Bus
from proactive_runtime.consumer import Turn, consume
from proactive_runtime.files import remove_file
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Message
from proactive_toolkit.model.recorder import CallRecorder
from proactive_toolkit.model.withholding import to_accepted_work, to_recordings

NAME = "executor"
RECONNECT_SECONDS = 600
CLOCK_SECONDS = 30
"""A reminder must ring after a laptop's sleep also where no sensor sends ticks."""


async def serve(bus: Bus, settings: Settings, home: Home) -> None:
    applying.recover(home)
    copies.sweep(home)
    toolbox = Toolbox(settings, home)
    lister = Lister(toolbox, await bus.bucket(settings.user))
    preparing, waker = asyncio.Event(), Waker()
    memory, preparer = reach_memory(bus, settings, home), Preparer(bus, settings, home, toolbox)
    objects = to_accepted_work if settings.live else to_recordings
    recorder = CallRecorder(bus, NAME, MODEL_CALL, objects)
    workers = Workers(recorder, toolbox, settings, home, memory, waker.wake)
    consuming = partial(consume, bus, NAME, ExecutorState, kinds=KINDS, user=settings.user)

    async def take_in(message: Message, turn: Turn[ExecutorState]) -> None:
        await Work(turn, toolbox, settings, home, datetime.now(UTC), memory).take_in()
        await workers.follow(turn)
        waker.wake()

    async def in_turn(message: Message, turn: Turn[ExecutorState]) -> None:
        await Work(turn, toolbox, settings, home, message.time, memory).handle()

    await toolbox.connect()
    await lister.refresh()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(waker.repeat(lister.refresh))
        tasks.create_task(_keep_connecting(toolbox))
        tasks.create_task(preparer.serve(preparing.set))
        await preparing.wait()
        tasks.create_task(waker.repeat(preparer.renew_lease))
        if settings.live:
            tasks.create_task(waker.repeat(partial(_ring_reminders, bus, settings, home)))
            await recorder.recover(settings.user)
            await consuming(take_in, due=ExecutorState.due, beside=workers.serve)
        else:
            await consuming(recorder.around(in_turn))


async def _keep_connecting(toolbox: Toolbox) -> None:
    while toolbox.faults:
        await asyncio.sleep(RECONNECT_SECONDS)
        await toolbox.connect()


async def _ring_reminders(bus: Bus, settings: Settings, home: Home) -> float | None:
    """Gives the seconds until the clock is to be read again, if any reminder is left."""
    now, waits = datetime.now(settings.zone), []
    for path, reminder in reminders.waiting(home, settings.user).items():
        if reminder.at <= now:
            await bus.publish(reminders.proposal_for(reminder, path.stem, settings.user, now))
            remove_file(path)
        else:
            waits.append(reminder.at.timestamp() - now.timestamp())
    return min(*waits, CLOCK_SECONDS) if waits else None
