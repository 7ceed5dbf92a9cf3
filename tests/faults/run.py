"""One fault run: the product and its surroundings, the load, the faults in a seeded order."""

import asyncio
import contextlib
import json
import random
import sys
import time
from collections.abc import Collection
from pathlib import Path

import psutil

from proactive_runtime.bus import Bus
from proactive_runtime.home import Home
from proactive_runtime.process.lifetime import GRACE_SECONDS
from proactive_schemas import PERSONAS_KEY, Content, Feedback, Proposal, Result
from tests.fakes.model import FakeModel
from tests.faults import tally
from tests.faults.fixing import Fixer
from tests.faults.injections import BUSY_AFTER, PATIENCE, Injector, Stuck, is_alive, until
from tests.faults.interruptions import interrupt_fixes
from tests.faults.machine import Clock, Disk
from tests.faults.outages import hangs, power_cuts
from tests.faults.person import Person
from tests.faults.promises import Record
from tests.faults.reading import filed
from tests.harness.activitywatch import ActivityWatch
from tests.harness.desktop import running_desktop
from tests.harness.stack import Stack

CONSUMERS = ("agent", "reward", "notifier", "executor", "memory")
KILLS_A_ROUND = 25
SETTINGS = {
    "PROACTIVE_TIMEZONE": "UTC",
    "PROACTIVE_TOOLS__ONLINE": "false",
    "PROACTIVE_MODEL__TIMEOUT": "2",
    "PROACTIVE_ACTIVITYWATCH__POLL_SECONDS": "0.5",
    "PROACTIVE_ACTIVITYWATCH__DWELL_SECONDS": "1",
    "PROACTIVE_NOTIFIER__TOAST_SECONDS": "3",
    "BROWSER": "true",
}


async def run(folder: Path, seed: int, kills: int, only: Collection[str] = ()) -> Record:
    record, clock = Record(), Clock(folder)
    with contextlib.ExitStack() as stack:
        disk = Disk(folder / "disk")
        stack.callback(disk.remove)
        (folder / "activitywatch").mkdir()
        activitywatch = ActivityWatch(folder / "activitywatch")
        stack.callback(activitywatch.stop)
        desktop = stack.enter_context(running_desktop(folder / "desktop"))
        person = Person(record, clock, random.Random(f"person {seed}"), activitywatch, desktop)
        model = stack.enter_context(FakeModel(default=person.model_reply))
        home = Home.at(disk.folder / "home")
        person.fixer = Fixer(person, folder / "projects", home)
        env = SETTINGS | clock.env | desktop.env | tally.install(folder)
        env["PROACTIVE_HOME"] = str(home.folder())
        env["PROACTIVE_MODEL__BASE_URL"] = model.url
        env["PROACTIVE_ACTIVITYWATCH__URL"] = activitywatch.url
        up = Stack(home, (), env)
        stack.callback(lambda: (folder / "up.log").write_text(up.output))
        stack.callback(lambda: up.process.kill())
        await asyncio.gather(asyncio.to_thread(activitywatch.start), up.ready())
        async with await Bus.connect(up.running()["bus"]["nats_url"], patient=True) as person.bus:
            person.bus.copying.home = home  # as for a command, or the inbox
            injector = Injector(up, person, disk, random.Random(seed))
            try:
                await _live_through(injector, kills, only, Path(env["TALLY"]))
            except* Stuck as stuck:
                record.recoveries.append((str(stuck.exceptions[0]), None))
                record.stream = record.stream or _but_content(person.messages)
                record.tally = record.tally or Path(env["TALLY"]).read_text().split()
    return record


def _but_content(messages):
    """What the person heard stands in for the stream, which content has since left."""
    return [message for message in messages if not isinstance(message, Content)]


async def _live_through(injector, kills, only, tally_file):
    person, record = injector.person, injector.record
    async with asyncio.TaskGroup() as tasks:
        reflexes = [tasks.create_task(reflex) for reflex in person.reflexes()]
        habits = [tasks.create_task(habit) for habit in person.habits()]
        await until(lambda: record.windows)
        victims = injector.chance.sample(list(BUSY_AFTER), len(BUSY_AFTER))  # each at least once
        victims += injector.chance.choices(list(BUSY_AFTER), k=kills)
        for first in range(0, kills, KILLS_A_ROUND):
            await _round(injector, victims[first : min(first + KILLS_A_ROUND, kills)], only)
        async with person.at_desk:
            for habit in habits:
                habit.cancel()
        await _drain(person)
        record.tally = tally_file.read_text().split()
        await _kill_the_supervisor(injector)
        for reflex in reflexes:
            reflex.cancel()


async def _round(injector, victims, only):
    chance, long = injector.chance, len(victims) == KILLS_A_ROUND

    async def kill_each():
        for victim in victims:
            await injector.kill(victim)
            # Killed faster than they restart, services would never be caught at work.
            if long and chance.random() < 0.7:
                await until(lambda: injector.up.running().keys() >= BUSY_AFTER.keys())
                await asyncio.sleep(chance.uniform(0, 3))

    async def kills():
        async with asyncio.TaskGroup() as tasks:
            for fault in (kill_each, injector.model_hangs, injector.activitywatch_restarts):
                tasks.create_task(fault())

    faults = {
        "kills": kills,
        "disk full": lambda: injector.disk_full(20 if long else 4, chance.choice(list(BUSY_AFTER))),
        "clock forward": injector.clock_forward,
        "clock back": lambda: injector.clock_back(chance.choice(CONSUMERS)),
        "night": injector.night,
        "power cuts": lambda: power_cuts(injector, long),
        "fixes": lambda: interrupt_fixes(injector, long),
        "hangs": lambda: hangs(injector, long),
    }
    chosen = [name for name in faults if name in only or not only]
    for name in chance.sample(chosen, len(chosen)):
        print(f"{time.strftime('%X')} {name}", file=sys.stderr, flush=True)
        try:
            await faults[name]()
        except* Stuck as stuck:
            raise Stuck(f"{name}: {stuck.exceptions[0]}") from None
        if long:  # in a short round, each fault meets the aftermath of the last
            await injector.recovery(name)
            await _note_what_was_learned(injector.person)
    if not long:
        await injector.recovery("every fault in a row")


async def _note_what_was_learned(person):
    """Reward keeps only its latest kinds, so they are read as the run goes."""
    stored = await (await person.bus.bucket("me")).get("state.reward")
    if stored is None:
        raise Stuck("reward's stored state is gone")
    person.record.learned |= json.loads(stored)["state"]["kinds"]


async def _drain(person):
    """Let all work in hand finish. What is still missing then is for the checks to name."""
    bus, record = person.bus, person.record

    def finished():
        of = lambda kind: [m for m in person.messages if isinstance(m, kind)]  # noqa: E731
        accepted = {f.offer.id for f in of(Feedback) if f.outcome == "accepted"}
        reported = any(getattr(m, "title", None) == record.windows[-1] for m in person.messages)
        return reported and accepted <= {result.offer_id for result in of(Result)}

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while True:
                await until(finished)
                last = await bus.drained("me", (*CONSUMERS, "preparer"))
                await _note_what_was_learned(person)
                record.stream = [message async for _, message in bus.history("me")]
                if record.all(Content) or person.fixer.copies():  # each has a while to go
                    await asyncio.sleep(2)
                elif await bus.last_sequence("me") == last and finished():
                    break
    record.stream = record.stream or _but_content(person.messages)
    record.filed = await filed(bus)
    person.fixer.take_stock()
    listed = json.loads(await (await bus.bucket("me")).get(PERSONAS_KEY) or "{}")
    record.personas = [persona["text"] for persona in listed.get("personas", [])]
    person.record = Record()  # what follows is cut short on purpose


async def _kill_the_supervisor(injector):
    """While an action runs, so that the executor has a child and a grandchild."""
    person, up = injector.person, injector.up
    offer = person.offer(seconds=500).model_copy(update={"urgent": True})
    await person.send(Proposal, offers=[offer], requested=True)
    supervisor = psutil.Process(up.process.pid)

    def family():
        named = {}
        for member in supervisor.children(recursive=True):
            with contextlib.suppress(psutil.Error):  # it has ended
                named[member] = " ".join(member.cmdline())
        return named

    if not await until(lambda: "sleep 500.0" in family().values()):
        raise Stuck("waiting for a long action")
    members = family()
    up.process.kill()
    injector.record.faults["kill supervisor"] += 1
    await until(lambda: not any(map(is_alive, members)), 4 * GRACE_SECONDS)
    injector.record.orphans = [name for member, name in members.items() if is_alive(member)]
