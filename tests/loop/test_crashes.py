import asyncio
from collections import Counter

import psutil

from proactive_runtime.process.roles import SERVICES
from proactive_schemas import Activity, Dead, Notice, Offer, Proposal, Verdict
from tests.harness.bus import eventually

MATTERS = ["tax return", "flight to Oslo", "SQL index", "birthday cake", "kernel panic", "lease"]


async def test_kill_9_in_mid_stream_loses_and_repeats_nothing(desktop, stack):
    up = await stack(**desktop.env)
    sent = []

    async def stream():
        while True:
            number = len(sent)
            offer = Offer(title=f"Offer {number} on the {MATTERS[number % len(MATTERS)]}")
            # Every tenth is asked for, and so is sure to reach a toast.
            sent.append(Proposal(offers=[offer], requested=number % 10 == 0))
            await up.bus.publish(sent[-1])
            await up.bus.publish(Activity(source="window", text=f"Opened window {number}"))
            await asyncio.sleep(0.1)

    sender = asyncio.create_task(stream())
    for name in (*SERVICES, "bus"):
        await up.seen.wait(Verdict, count=len(sent) + 3)
        await up.kill(name)
    await up.seen.wait(Verdict, count=len(sent) + 3)
    sender.cancel()
    await up.bus.publish(sent[-1])
    await up.ready()
    await up.seen.settle("agent", "reward", "notifier", "executor")

    proposals = [proposal.id for proposal in up.seen.all(Proposal)]
    assert {proposal.id for proposal in sent} <= set(proposals)
    assert Counter(verdict.cause for verdict in up.seen.all(Verdict)) == dict.fromkeys(proposals, 1)
    notices = Counter(notice.offer.id for notice in up.seen.all(Notice))
    assert {p.offers[0].id for p in sent if p.requested} <= set(notices)
    assert set(notices.values()) == {1}
    toasts = Counter(toast.title for toast in desktop.toasts())
    assert set(toasts.values()) == {1}
    assert up.seen.all(Dead) == []


async def test_killing_the_supervisor_leaves_no_orphans(stack, home):
    up = await stack("--without", "agent", "--without", "reward", "--without", "executor")
    await eventually(lambda: "is running" in up.output)
    children = psutil.Process(up.process.pid).children()
    assert len(children) == 4
    up.process.kill()
    await eventually(lambda: not up.running(), "the services to follow")
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
