"""Which senses are on, and keeping each of them running whatever happens to the others."""

import asyncio
import importlib
import time
from collections.abc import Awaitable, Callable
from typing import Protocol, cast

from proactive_runtime.bus import Bus
from proactive_runtime.bus.bucket import Conflict
from proactive_runtime.errors import ProactiveError
from proactive_runtime.extras import missing_extra
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_sensor.senses.errors import NotRunning, Unfinished, in_safe_words
from proactive_sensor.senses.outlet import Outlet, picture_recorder
from proactive_sensor.watchers.tab_watcher import TabWatcher

FIRST_WAIT = 2.0
LONGEST_WAIT = 300.0
CALLS_KEY = "state.calls"
"""The toolkit's. Importing it would load the model's client, which only the vision sense needs."""

_MODULES = {
    "shell": "shell.sense",
    "calendar": "calendar",
    "phone": "phone.sense",
    "audio": "audio.sense",
    "vision": "vision.sense",
}
_CONTENT = {
    "pages": "browser.sense",
    "fetch_pages": "browser.fetching",
    "output": "output.sense",
    "documents": "files.documents",
    "commits": "files.commits",
    "meetings": "meetings.sense",
}
"""The sources of content, each turned on by its name under `[content]`."""

Source = Callable[[Outlet], Awaitable[None]]
"""Reports until it is cancelled, or raises."""


class Sense(Protocol):
    """What a sense's module has. It is imported only once the sense is turned on."""

    def sources(self, settings: Settings) -> dict[str, Source]: ...

    async def check(self, settings: Settings, home: Home) -> str:
        """Try it for real, and say what works. Raises `ProactiveError` with the fix."""


def enabled(settings: Settings) -> list[str]:
    senses = [name for name in _MODULES if getattr(settings.senses, name).enabled]
    return senses + [name for name in _CONTENT if getattr(settings.content, name)]


def load(name: str) -> Sense:
    try:
        return cast(Sense, importlib.import_module(f"{__package__}.{(_MODULES | _CONTENT)[name]}"))
    except ModuleNotFoundError:
        raise missing_extra(name) from None


async def run_senses(
    bus: Bus, settings: Settings, home: Home, tabs: TabWatcher | None = None
) -> None:
    if b'"service":"sensor"' in (await (await bus.bucket(settings.user)).get(CALLS_KEY) or b""):
        await picture_recorder(bus).recover(settings.user)
    if not (names := enabled(settings)) and tabs is None:
        return
    outlet = await Outlet.open(bus, settings, home)
    outlet.tabs = tabs or outlet.tabs
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(outlet.follow())
        for name in names:
            try:
                for part, source in load(name).sources(settings).items():
                    tasks.create_task(_keep_running(part, source, outlet))
            except ProactiveError as error:
                await outlet.complain("sense_failed", f"Cannot use the {name} sense. {error}")


async def _keep_running(part: str, source: Source, outlet: Outlet) -> None:
    wait, told = FIRST_WAIT, ""
    while True:
        began = time.monotonic()
        try:
            await source(outlet)
            trouble = "It came to an end."
        except Conflict:  # `proactive forget` has rewritten its state
            continue
        except Exception as error:
            trouble = in_safe_words(error)
        if time.monotonic() - began > 2 * LONGEST_WAIT:
            wait, told = FIRST_WAIT, ""
        if trouble != told:
            await outlet.complain("sense_failed", f"Cannot use the {part}. {trouble}")
        await asyncio.sleep(wait)
        wait, told = min(2 * wait, LONGEST_WAIT), trouble


async def check_senses(settings: Settings, home: Home) -> list[Finding]:
    findings = []
    for name in enabled(settings):
        try:
            findings.append(Finding(name, "ok", await load(name).check(settings, home)))
        except NotRunning as error:
            findings.append(Finding(name, "warn", str(error), "Start or restart `proactive up`."))
        except Unfinished as error:
            findings.append(Finding(name, "warn", str(error), error.fix))
        except (ProactiveError, OSError) as error:
            switch = f"content.{name}" if name in _CONTENT else f"senses.{name}.enabled"
            fix = f"Or set `{switch}` to false."
            findings.append(Finding(name, "fail", str(error), fix))
    return findings
