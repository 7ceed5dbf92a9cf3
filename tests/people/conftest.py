import pytest

from tests.people.shared import SharedBus


@pytest.fixture
async def shared(nats_program, tmp_path):
    async with SharedBus(tmp_path / "bus", nats_program) as bus:
        await bus.start(1)
        yield bus


@pytest.fixture
async def cluster(nats_program, tmp_path):
    async with SharedBus(tmp_path / "bus", nats_program) as bus:
        await bus.start(3)
        yield bus
