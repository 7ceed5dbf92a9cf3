"""Three real nodes and real replicas, some of which are killed while people keep sending."""

import asyncio
import contextlib
import itertools

import pytest

from proactive_runtime.consumer import consume
from proactive_runtime.process import presence
from proactive_schemas import Activity, Decision, Offer, Proposal, Verdict
from tests.harness.bus import eventually
from tests.people.shared import Count, count, said

pytestmark = pytest.mark.slow
NAMES = ("ana", "ben", "cho")


async def keep_sending(bus, name, acknowledged):
    for number in itertools.count():
        offer = Offer(title=f"Explain error {number}")
        is_offer = number % 3 == 2
        message = Proposal(user=name, offers=[offer]) if is_offer else said(name, f"Step {number}")
        await bus.publish(message)
        acknowledged.append(message)
        await asyncio.sleep(0.05)


async def groups(bus, name):
    """The nodes of each of a person's streams and consumers."""
    listed = (await bus.api("STREAM.LIST"))["streams"]
    listed += (await bus.api(f"CONSUMER.LIST.proactive_{name}"))["consumers"]
    return {found.get("name") or found["config"]["name"]: found["cluster"] for found in listed}


async def test_killing_a_leader_and_a_replica_loses_nothing_acknowledged(cluster, home):
    replicas = {
        service: [
            cluster.process("run", service, "--config", cluster.file("replica")) for _ in range(2)
        ]
        for service in ("agent", "reward")
    }
    # Its answers are numbered from its state, so a lost or repeated write would show.
    await cluster.replica(lambda bus: consume(bus, "counter", Count, count, kinds=[Activity]))
    buses = {}
    for name in NAMES:
        await cluster.enrol(name)
        buses[name] = await cluster.connect(name, patient=True)
    await eventually(lambda: [p["state"] for p in presence.present(home)] == ["running"] * 4)
    ana, sent = buses["ana"], {name: [] for name in NAMES}

    async def all_send(more):
        wanted = {name: len(sent[name]) + more for name in NAMES}
        await eventually(lambda: all(len(sent[n]) >= wanted[n] for n in NAMES), "publishing", 120)

    senders = [asyncio.create_task(keep_sending(buses[n], n, sent[n])) for n in NAMES]
    try:
        await all_send(30)
        held = await groups(ana, "ana")
        assert {"KV_proactive_ana", "proactive_ana", "agent", "reward"} <= set(held)
        assert all(len(group["replicas"]) == 2 for group in held.values())
        leader = held["proactive_ana"]["leader"]
        for process in (cluster.nodes[leader], replicas["agent"][0], replicas["reward"][0]):
            process.kill()
        await all_send(30)
    finally:
        for sender in senders:
            sender.cancel()
        for sender in senders:
            with contextlib.suppress(asyncio.CancelledError):
                await sender

    for name, bus in buses.items():
        last = {
            kind: [m for m in sent[name] if type(m) is kind][-1] for kind in (Activity, Proposal)
        }
        wanted = {
            ("agent", last[Activity].id),
            ("counter", last[Activity].id),
            ("reward", last[Proposal].id),
        }
        history = []
        async with asyncio.timeout(120):
            async for _, message in bus.follow(name, from_start=True):
                history.append(message)
                wanted.discard((author(message), message.cause))
                if not wanted:
                    break
        check(sent[name], history)
    assert (await ana.api("STREAM.INFO.proactive_ana"))["cluster"]["leader"] != leader
    assert replicas["agent"][1].poll() is None and replicas["reward"][1].poll() is None


def author(message):
    if isinstance(message, Decision):
        return message.service
    return "reward" if isinstance(message, Verdict) else None


def check(sent, history):
    acknowledged = {message.id for message in sent}
    assert [message for message in history if message.id in acknowledged] == sent
    for service, kind in (("agent", Activity), ("counter", Activity), ("reward", Proposal)):
        answered = [m.cause for m in history if author(m) == service and m.cause in acknowledged]
        assert answered == [m.id for m in sent if isinstance(m, kind)], service
    numbers = [int(m.reason.partition(":")[0]) for m in history if author(m) == "counter"]
    assert numbers == list(range(1, len(numbers) + 1))
