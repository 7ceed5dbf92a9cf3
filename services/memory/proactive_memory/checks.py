"""For `proactive doctor`: read the whole index, and say what it holds."""

import asyncio
import tempfile
from pathlib import Path

from proactive_memory.folder import folder_of
from proactive_memory.indexing import WAITS_FOR_MAINS
from proactive_memory.store import Damaged, Store
from proactive_memory.store.database import PAGE_BYTES
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.first_run import HALF_A_YEAR, memory_days
from proactive_runtime.home import Home
from proactive_runtime.power import on_battery
from proactive_runtime.settings import Settings


async def checks(settings: Settings, home: Home) -> list[Finding]:
    store, days = Store(folder_of(home, settings.user)), memory_days(settings, home)
    kept = f"It remembers for {days:g} days"
    if not settings.memory.days and days < HALF_A_YEAR:
        kept += f", like `retention.activity_days`; set `memory.days` to {HALF_A_YEAR} for more"
    try:
        _try_writing(store.folder)
    except OSError as error:
        fix = "Check that the disk has room, and that the folder is yours to write in."
        return [
            Finding("memory", "fail", f"Cannot write in {store.folder}: {error.strerror}.", fix)
        ]
    if not store.path.exists():
        return [Finding("memory", "ok", f"Empty so far. {kept}.")]
    try:
        await asyncio.to_thread(store.check)
    except Damaged as damage:
        fix = "Restart `proactive up`, which saves all that can be read of it."
        return [Finding("memory", "fail", str(damage), fix)]
    except ProactiveError as error:
        return [Finding("memory", "fail", str(error))]
    held = store.holdings()
    size = f"{held.size / 2**20:.1f} MiB"
    told = f"{held.items:,} things in {size}. {kept}."
    if held.unembedded and on_battery():
        told += f" {WAITS_FOR_MAINS}"
    return [Finding("memory", "ok", told)]


def _try_writing(folder: Path) -> None:
    """Where the folder is, or would be made."""
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
        file.write(bytes(PAGE_BYTES))
