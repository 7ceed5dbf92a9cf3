import asyncio
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from proactive_cli.commands import tools
from proactive_executor.preparing import service as preparing
from proactive_executor.service import serve
from proactive_runtime.bus.streams import bucket_stream_name
from proactive_schemas import PREPARING_KEY, Activity, Lease, Proposal, Tick
from tests.harness.bus import eventually

ONLY_WHEN_USED = {
    *("openai", "mcp", "httpx2", "trafilatura", "lxml", "icalendar", "jsonschema", "numpy"),
    *("yaml", "markdown_it", "playwright", "pyexpat"),
    "proactive_executor.fixing.cause.finding",
    "proactive_executor.fixing.cheap.candidates",
}
STARTING = """
import sys, proactive_executor.service
from proactive_executor.toolbox import Toolbox
from proactive_runtime.settings import Settings
Toolbox(Settings())
print(*sys.modules)
"""


def test_starting_imports_nothing_that_only_work_needs(home):
    started = subprocess.run([sys.executable, "-c", STARTING], capture_output=True, text=True)
    loaded = set(started.stdout.split())
    assert "proactive_executor.tools.fixing" in loaded, started.stderr
    assert not loaded & ONLY_WHEN_USED


async def test_ticks_and_activities_write_no_key(bus, seen, run_service):
    await run_service(serve)
    await seen.settle("executor")
    before = (await bus.js.stream_info(bucket_stream_name("me"))).state.last_seq
    for message in (Tick(), Activity(source="web", text="Read the news"), Tick()):
        await bus.publish(message)
    await seen.settle("executor")
    assert (await bus.js.stream_info(bucket_stream_name("me"))).state.last_seq == before


async def test_a_tick_renews_a_lease_that_ran_out_while_the_laptop_slept(
    bus, run_service, monkeypatch
):
    await run_service(serve)
    woken_at, bucket = datetime.now(UTC) + timedelta(hours=8), await bus.bucket("me")

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return woken_at

    async def is_renewed():
        return Lease.model_validate_json(await bucket.get(PREPARING_KEY)).until > woken_at

    monkeypatch.setattr(preparing, "datetime", Later)
    await bus.publish(Tick())
    await eventually(is_renewed)


async def test_a_timer_that_a_command_sets_wakes_the_executor(bus, seen, run_service, monkeypatch):
    monkeypatch.setattr("proactive_runtime.logs.configure_logs", lambda *_: None)
    monkeypatch.setenv("PROACTIVE_NATS__URL", bus.url)
    await run_service(serve)
    await asyncio.sleep(0.1)  # it has looked at the folder, and found nothing
    await tools._call("set_timer", ("duration=1 second",), yes=True)
    await seen.wait(Proposal, proposer="reminder")
