"""Against a real mpv, on a D-Bus of its own."""

import asyncio
import subprocess
import wave
from contextlib import contextmanager
from pathlib import Path

import pytest

from proactive_executor.tool import ToolError
from tests.everyday.calling import BY_NAME
from tests.harness.desktop import BUS_CONFIG

PLUGIN = Path("/usr/lib/mpv-mpris/mpris.so")


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def session(needs, tmp_path, monkeypatch):
    (config := tmp_path / "bus.xml").write_text(BUS_CONFIG)
    with running(needs("dbus-daemon"), f"--config-file={config}", "--print-address") as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().decode().strip())
        yield


async def test_a_paused_player_starts(call, session, needs, tmp_path):
    if not PLUGIN.exists():
        pytest.skip("needs the package mpv-mpris")
    with wave.open(str(tmp_path / "hush.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000 * 60))
    options = ["--no-config", "--ao=null", "--vo=null", "--pause", f"--script={PLUGIN}"]
    loaded = ["--quiet", "--term-playing-msg=loaded", str(tmp_path / "hush.wav")]
    with running(needs("mpv"), *options, *loaded) as player:
        assert b"loaded\n" in iter(player.stdout.readline, b"")
        while await BY_NAME["play_music"].missing(call.settings):
            assert player.poll() is None
            await asyncio.sleep(0.05)
        assert (await call("play_music")).text == "mpv is playing hush.wav."


async def test_with_no_player_it_says_to_start_one(call, session):
    with pytest.raises(ToolError, match="Start a music player"):
        await call("play_music")


async def test_with_no_desktop_it_says_so(call):
    with pytest.raises(ToolError, match="Linux desktop session"):
        await call("play_music")
