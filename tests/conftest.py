"""Fixtures for every test. Each test has its own home, and reaches no server but its own.

Decisions are tested as plain functions, and delivery on a real nats-server. Fakes are in
`tests/fakes`, and speak the documented protocol. A test whose system program is missing skips with
a reason (`needs`); under `.ci/run` a skip fails. Tests on the public data look in `BENCHMARK_DATA`,
by default `../shared/data`, which `proactive gym data` can fill.

For Windows, mark a test `posix` if it needs file modes, links, named pipes or signals, and name the
encoding of every text file.
"""

import os
import sys
from pathlib import Path

import pytest
import structlog
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from proactive_runtime.home import Home

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")

pytest_plugins = [
    "tests.harness.bus",
    "tests.harness.stack",
    "tests.harness.needs",
    "tests.harness.windows",
]


def pytest_collection_modifyitems(items):
    """Those that ask for more time go first, so that no worker ends the run alone with one."""

    def seconds(item):
        asked = item.get_closest_marker("timeout")
        return asked.args[0] if asked else 0

    items.sort(key=seconds, reverse=True)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    for name in list(os.environ):
        if name.startswith("PROACTIVE_") and name != "PROACTIVE_CACHE":
            monkeypatch.delenv(name)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={folder}/no-bus")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/no-sound")
    monkeypatch.setenv("PROACTIVE_HOME", str(folder))
    monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", "none")
    monkeypatch.setenv("PROACTIVE_ACTIVITYWATCH__URL", "none")
    monkeypatch.setenv("PROACTIVE_TOOLS__ONLINE", "false")
    monkeypatch.setenv("PROACTIVE_TIMEZONE", "UTC")
    if sys.platform != "linux":  # where no variable keeps a test off the real desktop
        monkeypatch.setenv("PROACTIVE_NOTIFIER__TRAY", "false")
    return Home.at(folder)


@pytest.fixture(autouse=True)
def unknown_models():
    """What a process learns of an endpoint would outlive a test, and ports are used again."""
    for name, table in ("exchange", "DIALECTS"), ("hosting", "_REMOTE_HOSTS"), ("keys", "READINGS"):
        getattr(sys.modules.get(f"proactive_toolkit.model.{name}"), table, {}).clear()


@pytest.fixture(autouse=True)
def default_logging():
    """A command run in this process sets a log level, which would hide the next test's logs."""
    structlog.reset_defaults()
