import socket
import subprocess
import sys
from pathlib import Path

import pytest

from proactive_executor.service import serve
from proactive_executor.tool import OutcomeUnknown, ToolError
from proactive_runtime.process.ports import is_listening
from proactive_schemas import Confirm, Result
from tests.executor.person import accept, answer, listed, offer
from tests.harness.bus import eventually

SERVER = str(Path(__file__).with_name("mcp_server.py"))


@pytest.fixture
def orders(tmp_path):
    return tmp_path / "orders"


@pytest.fixture
async def http_server(orders):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, SERVER, orders, str(port)]) as process:
        try:
            await eventually(lambda: is_listening(port), "the MCP server")
            yield {"url": f"http://127.0.0.1:{port}/mcp", "effects": {"weigh": "local"}}
        finally:
            process.kill()


async def test_mcp_tools_join_under_the_same_consent(bus, seen, run_service, http_server, orders):
    servers = {"pantry": http_server, "dead": {"command": "no-such-program"}}
    await run_service(serve, executor={"mcp": servers})
    tools = await listed(bus)
    assert (tools["pantry.weigh"].effect, tools["pantry.order"].effect) == ("local", "change")
    assert tools["save_note"].ready
    assert "[executor.mcp.dead]" in tools["dead.*"].fix

    item = {"item": "$RESULT(pantry.weigh.result) g of rye"}
    await accept(bus, offer(("pantry.weigh", {"loaves": 3}), ("pantry.order", item)))
    confirm = await seen.wait(Confirm)
    assert confirm.args == {"item": "1500 g of rye"}
    assert not orders.exists()
    await answer(bus, confirm)
    assert "Ordered 1500 g of rye." in (await seen.wait(Result, ok=True)).text
    assert orders.read_text() == "1500 g of rye\n"

    await accept(bus, offer(("pantry.weigh", {"loaves": "many"})))
    assert "is not of type 'integer'" in (await seen.wait(Result, ok=False)).text


async def test_a_stdio_server_that_dies_in_a_change_leaves_the_outcome_unknown(call, orders):
    executor = {"mcp": {"pantry": {"command": sys.executable, "args": [SERVER, str(orders)]}}}
    with pytest.raises(OutcomeUnknown):
        await call("pantry.order", item="crash", executor=executor)
    assert orders.read_text() == "crash\n"


async def test_a_stdio_server_answers(call, orders):
    executor = {"mcp": {"pantry": {"command": sys.executable, "args": [SERVER, str(orders)]}}}
    assert (await call("pantry.weigh", loaves=2, executor=executor)).fields == {"result": 1000}


async def test_an_address_that_is_no_mcp_server_is_explained(call, site):
    with pytest.raises(ToolError, match=r"Check \[executor\.mcp\.web\]"):
        await call("web.any", executor={"mcp": {"web": {"url": site.add("/mcp", "<html>")}}})
