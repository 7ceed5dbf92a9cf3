import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from markdown_it import MarkdownIt

from proactive_executor import toolbox
from proactive_executor.preparing.offers import prepared
from proactive_executor.service import serve
from proactive_executor.tool import Arguments, Finding, NothingFound, Output, Tool
from proactive_memory import service as memory
from proactive_schemas import (
    PREPARING_KEY,
    Control,
    Decision,
    Lead,
    Lease,
    Proposal,
    Result,
    Source,
)
from tests.executor.person import accept, listed, offer


class Words(Arguments):
    words: str = ""


class Look(Tool):
    name, effect, description, arguments, prepares = "look", "local", "Looks.", Words, True

    def discloses(self, settings):
        return "Looks."

    async def run(self, args, context):
        self.asked.append(args.words)
        if args.words == "slow":
            await asyncio.Event().wait()
        if not args.words:
            raise NothingFound("Nothing answers that.")
        finding = Finding(preview=args.words, sources=[Source(id="page")], strength=0.9)
        return Output(text=f"All about {args.words}", finding=finding)


@pytest.fixture
def look(monkeypatch):
    """With two tools like it that may not prepare: one does not say so, and one is outside."""
    tools = [Look(), Look(), Look()]
    tools[1].name, tools[1].prepares = "undeclared", False
    tools[2].name, tools[2].effect = "outside", "network"
    monkeypatch.setattr(Look, "asked", [], raising=False)
    built_in = toolbox.instances
    monkeypatch.setattr(
        toolbox,
        "instances",
        lambda registered: [*built_in(registered), *(tools.pop() for _ in list(tools))],
    )
    return Look


def lead(*plans, **fields):
    return Lead(offers=[offer(*plan) for plan in plans], **fields)


async def test_the_first_finding_becomes_a_proposal(bus, seen, run_service, home, look):
    await run_service(serve)
    sent = lead([("look", {})], [("look", {"words": "tides"})], [("look", {"words": "more"})])
    await bus.publish(sent)
    proposal = await seen.wait(Proposal)
    [found] = proposal.offers
    assert (proposal.cause, proposal.time, look.asked) == (sent.id, sent.time, ["", "tides"])
    assert (found.preview, found.body, found.strength) == ("tides", "tides", 0.9)
    assert not list(home.data.glob("results/*"))
    await accept(bus, found)
    result = await seen.wait(Result)
    assert (result.text, result.sources[0].id) == ("All about tides", "page")
    assert result.holds_content and look.asked == ["", "tides"]


async def test_every_other_lead_ends_in_a_reason(bus, seen, run_service, look):
    await run_service(serve, preparing={"hourly": 5, "seconds": 0.5})
    old = datetime.now(UTC) - timedelta(hours=1)
    cases = [
        ("stale_lead", lead([("look", {"words": "old"})], time=old)),
        ("nothing_found", lead([("look", {})])),
        ("preparing_failed", lead([("undeclared", {"words": "a"}), ("look", {"words": "b"})])),
        ("preparing_failed", lead([("outside", {"words": "c"})])),
        ("preparing_failed", lead([("save_note", {"text": "d"})])),
        ("preparing_late", lead([("look", {"words": "slow"})])),
        ("preparing_cap", lead([("look", {"words": "e"})])),
    ]
    for code, sent in cases:
        await bus.publish(sent)
        assert (await seen.wait(Decision, cause=sent.id)).code == code
    assert look.asked == ["", "slow"] and not seen.all(Proposal)
    tools = await listed(bus)
    assert [tools[name].prepares for name in ("look", "undeclared", "outside")] == [1, 0, 0]


async def test_what_cannot_run_ahead_waits_in_the_plan(bus, seen, run_service, look):
    await run_service(serve)
    sent = lead([("look", {"words": "tides"}), ("undeclared", {"words": "later"})])
    await bus.publish(sent)
    [found] = (await seen.wait(Proposal)).offers
    assert (found.preview, found.plan, look.asked) == ("tides", sent.offers[0].plan, ["tides"])


async def test_a_finding_that_names_something_excluded_is_not_offered(bus, seen, run_service, look):
    await run_service(serve, privacy={"exclude": ["Falcon"]})
    await bus.publish(Control(action="exclude", value="Heron"))
    for words in ("the falcon branch", "heron.py"):
        await bus.publish(sent := lead([("look", {"words": words})]))
        assert "excluded" in (await seen.wait(Decision, cause=sent.id)).reason


async def test_a_slow_lead_holds_up_no_accepted_work(bus, seen, run_service, look):
    await run_service(serve, preparing={"seconds": 600})
    await bus.publish(lead([("look", {"words": "slow"})]))
    await accept(bus, offer(("save_note", {"text": "Done"})))
    assert (await seen.wait(Result)).ok


@pytest.mark.parametrize("enabled", [True, False])
async def test_the_lease_says_whether_it_prepares(bus, run_service, enabled):
    await run_service(serve, preparing={"enabled": enabled})
    lease = Lease.model_validate_json(await (await bus.bucket("me")).get(PREPARING_KEY))
    assert (lease.until > datetime.now(UTC)) == enabled


@pytest.mark.parametrize(
    "text", ["<b>" * 400, "x" * 590 + "`<img src=a onerror=b>`", "![a](b)" * 99]
)
def test_a_preview_fits_and_loads_nothing(text):
    preview = prepared(offer(("look", {})), [Output(text=text)]).preview
    html = MarkdownIt().render(preview)
    assert 300 < len(preview) <= 600 and "<img" not in html and "<b>" not in html


async def test_what_a_source_would_give_is_said_once(bus, seen, run_service):
    await run_service(serve)
    await run_service(memory.serve)
    for source in ("pages", "pages", "output"):
        await bus.publish(last := lead([("explain_source", {"source": source})]))
    await seen.wait(Proposal, cause=last.id)
    assert len(seen.all(Proposal)) == 2 and "said once" in seen.all(Decision)[0].reason
