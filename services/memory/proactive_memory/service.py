"""Memory: files what passes on the stream, and answers requests."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import nats.errors
import nats.js.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from prometheus_client import Counter

from proactive_memory.entries import entry_of
from proactive_memory.indexing import FRESH_PASSAGES, WAITS_FOR_MAINS, Schedule
from proactive_memory.requests import Responder
from proactive_memory.state import MemoryState, current_steering
from proactive_memory.wording import recorder
from proactive_runtime.bus import Bus, BusUnreachable, stream_name
from proactive_runtime.bus.private import join_private_bus, taking_content
from proactive_runtime.consumer import Turn, consume
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.power import on_battery
from proactive_runtime.process import presence
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Content, Control, Message, Result
from proactive_schemas.memory import Entry
from proactive_schemas.memory_requests import Add, request_subject

T = TypeVar("T")

IDLE_SECONDS = 20
"""The models are let go after this long without work."""
MAX_REQUESTS = 32
RETRY_SECONDS = 5

KEPT = Counter("proactive_remembered", "Entries filed.", ["kind"])


async def serve(bus: Bus, settings: Settings, home: Home) -> None:
    steering = await current_steering(bus, settings.user)
    memory = _Memory(bus, Responder(settings, home, steering, lambda: contextlib.nullcontext(bus)))
    await recorder(bus).recover(settings.user)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(memory.index())
        if settings.nats.is_shared:
            tasks.create_task(memory.serve_privately(home))
        else:
            await memory.answer_on(bus, tasks)
        kinds = (Activity, Content, Result, Control)
        await consume(bus, "memory", MemoryState, memory.handle, kinds=kinds, user=settings.user)


class _Memory:
    def __init__(self, bus: Bus, responder: Responder) -> None:
        self._bus, self._responder, self._user = bus, responder, responder.settings.user
        self._schedule = Schedule(time.monotonic())
        self._waits_for_mains = False
        self._woken = asyncio.Event()
        self._room = asyncio.Semaphore(MAX_REQUESTS)

    async def handle(self, message: Message, turn: Turn[MemoryState]) -> None:
        if isinstance(message, Control):
            turn.state.obey(message)
            self._responder.steering = turn.state.steering
        elif not turn.state.is_paused(message.time):
            await self._file(message)

    async def answer_on(self, bus: Bus, tasks: asyncio.TaskGroup) -> Subscription:
        async def answer(request: Msg) -> None:
            try:
                verb = request.subject.split(".")[1]
                reply = await self._responder.reply(verb, request.data)
                if verb == Add.VERB:
                    self._schedule.try_again(time.monotonic())
                with contextlib.suppress(nats.errors.Error):
                    await request.respond(reply)
            finally:
                self._room.release()
                self._woken.set()

        async def take(request: Msg) -> None:
            await self._room.acquire()
            tasks.create_task(answer(request))

        return await bus.nats.subscribe(request_subject("*", self._user), queue="memory", cb=take)

    async def serve_privately(self, home: Home) -> None:
        """That bus forgets its stream when it restarts, so each loss of it is a new beginning."""
        while True:
            try:
                async with join_private_bus(self._responder.settings, home) as bus:
                    await self._serve_until_lost(bus, home)
            except* (BusUnreachable, nats.errors.Error):
                pass
            await asyncio.sleep(1)

    async def _serve_until_lost(self, bus: Bus, home: Home) -> None:
        # A connection that is closed while it reconnects can live on, and swallow requests.
        bus.nats.options["allow_reconnect"] = False
        async with asyncio.TaskGroup() as tasks:
            requests = await self.answer_on(bus, tasks)
            taking = tasks.create_task(self._take_content(bus, home))
            lost = asyncio.Event()
            bus.on_change.add(lost.set)
            while bus.nats.is_connected:  # nats-py tells nobody if its closing fails halfway
                lost.clear()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(RETRY_SECONDS):
                        await lost.wait()
            taking.cancel()
            with contextlib.suppress(nats.errors.Error):
                await requests.unsubscribe()

    async def index(self) -> None:
        with contextlib.ExitStack() as stopping:
            with contextlib.suppress(ProactiveError):
                await self._in_store(self._take_stock)
                stopping.callback(self._responder.store.in_service.drop)
            await self._index_in_bursts()

    async def _index_in_bursts(self) -> None:
        """With nothing waiting and no model held, it sleeps until woken."""
        models, schedule = self._responder.models, self._schedule
        while True:
            wait = min(schedule.due - time.monotonic(), IDLE_SECONDS if models.held else math.inf)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if wait == math.inf else wait):
                    await self._woken.wait()
            self._woken.clear()
            if time.monotonic() >= schedule.due:
                schedule.clear()
                await self._burst()
            if models.held:
                await asyncio.to_thread(models.release, IDLE_SECONDS)

    async def _burst(self) -> None:
        responder, waits = self._responder, False
        with contextlib.suppress(ProactiveError):  # filing and searching both report it
            while await self._in_store(self._lacks_vectors):
                if waits := on_battery():
                    await asyncio.to_thread(responder.models.fetch)  # a search never does
                    break
                if not await self._in_store(responder.recall.catch_up, FRESH_PASSAGES):
                    break
        if waits or responder.models.problems:
            self._schedule.try_again(time.monotonic())
        if waits != self._waits_for_mains:
            self._waits_for_mains = waits
            presence.announce(note=WAITS_FOR_MAINS if waits else None)

    def _take_stock(self) -> None:
        """A crash may have damaged the file, or cut an erasure short."""
        store = self._responder.store
        doubted = bool(store.in_service or store.found_damaged)
        store.in_service.note()
        if store.path.exists():
            if doubted:
                store.check()
                store.found_damaged.drop()
            store.expire()

    def _lacks_vectors(self) -> bool:
        """On battery, without loading a model to see whose they are."""
        responder = self._responder
        return (responder.store if on_battery() else responder.recall).lacks_vectors()

    async def _take_content(self, bus: Bus, home: Home) -> None:
        stream = stream_name(self._user)
        while bus.nats.is_connected:
            with contextlib.suppress(nats.errors.Error, ProactiveError):  # a full disk, say
                async for sequence, message in bus.follow(self._user, from_start=True):
                    async with taking_content(home):
                        with contextlib.suppress(nats.js.errors.APIError):  # forgotten meanwhile
                            await bus.js.get_msg(stream, sequence)
                            if not self._responder.steering.is_paused(message.time):
                                await self._file(message)
                            await bus.js.delete_msg(stream, sequence)
            await asyncio.sleep(RETRY_SECONDS)

    async def _in_store(self, work: Callable[..., T], *args: object) -> T:
        return await self._responder.despite_damage(partial(asyncio.to_thread, work, *args))

    async def _file(self, message: Message) -> None:
        if not (entry := entry_of(message)):
            return
        if await self._in_store(self._responder.keep_soon, entry):
            KEPT.labels(message.KIND).inc()
            self._await_vectors(entry)

    def _await_vectors(self, entry: Entry) -> None:
        due = self._schedule.due
        self._schedule.note(entry, time.monotonic())
        if self._schedule.due < due:
            self._woken.set()
