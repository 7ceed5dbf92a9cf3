from datetime import UTC, datetime

import pytest

from proactive_executor.answer import framed, work_of
from proactive_executor.job import job_key
from proactive_executor.tool import Context
from proactive_executor.toolbox import Toolbox
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LED_STEPS
from tests.executor.leaders import Echo, Scripted, run
from tests.executor.person import offer

LEAD = ("lead", {})


async def text_of(job, home):
    settings = Settings(model={"base_url": "none"})
    context = Context(settings, home, datetime.now(UTC), earlier=job.outputs(len(job.plan)))
    return framed(job, await work_of(job, context), context)


async def test_led_steps_run_before_their_leader_and_only_its_conclusion_is_shown(home):
    echo, change, other = Echo(inner=True), Echo("change", "change"), Echo("other")
    leader = Scripted(("echo", "$RESULT(other.text)"), ("echo", "fail"), ("other", "no"))
    plan = offer(("other", {"text": "one"}), LEAD, ("change", {"text": "$RESULT(other.text)"}))
    done = await run(plan, home, echo, change, other, leader)
    assert done.statuses == ["done", "done", "failed", "failed", "done", "done"]
    assert (echo.ran, other.ran) == (["$RESULT(other.text)"], ["one"])
    assert done.job.ok
    assert await text_of(done.job, home) == "done failed failed\n\nchange said other said one"
    assert echo.released == [job_key(plan.id)]
    assert (1, "echo", "running") in [(s.step, s.tool, s.status) for s in done.told]


async def test_a_declined_change_is_told_to_the_leader(home):
    change = Echo("change", "change")
    done = await run(offer(LEAD), home, change, Scripted(("change", "x")), grant=False)
    assert (done.asked, change.ran, done.job.ok) == ([("change", {"text": "x"})], [], True)
    assert await text_of(done.job, home) == "declined"


async def test_a_leader_that_never_ends_is_cut_off(home):
    echo = Echo()
    done = await run(offer(LEAD), home, echo, Scripted(*[("echo", "again")] * 100))
    assert (len(echo.ran), done.job.ok) == (MAX_LED_STEPS, True)


async def test_an_inner_tool_is_in_no_list_and_no_plan(home):
    echo, toolbox = Echo(inner=True), Toolbox(Settings(model={"base_url": "none"}), home)
    toolbox.add(echo)
    assert "echo" not in [tool.name for tool in (await toolbox.listing()).tools]
    assert (await run(offer(("echo", {})), home, echo)).statuses == ["failed"]


@pytest.mark.parametrize(("text", "grant"), [("x", False), ("fail", True)])
async def test_what_builds_on_a_change_that_was_not_made_ends_quietly(home, text, grant):
    plan, echo = offer(("change", {"text": text}), LEAD, ("change", {})), Echo()
    done = await run(
        plan, home, echo, Echo("change", "change"), Scripted(("echo", "")), grant=grant
    )
    assert (done.statuses[1:], len(done.asked), echo.ran) == (["skipped"] * 2, 1, [])
    assert "skipped" not in await text_of(done.job, home)


async def test_a_step_with_nothing_to_do_is_no_failure(home):
    plan = offer(("echo", {"text": "a"}), ("change", {"text": "nothing"}))
    done = await run(plan, home, Echo(), Echo("change", "change"))
    assert (done.asked, done.job.ok, await text_of(done.job, home)) == ([], True, "echo said a")


@pytest.mark.parametrize("kind", [{"effect": "network"}, {"foreign": True}])
async def test_once_anything_was_read_what_leaves_needs_consent(home, kind):
    send, leader = Echo("send", **kind), Scripted(("send", "first"), ("send", "second"))
    done = await run(offer(LEAD), home, send, leader, grant=False)
    assert (send.ran, done.asked) == (["first"], [("send", {"text": "second"})])

    private = offer(LEAD).model_copy(update={"holds_content": True})
    assert len((await run(private, home, send, leader, grant=False)).asked) == 2
