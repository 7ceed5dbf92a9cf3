import subprocess

import pytest

from proactive_runtime import nats_server
from proactive_runtime.ports import is_listening
from tests.harness.activitywatch import activitywatch  # noqa: F401
from tests.harness.bus import eventually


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
