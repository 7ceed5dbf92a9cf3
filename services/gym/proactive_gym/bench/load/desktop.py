"""The programs that a desktop has beside Proactive. They are our own, and are not counted."""

import asyncio
import contextlib
import shutil
import socket
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import httpx2

from proactive_gym.bench.load.rig import Rig


@dataclass
class Desktop:
    title: str = "notes.md - Visual Studio Code"
    """Of the window in front."""


@contextlib.asynccontextmanager
async def activitywatch(rig: Rig) -> AsyncIterator[Desktop | None]:
    """None if aw-server is not installed."""
    beside_us = Path(sys.executable).parent
    if not (program := shutil.which("aw-server") or shutil.which("aw-server", path=beside_us)):
        yield None
        return
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = rig.environ["PROACTIVE_ACTIVITYWATCH__URL"] = f"http://127.0.0.1:{port}"
    async with _running(rig, program, "--host", "127.0.0.1", "--port", str(port)):
        watchers = asyncio.create_task(_beat(url, desktop := Desktop()))
        try:
            yield desktop
        finally:
            watchers.cancel()


@contextlib.asynccontextmanager
async def session_bus(rig: Rig) -> AsyncIterator[bool]:
    """Toasts are on, but reach no screen. False where there is no dbus-daemon to ensure that."""
    if sys.platform != "linux" or not (program := shutil.which("dbus-daemon")):
        yield False
        return
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "PROACTIVE_NOTIFIER__TOASTS"):
        rig.environ.pop(name, None)
    address = rig.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={rig.home.folder('run')}/dbus"
    async with _running(rig, program, "--session", "--nofork", f"--address={address}"):
        yield True


@contextlib.asynccontextmanager
async def _running(rig: Rig, *command: str) -> AsyncIterator[None]:
    folder = str(rig.home.folder("desktop"))
    kinds = ("DATA_HOME", "CONFIG_HOME", "CACHE_HOME", "STATE_HOME", "RUNTIME_DIR")
    process = await asyncio.create_subprocess_exec(
        *command,
        env=rig.environ | {f"XDG_{kind}": folder for kind in kinds} | {"HOME": folder},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _beat(url: str, desktop: Desktop) -> None:
    """What the watchers send while a person is at their desk."""
    host = socket.gethostname()
    async with httpx2.AsyncClient(base_url=f"{url}/api/0/buckets/", trust_env=False) as client:
        while True:
            watchers = {
                "window": ("currentwindow", {"app": "Code", "title": desktop.title}),
                "afk": ("afkstatus", {"status": "not-afk"}),
            }
            for name, (kind, data) in watchers.items():
                bucket = f"aw-watcher-{name}_{host}"
                about = {"client": f"aw-watcher-{name}", "type": kind, "hostname": host}
                beat = {"timestamp": datetime.now(UTC).isoformat(), "duration": 0, "data": data}
                with contextlib.suppress(httpx2.TransportError):  # it may still be starting
                    await client.post(bucket, json=about)
                    await client.post(f"{bucket}/heartbeat?pulsetime=30", json=beat)
            await asyncio.sleep(2)
