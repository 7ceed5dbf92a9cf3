"""The faults. Each returns once it is over, and does nothing to help the product recover."""

import asyncio
import contextlib
import time

import psutil

from proactive_schemas import (
    Activity,
    Consent,
    Content,
    Decision,
    Feedback,
    Lead,
    Notice,
    Proposal,
    Result,
    Verdict,
)
from tests.faults.promises import APPLY, LAG

PATIENCE = 120
HOUR = 3600
BUSY_AFTER = {
    "bus": (Activity, Content, Verdict, Feedback, Consent),
    "sensor": (Activity,),
    "agent": (Activity,),
    "reward": (Proposal, Feedback),
    "notifier": (Verdict, Notice),
    "executor": (Lead, Feedback, Consent),
    "memory": (Activity, Content, Lead, Result),
}
"""By victim, the messages that set it to work."""


async def until(condition, seconds=PATIENCE):
    """Whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.1)
    return True


class Stuck(Exception):
    """The product no longer works, so further faults would show nothing."""


class Injector:
    def __init__(self, up, person, disk, chance):
        self.up, self.person, self.disk, self.chance = up, person, disk, chance
        self.record, self.clock = person.record, person.clock

    async def kill(self, name):
        """Two in three are aimed at the moment when the victim is at work."""
        aimed, kind = self.chance.random() < 2 / 3, self.chance.choice(BUSY_AFTER[name])
        pause = self.chance.uniform(0, 0.03 if aimed else 1.5)
        while True:
            victim = await self.process(name)
            if aimed:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.person.next_message(kind), 8)
            await asyncio.sleep(pause)
            with contextlib.suppress(psutil.NoSuchProcess):  # a stuck bus is ended by a service
                victim.kill()
                self.record.faults[f"kill {name}"] += 1
                return

    async def model_hangs(self):
        person, before = self.person, self.person.hung_calls
        person.model_hangs = True
        await self.expect(lambda: person.hung_calls > before, "a call to the model")
        await asyncio.sleep(3)
        person.model_hangs = False
        self.record.faults["model hangs"] += 1

    async def activitywatch_restarts(self):
        await asyncio.to_thread(self.person.activitywatch.stop)
        await asyncio.sleep(2)
        await asyncio.to_thread(self.person.activitywatch.start)
        self.record.faults["ActivityWatch restarts"] += 1

    async def disk_full(self, seconds, victim):
        """Something also dies meanwhile, and has to start with no room."""
        dying = await self.process(victim)
        end = time.monotonic() + seconds
        while time.monotonic() < end:  # whatever the product frees is taken at once
            self.disk.fill()
            if dying and time.monotonic() > end - seconds / 2:
                signal([dying], psutil.Process.kill)
                dying = None
            await asyncio.sleep(0.05)
        self.disk.free()
        self.record.faults["disk full"] += 1

    async def clock_forward(self):
        async with self._away():
            self.clock.jump(self.chance.randrange(2 * HOUR, 6 * HOUR))
        self.record.faults["clock forward"] += 1

    async def clock_back(self, victim):
        """Something dies just before, so that the bus waits on a message sent in the future."""
        async with self._away():
            dying = await self.process(victim)
            dying.suspend()
            await asyncio.sleep(0.7)
            dying.kill()
            self.clock.jump(-self.chance.randrange(2 * HOUR, 6 * HOUR))
        self.record.faults["clock back"] += 1

    async def night(self):
        async with self._away():
            everything = self.everything()
            signal(everything, psutil.Process.suspend)
            await asyncio.sleep(1)  # toasts that were already on their way are noted
            self.clock.sleep(self.chance.randrange(7 * HOUR, 10 * HOUR))
            signal(everything, psutil.Process.resume)
        self.record.faults["night"] += 1

    async def recovery(self, fault):
        """Time how long new work of each sort takes to get all the way through."""
        person, record, began = self.person, self.record, time.monotonic()
        windows, offers = len(record.windows) + 1, len(record.deadlines)
        heard = len(person.messages)
        probe = person.offer().model_copy(update={"urgent": True})
        sending = asyncio.create_task(person.send(Proposal, offers=[probe], requested=True))

        def works():
            messages, shown = person.messages[-400:], {title for title, _ in record.toasts}
            new = record.windows[windows:]
            sensed = {m.id for m in messages if isinstance(m, Activity) and m.title in new}
            ideas = (title for title in list(record.deadlines)[offers:] if "Idea" in title)
            # What was asked for runs at once, so its toast may already be the result's.
            answered = {title.removeprefix("Your result: ") for title in shown}
            return {
                "a window reaches the agent": any(m.cause in sensed for m in messages),
                "the model's offer is shown": not answered.isdisjoint(ideas),
                "an offer is shown": probe.title in shown,
                "its action runs": any(
                    isinstance(m, Result) and m.offer_id == probe.id and m.ok
                    for m in person.messages
                ),
                "a lead ends in a finding": any(
                    isinstance(m, Proposal) and m.offers[0].sources for m in person.messages[heard:]
                ),
                "a fix is applied": any(
                    (step.tool, step.status) == (APPLY, "done")
                    for m in person.messages[heard:]
                    for step in getattr(m, "steps", ())
                ),
            }

        if not await until(lambda: all(works().values())):
            sending.cancel()
            raise Stuck(f"{fault}: {works()}")
        record.recoveries.append((fault, time.monotonic() - began))

    @contextlib.asynccontextmanager
    async def _away(self):
        """Two offers wait for the person's return. By then one is stale, and one must be shown."""
        person, record = self.person, self.record

        def heard(kind, **fields):
            messages = (m for m in reversed(person.messages) if isinstance(m, kind))
            return any(m.model_dump(include=set(fields)) == fields for m in messages)

        async with person.at_desk:
            # The sensor skips what is older than its catch-up time, as all would be after a jump.
            await self.expect(lambda: heard(Activity, title=record.windows[-1]), "the last window")
            await person.send(Activity, source="afk", text="Went away", away=True)
            brief, lasting = person.offer(lasts=2), person.offer(lasts=24 * HOUR)
            for offer in (brief, lasting):
                await person.send(Verdict, show=True, offer=offer)
            await self.expect(lambda: heard(Decision, offer_id=lasting.id), "an offer to be held")
            yield
            await until(lambda: self.clock.lived() > record.deadlines[brief.title] + LAG)
            for _ in range(2):  # one break, one offer
                await person.send(Activity, source="afk", text="Came back", away=False)
        await self.expect(lambda: heard(Notice, offer=lasting.model_dump()), "the held offer")

    def everything(self):
        supervisor = psutil.Process(self.up.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    async def process(self, name):
        """One of our supervisor's descendants, once it is running."""
        found = []

        def runs():
            with contextlib.suppress(KeyError, psutil.NoSuchProcess):
                process = psutil.Process(self.up.running()[name]["pid"])
                if self.up.process.pid in (parent.pid for parent in process.parents()):
                    found.append(process)
            return found

        await self.expect(runs, f"a new {name}")
        return found[0]

    async def expect(self, condition, what):
        if not await until(condition):
            raise Stuck(f"waiting for {what}")


def is_alive(process):
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def signal(processes, send):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            send(process)
