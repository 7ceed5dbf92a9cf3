import subprocess
from importlib import import_module

import pytest

from proactive_runtime.bus import nats_server
from proactive_runtime.process.ports import is_listening
from tests.fakes.model import FakeModel
from tests.harness.activitywatch import activitywatch  # noqa: F401
from tests.harness.bus import eventually
from tests.privacy.person import SERVICES, model_reply


@pytest.fixture
async def nats_url(nats_program, home):
    """The bus keeps its files in the home, where the tests search them."""
    command, address = nats_server.prepare(home)
    with subprocess.Popen(command) as server:
        try:
            await eventually(lambda: is_listening(address.port), "nats-server")
            yield nats_server.url_of(address)
        finally:
            server.kill()


@pytest.fixture
def model():
    with FakeModel(default=model_reply) as model:
        yield model


@pytest.fixture
async def start(run_service, model, seen):
    """Starts the four services that consume, in this process. Returns what stops them."""

    async def start():
        served = (import_module(f"proactive_{name}.service").serve for name in SERVICES)
        tasks = [await run_service(serve, model={"base_url": model.url}) for serve in served]

        async def stop():
            await seen.settle(*SERVICES)
            for task in tasks:
                await run_service.stop(task)

        return stop

    return start
