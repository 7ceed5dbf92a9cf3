"""Sites that others wrote: Django's admin, and MiniWoB++."""

import asyncio
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from proactive_agent.service import serve as agent
from proactive_executor.service import serve as executor
from proactive_gym.bench.practice.run import run
from proactive_gym.practice.plan import Plan
from proactive_runtime.process.ports import free_port
from proactive_runtime.settings.practice import PracticeSettings
from proactive_schemas import Activity, Confirm, Control, Proposal, Result
from tests.executor.person import accept, answer
from tests.harness.bus import eventually

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("chromium"), pytest.mark.timeout(900)]


@pytest.fixture
async def admin(tmp_path):
    """Its address, and a function that reads its groups from its database."""
    pytest.importorskip("django")
    database, port = tmp_path / "admin.db", free_port(0)
    script = Path(__file__).with_name("django_admin.py")

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def groups():
        with closing(sqlite3.connect(database)) as data:
            return {name for (name,) in data.execute("SELECT name FROM auth_group")}

    command = [sys.executable, script, database, str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            await eventually(listening, "Django", 120)
            yield f"http://127.0.0.1:{port}/admin/", groups
        finally:
            server.terminate()


async def test_what_was_practised_completes_an_accepted_offer(admin, cli, bus, seen, run_service):
    url, groups = admin
    size = "--rounds", 1, "--explorations", 32, "--tasks", 1, "--no-screenshots"
    await asyncio.to_thread(cli, "gym", "practice", url, *size, timeout=800)
    before = groups()
    await run_service(executor)
    await run_service(agent)

    await bus.publish(Activity(source="web", text="Opened the admin", title="Admin", url=url))
    await bus.publish(Control(action="now", value='Add a group named "Night editors"'))
    offer = (await seen.wait(Proposal, proposer="skill:practised_site")).offers[0]
    assert "practice tasks" in offer.body
    await accept(bus, offer)
    confirm = await seen.wait(Confirm)
    assert groups() == before, "nothing is done before consent"
    await answer(bus, confirm)
    result = await seen.wait(Result)
    assert result.ok, result.text
    assert groups() - before == {"Night editors"}


async def test_the_benchmark_shows_a_gain_on_a_page_that_word_matching_fails(tmp_path):
    plan = Plan(rounds=1, explorations=40, tasks=1, seed=1, screenshots=False)
    pages = {"practised": ["enter-password"], "held_out": ["enter-text"]}
    figures = (await run(plan, 3, PracticeSettings(), tmp_path, print, **pages)).metrics
    assert (figures["success_before"], figures["success_after"]) == (0, 1)
    assert figures["evaluator_agreement"] >= 0.85
    assert figures["true_successes"] + figures["true_failures"] == 9
