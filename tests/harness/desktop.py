"""A real desktop for toasts: Xvfb, a private D-Bus and dunst."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

PROGRAMS = ("Xvfb", "dbus-daemon", "dbus-monitor", "dbus-send", "dunst", "dunstctl")

# No service folders, so that the bus starts nothing by itself.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""

DUNST_CONFIG = """[global]
dmenu = {folder}/choose
markup = full
stack_duplicates = false
show_indicators = false
font = Inter 11
width = 440
origin = top-right
offset = 20x20
padding = 16
horizontal_padding = 16
corner_radius = 12
frame_width = 1
frame_color = "#44474f"
max_icon_size = 44
[urgency_normal]
background = "#202228"
foreground = "#f0f0f2"
[record]
summary = "*"
script = {folder}/record
"""


@dataclass(frozen=True)
class Toast:
    title: str
    body: str


class Desktop:
    """`env` puts a process on this desktop. Every action applies to the toast on top."""

    def __init__(self, folder: Path, env: dict[str, str]):
        self.folder = folder
        self.env = env
        self._dunst = None

    def start_daemon(self):
        self._dunst = subprocess.Popen(
            ["dunst", "-config", self.folder / "dunstrc"],
            env=os.environ | self.env,
            stderr=subprocess.DEVNULL,
        )
        _wait(lambda: self._run("dunstctl", "count", check=False).returncode == 0, "dunst")

    def stop_daemon(self):
        if self._dunst:
            _stop(self._dunst)

    def toasts(self) -> list[Toast]:
        """Every toast that has appeared, oldest first."""
        fields = (self.folder / "toasts").read_text().split("\0")[:-1]
        return [Toast(*pair) for pair in zip(fields[::2], fields[1::2], strict=False)]

    def showing(self) -> int:
        return int(self._run("dunstctl", "count", "displayed").stdout)

    def wait_for(self, title: str = "", seconds: float = 60) -> Toast:
        """The latest toast whose title contains the text. Blocks, so a test whose service runs in
        its own event loop calls it, like the other waits, through `asyncio.to_thread`."""
        found = _wait(
            lambda: [toast for toast in self.toasts() if title in toast.title],
            f"a toast with {title!r} in its title",
            seconds,
        )
        return found[-1]

    def wait_until_clear(self):
        _wait(lambda: self.showing() == 0, "the toasts to go")

    def press(self, button: str):
        (self.folder / "choice").write_text(f"#{button} (")
        self._act("context")

    def clipboard(self) -> str:
        return self._run("xclip", "-o", "-selection", "clipboard", check=False).stdout.decode()

    def click(self):
        self._act("action", "0")

    def close(self):
        self._run("dunstctl", "close")

    def _act(self, *arguments):
        """Like a mouse click, close the toast once dunst has reported the action."""
        command, env = ["dbus-monitor", "member=ActionInvoked"], os.environ | self.env
        log = self.folder / "actions"
        with log.open("w") as output, ExitStack() as stack:
            stack.callback(_stop, subprocess.Popen(command, env=env, stdout=output))
            _wait(lambda: "NameLost" in log.read_text(), "dbus-monitor")
            self._run("dunstctl", *arguments)
            _wait(lambda: "ActionInvoked" in log.read_text(), "the toast's action")
        self.close()

    def _run(self, *command, check=True):
        env = os.environ | self.env
        return subprocess.run(command, env=env, check=check, capture_output=True, timeout=30)


@contextmanager
def running_desktop(folder: Path):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "toasts").touch()
    (folder / "bus.xml").write_text(BUS_CONFIG)
    (folder / "dunstrc").write_text(DUNST_CONFIG.format(folder=folder))
    _script(folder / "record", f"printf '%s\\0%s\\0' \"$2\" \"$3\" >> '{folder}/toasts'")
    _script(folder / "choose", f"grep -m1 -F -f '{folder}/choice'")
    with ExitStack() as stack:
        display = _serve(stack, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24")
        address = _serve(
            stack, "dbus-daemon", f"--config-file={folder}/bus.xml", "--nofork", "--print-address"
        )
        env = {"DISPLAY": f":{display}", "DBUS_SESSION_BUS_ADDRESS": address, "WAYLAND_DISPLAY": ""}
        screen = Desktop(folder, env)
        stack.callback(screen.stop_daemon)
        screen.start_daemon()
        yield screen


@pytest.fixture
def desktop(tmp_path):
    """Pass `**desktop.env` to `stack`, or set it in the environment for `run_service`."""
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")
    with running_desktop(tmp_path / "desktop") as screen:
        yield screen


@pytest.fixture
def display(monkeypatch):
    """A screen for a window, and nothing else."""
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    with ExitStack() as stack:
        number = _serve(stack, "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24")
        monkeypatch.setenv("DISPLAY", f":{number}")
        yield


def _script(path: Path, line: str):
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o700)


def _serve(stack: ExitStack, *command: str) -> str:
    """Start a server, and return the address that it prints when it is ready."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    stack.enter_context(process)
    stack.callback(_stop, process)
    address = process.stdout.readline().decode().strip()
    assert address, f"{command[0]} did not start"
    return address


def _stop(process: subprocess.Popen):
    process.terminate()
    process.wait(30)


def _wait(condition, what: str, seconds: float = 60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return value
