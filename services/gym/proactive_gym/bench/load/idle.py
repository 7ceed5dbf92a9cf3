"""What `proactive up` writes during work, and takes while nothing happens after a day of it."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta

import httpx2
import psutil

from proactive_admin.replay import feedback_on
from proactive_admin.supervisor import states
from proactive_gym.bench.load.desktop import Desktop, activitywatch, session_bus
from proactive_gym.bench.load.growth import SERVICES, live_through
from proactive_gym.bench.load.reading import content_of, with_pages
from proactive_gym.bench.load.rig import Rig, scratch_rig
from proactive_gym.bench.load.starting import proactive_up
from proactive_gym.bench.load.usage import (
    cpu_seconds,
    family,
    memory_alone_mib,
    memory_mib,
    written_bytes,
)
from proactive_gym.bench.load.workload import START, Workload
from proactive_gym.bench.report import Report
from proactive_notifier.api import NAVIGATION
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Activity, Control, Notice, Result

PATIENCE = 120
QUIET = 600
"""Seconds, in a full run. A shorter one has as much less of everything."""
SETTLING = 120
WINDOWS = 21
WINDOW_SECONDS = 12
WITH_CONTENT = 3
"""One window in so many."""
_CONTENT = ("PAGES", "OUTPUT", "DOCUMENTS", "COMMITS", "MEETINGS")


async def measure_idle(report: Report, seconds: float, rest: float) -> None:
    """The quiet spell is a `rest`, in which what the day left over is done, and then `seconds`."""
    share, work = min((seconds + rest) / QUIET, 1), Workload("idle")
    with scratch_rig(**{f"CONTENT__{source}": "true" for source in _CONTENT}) as rig:
        rig.environ["PROACTIVE_SENSES__SHELL__ENABLED"] = "true"
        folders = [str(rig.home.folder("desktop", "work"))]
        rig.environ["PROACTIVE_CONTENT__FOLDERS"] = json.dumps(folders)
        async with (
            activitywatch(rig) as desktop,
            session_bus(rig) as toasts,
            proactive_up(rig) as up,
        ):
            async with await rig.connect() as bus:
                await _work_a_day(bus, rig.settings.user, work, share)
                await _open_inbox(rig)
                await asyncio.sleep(rest)
                before, windows = written_bytes([up]), round(share * WINDOWS) or 1
                count, own_size = await _change_windows(bus, rig, desktop, work, windows)
            await asyncio.sleep(rest)
            began, busy, written = time.monotonic(), cpu_seconds([up]), written_bytes([up])
            await asyncio.sleep(seconds)
            seconds = time.monotonic() - began
            report.metrics |= {
                "idle_pss_mib": memory_mib([up]),
                "idle_alone_mib": memory_alone_mib([up]),
                "idle_cpu": (cpu_seconds([up]) - busy) / seconds,
            }
            if written:  # or the system does not count them, or the home is on no disk
                if count:
                    report.metrics["written_kb_per_activity"] = (
                        (written - before - own_size) / count / 1e3
                    )
                    report.about["written"] = f"{count} activities, {WINDOW_SECONDS} s apart"
                hourly = (written_bytes([up]) - written) * 3600 / seconds
                report.metrics["idle_written_mb_per_hour"] = hourly / 1e6
            report.about["idle"] = (
                f"{seconds:.0f} s, {'polling' if desktop else 'without'} ActivityWatch, "
                f"{'on' if toasts else 'without'} D-Bus; MiB: {_sizes(rig, up)}"
            )


async def _work_a_day(bus: Bus, user: str, work: Workload, share: float) -> None:
    """Crowded into the last minutes, so that no lead is stale. It ends with accepted work."""
    events = [*with_pages(work.day(user, START), work)]
    events = events[: max(round(share * len(events)), 200)]
    start = datetime.now(UTC) - timedelta(seconds=len(events) / 2)
    times = (start + timedelta(seconds=at / 2) for at in range(len(events)))
    await live_through(bus, [e.model_copy(update={"time": next(times)}) for e in events])
    before = await bus.drained(user, SERVICES)
    await bus.publish(Control(user=user, action="now"))
    try:
        async with asyncio.timeout(PATIENCE):
            async for _, message in bus.follow(user, after=before):
                if isinstance(message, Notice):
                    await bus.publish(feedback_on(message, "accepted"))
                elif isinstance(message, Result) and message.ok:
                    return
    except TimeoutError:
        raise ProactiveError("No offer was made and carried out, so nothing is warm.") from None


async def _change_windows(
    bus: Bus, rig: Rig, desktop: Desktop | None, work: Workload, windows: int
) -> tuple[int, int]:
    """Gives the number of activities, and the bytes of their content.

    At a person's pace, through the sensor: in a burst, many messages would share each write.
    """
    user, count, own_size = rig.settings.user, 0, 0
    place = await bus.last_sequence(user)
    for _ in range(windows):
        title = f"{work.phrase(2, '_')}.md - notes - Visual Studio Code"
        if desktop:
            desktop.title = title
        else:
            await bus.publish(Activity(user=user, source="window", text=f"Opened {title}"))
        await asyncio.sleep(WINDOW_SECONDS)
        async for sequence, message in bus.history(user, after=place):
            place = sequence
            if isinstance(message, Activity):
                if count % WITH_CONTENT == 0:
                    await bus.publish(content := content_of(message, work))
                    own_size += len(content.text.encode())
                count += 1
    return count, own_size


async def _open_inbox(rig: Rig) -> None:
    url = next(httpx2.URL(p["inbox_url"]) for p in states(rig.home) if "inbox_url" in p)
    async with httpx2.AsyncClient(trust_env=False, follow_redirects=True, timeout=60) as browser:
        for path, _ in NAVIGATION:
            (await browser.get(url.copy_with(path=path))).raise_for_status()


def _sizes(rig: Rig, up: psutil.Process) -> str:
    names = {found["pid"]: found["name"] for found in states(rig.home)} | {up.pid: "up"}
    return ", ".join(
        f"{names.get(each.pid, each.name())} {memory_mib([each], alone=True):.0f}"
        for each in family([up])
    )
