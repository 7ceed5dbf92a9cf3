"""On a desktop: keeping the bus's copies of the person's own files like the files themselves."""

import asyncio
import contextlib
from collections.abc import Sequence

import nats.errors
import structlog
from filelock import AsyncFileLock
from nats.aio.msg import Msg

from proactive_admin.shared_bus.own_files import PARTS, OwnFile, own_files, packed
from proactive_runtime.bus import Bus
from proactive_runtime.bus.stored import stored_on
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.own_files import stamps_in
from proactive_runtime.settings import Settings
from proactive_schemas import Control, derive_id, subject
from proactive_schemas.own_files import OWN_KEY, OwnIndex, OwnReport, report_key
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.steering import Steering

_SIGNS_OF_LIFE = ("activity", "tick", "result")

log = structlog.get_logger()


class Sender:
    def __init__(self, bus: Bus, settings: Settings, home: Home) -> None:
        self._bus, self._settings, self._home = bus, settings, home
        self._exclusions: tuple[int, list[str]] | None = None
        self._controls = 0
        """How many have been overheard. Exclusions that were read before the latest are stale."""

    async def keep_sending(self) -> None:
        """It needs no timer: one of the desktop's services looks at each of the person's events."""
        due, user = asyncio.Event(), self._settings.user

        async def look(_: Msg) -> None:
            due.set()

        async def steered(_: Msg) -> None:
            await asyncio.sleep(0.2)  # it can be overheard before it is stored
            reconnected()

        def reconnected() -> None:
            self._controls += 1
            due.set()

        for kind in _SIGNS_OF_LIFE:
            await self._bus.nats.subscribe(subject(kind, user), queue=OWN_KEY, cb=look)
        await self._bus.nats.subscribe(subject(Control.KIND, user), cb=steered)
        self._bus.on_change.add(reconnected)
        due.set()
        while await due.wait():
            due.clear()
            try:
                await self.send()
            except (ProactiveError, OSError, nats.errors.Error) as error:
                log.warning("Your own files are not sent yet.", error=type(error).__name__)

    async def send(self) -> None:
        """Only what has changed."""
        bucket = await self._bus.bucket(self._settings.user)
        if (await self._wanted())[0] == stamps_in(await bucket.get(OWN_KEY)):
            return
        async with AsyncFileLock(self._home.folder("run") / "sending.lock"):
            self._exclusions = None  # or we might send again what another has just taken back
            stamps, files, excluded = await self._wanted()
            sent = stamps_in(await bucket.get(OWN_KEY))
            for key in (key for key in PARTS if stamps.get(key) != sent.get(key)):
                value, _ = await asyncio.to_thread(packed, files[key], excluded)
                await (bucket.put(key, value) if value else bucket.delete(key))
                await bucket.delete(report_key(key))
            await bucket.put(OWN_KEY, OwnIndex(stamps=stamps).model_dump_json().encode())

    async def findings(self) -> list[Finding]:
        """For `doctor`: what is not sent, and what the replicas have made of the rest."""
        stamps, files, excluded = await self._wanted()
        bucket, found = await self._bus.bucket(self._settings.user), []
        sent = stamps_in(await bucket.get(OWN_KEY))
        for key, stamp in stamps.items():
            part, (value, faults), report = PARTS[key], packed(files[key], excluded), None
            with contextlib.suppress(ValueError):
                report = OwnReport.model_validate_json(await bucket.get(report_key(key)) or b"")
            if value and sent.get(key) != stamp:
                found.append(Finding(part, "warn", "Yours is not sent yet.", "proactive up"))
            elif value and not (report and report.stamp == stamp):
                found.append(Finding(part, "ok", "Sent. No replica has needed yours yet."))
            elif value and report:
                faults += [f"The replicas refuse this. {reason}" for reason in report.refused]
                found += [] if report.refused else [Finding(part, "ok", "The replicas use yours.")]
            fix = "Mend or remove the file. The replicas go on without it."
            found += [Finding(part, "warn", fault, fix) for fault in faults]
        return found

    async def _wanted(self) -> tuple[dict[str, str], dict[str, list[OwnFile]], Excluded]:
        found = own_files(self._settings, self._home)
        exclusions = await self._excluded() if found else []
        files = {key: [file for file in found if file.key == key] for key in PARTS}
        stamps = {key: _stamp(own, exclusions) for key, own in files.items() if own}
        return stamps, files, Excluded(exclusions)

    async def _excluded(self) -> list[str]:
        if not (self._exclusions and self._exclusions[0] == self._controls):
            heard, steering = self._controls, Steering()
            async for _, control in stored_on(self._bus, Control.KIND, self._settings.user):
                if control:
                    steering.apply(control)
            self._exclusions = heard, [*self._settings.privacy.exclude, *steering.excluded]
        return self._exclusions[1]


def _stamp(files: Sequence[OwnFile], exclusions: Sequence[str]) -> str:
    """The files' own stamps are in it, so the operator cannot try guesses at the exclusions."""
    return derive_id(*((file.stamp, file.mark.exists()) for file in files), *exclusions)
