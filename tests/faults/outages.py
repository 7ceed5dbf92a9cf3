"""Power cuts and hangs, each while the person has something to hide and commands to run."""

import asyncio
import contextlib
import subprocess
import time

import psutil

from proactive_admin.recovery.report import Report
from proactive_schemas import Activity, Content, Control, decode
from tests.faults import power
from tests.faults.injections import BUSY_AFTER, PATIENCE, Stuck, is_alive, signal
from tests.faults.promises import CONFIRMED

FILES = {"stream": power.STREAM, "bucket": power.BUCKET}
HOBBIES = ("Keeps bees", "Sails dinghies", "Restores clocks", "Studies Finnish", "Bakes rye bread")
COMMANDS = ("status", "why", "forget --word zeppelin --dry-run")


async def power_cuts(injector, long):
    """Each of the two tails is cut once and zeroed once. In a long round, one at a time."""
    cuts = [
        {"stream": power.cut, "bucket": power.zero},
        {"stream": power.zero, "bucket": power.cut},
    ]
    if long:
        cuts = [{name: harm} for both in cuts for name, harm in both.items()]
    for harms in injector.chance.sample(cuts, len(cuts)):
        await _power_cut(injector, harms)


async def hangs(injector, long):
    """The sensor must honour a pause that began and ended while it hung."""
    others = [name for name in BUSY_AFTER if name != "sensor"]
    for name in ("sensor", *injector.chance.sample(others, 2 if long else 1)):
        async with _in_private(injector):
            victim = await injector.process(name)
            victim.suspend()
            await asyncio.gather(_pause_by_command(injector), _try_commands(injector))
            await injector.expect(lambda hung=victim: not is_alive(hung), f"the end of the {name}")
            await injector.process(name)
        injector.record.faults[f"hang {name}"] += 1


async def _power_cut(injector, harms):
    person, record, up = injector.person, injector.record, injector.up
    fault = "power cut: " + ", ".join(f"{harm.__name__} {name}" for name, harm in harms.items())
    count = sum(n for name, n in record.faults.items() if name.startswith("power cut"))
    word, hobby = f"Almanac{chr(ord('a') + count % 26)}", HOBBIES[count % len(HOBBIES)]
    async with _in_private(injector):
        await person.send(Control, action="add_persona", value=hobby)
        await person.send(Control, action="exclude", value=word)
        await person.send(Control, action="pause")
        await asyncio.sleep(injector.chance.choice((0, 0.05, 0.6)))  # heard by none, some or all
        before = Report.last(up.home)
        _pull_the_plug(injector, harms)
        up.start()
        await up.ready()
        person.rebooted = True
        await _read_the_diary(person)
        await person.send(Control, action="resume")
        record.secrets.append(await person.look_at(word))
        doctor, *_ = await asyncio.gather(
            _command(injector, "doctor"), _pause_by_command(injector), _try_commands(injector)
        )
        if Report.last(up.home) == before or not (doctor and "were damaged" in doctor.stdout):
            record.unreported.append(fault)
    record.faults[fault] += 1


def _pull_the_plug(injector, harms):
    """With no pause for the event loop, so that nothing more is confirmed to the person."""
    home, record, everything = injector.up.home, injector.record, injector.everything()
    signal(everything, psutil.Process.suspend)
    everything = injector.everything()
    signal(everything, psutil.Process.kill)
    injector.up.process.wait()
    while any(map(is_alive, everything)):
        time.sleep(0.01)
    if "stream" in harms:
        for stored in power.records_in_tail(power.last_block(home, power.STREAM)):
            message = decode(
                stored.subject, stored.payload, stored_as="", stored_at=injector.clock.now()
            )
            if message.id in injector.person.sending or not isinstance(message, CONFIRMED):
                record.cut_off.append(message)
    for name, harm in harms.items():
        harm(power.last_block(home, FILES[name]))


@contextlib.asynccontextmanager
async def _in_private(injector):
    """No ordinary window falls in a pause, and one afterwards shows that the sensor has read on."""
    person, record = injector.person, injector.record

    def is_reported():
        return any(
            isinstance(m, Activity) and m.title == record.windows[-1] for m in person.messages
        )

    async with person.at_desk:
        await injector.expect(is_reported, "the last window")
        await person.reader.read_a_page()  # which memory may not have filed when the fault comes
        person.in_private, person.retreats = True, person.retreats + 1
        yield
        person.in_private = False
        record.windows.append(await person.look_at("Chapter"))
        await injector.expect(is_reported, "a window after the pause")


async def _pause_by_command(injector):
    """While the bus is away it may fail, but it must not claim a pause that is not kept."""
    for command in ("pause", "resume"):
        for _ in range(10):
            if (done := await _command(injector, command)) and done.returncode == 0:
                break
        else:
            raise Stuck(f"`proactive {command}` keeps failing")
        if command == "pause":
            await _read_the_diary(injector.person)


async def _read_the_diary(person):
    """And leave it, since whatever is in front when a pause ends is rightly reported."""
    person.record.secrets.append(await person.look_at("Diary"))
    person.record.unfit.append(await person.send(Content, text="Dear diary.", title="Private"))
    await person.look_at("Shelf")


async def _try_commands(injector):
    await asyncio.gather(*(_command(injector, command) for command in COMMANDS))


async def _command(injector, command):
    began, done = time.monotonic(), None
    with contextlib.suppress(subprocess.TimeoutExpired):
        done = await injector.up.command(*command.split(), timeout=2 * PATIENCE)
    injector.record.commands.append((command, done and time.monotonic() - began))
    if done and "Traceback" in done.stderr:
        raise Stuck(f"`proactive {command}` crashed: {done.stderr[-2000:]}")
    return done
