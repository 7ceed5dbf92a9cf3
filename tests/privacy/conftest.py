from importlib import import_module

import pytest

from tests.fakes.model import FakeModel
from tests.harness.activitywatch import activitywatch  # noqa: F401
from tests.privacy.person import SERVICES, model_reply


@pytest.fixture
def bus_home(home):
    """The bus keeps its files in the home, where the tests search them."""
    return home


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
