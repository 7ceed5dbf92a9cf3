import asyncio
import contextlib
import subprocess

import pytest

from proactive_runtime.settings import Settings, load_settings
from proactive_sensor.senses import folder, roster
from tests.harness.activitywatch import activitywatch

__all__ = ["activitywatch"]


@pytest.fixture
def sensing(bus, home, monkeypatch):
    """`async with sensing(shell={}) as settings:` runs those senses, turned on."""
    monkeypatch.setattr(folder, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr("psutil.sensors_battery", lambda: None)
    monkeypatch.setattr(roster, "FIRST_WAIT", 0.05)

    @contextlib.asynccontextmanager
    async def run(*, other=None, **senses):
        turned_on = {name: {"enabled": True, **fields} for name, fields in senses.items()}
        base = load_settings(home).model_dump(exclude_unset=True)
        settings = Settings.model_validate({**base, **(other or {}), "senses": turned_on})
        task = asyncio.create_task(roster.run_senses(bus, settings, home))
        try:
            yield settings
        finally:
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task

    return run


@pytest.fixture
def film(needs, tmp_path):
    """`film("clip.mp4", red=2, blue=1)`: so many seconds of each colour, with noise."""

    def make(name, **seconds):
        shots = [f"color={colour}:s=160x120:r=4:d={n}[{colour}];" for colour, n in seconds.items()]
        joined = "".join(f"[{colour}]" for colour in seconds) + f"concat=n={len(seconds)}"
        graph = f"{''.join(shots)}{joined},noise=alls=20:allf=t"
        command = [needs("ffmpeg"), "-v", "error", "-filter_complex", graph, tmp_path / name]
        subprocess.run(command, check=True)
        return tmp_path / name

    return make
