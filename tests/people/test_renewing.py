"""Certificates that expire, and their renewal on real nodes."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from proactive_admin.shared_bus import certificates, register
from proactive_admin.shared_bus.checks import check_shared_bus
from proactive_admin.shared_bus.expiry import shown_until
from proactive_admin.shared_bus.nodes import nodes_of, write_certificates
from proactive_runtime.bus import Bus
from proactive_runtime.bus.access import CertificateExpired
from proactive_runtime.errors import ProactiveError
from tests.harness.bus import eventually
from tests.people.shared import SharedBus, said


def authority_for(days, monkeypatch):
    """As 0.1.0 made it, with an end."""
    monkeypatch.setattr(certificates, "NO_END", datetime.now(UTC) + timedelta(days))


def age(shared, days):
    with register.opened(shared.folder) as opened:
        for name, node in nodes_of(opened).items():
            write_certificates(shared.folder / name, node, opened, timedelta(days))


async def restart(shared, name):
    shared.nodes[name].terminate()
    await asyncio.to_thread(shared.nodes[name].wait)
    await shared.start_node(name)


async def texts(bus):
    return [found.text async for _, found in bus.history("ana") if found.KIND == "activity"]


async def warnings(shared, home):
    found = await check_shared_bus(shared.settings("ana"), home)
    return [each.detail for each in found if each.status != "ok" and each.part != "replicas"]


async def test_an_expired_node_and_authority_are_renewed_for_those_enrolled(
    nats_program, tmp_path, home, monkeypatch
):
    async with SharedBus(tmp_path / "bus", nats_program) as shared:
        with monkeypatch.context() as then:
            authority_for(-1, then)
            await shared.start(1)
        await (await shared.enrol("ana")).publish(said("ana", "Before"))
        handed, stored = shared.file("ana").read_text(), shared.folder / "node-1" / "nats.conf"
        config = stored.read_text()

        age(shared, 30)
        await restart(shared, "node-1")
        assert "expires on" in await shared.run("list")
        assert "expires on" in (await warnings(shared, home))[0]

        age(shared, -1)
        await restart(shared, "node-1")
        for attempt in (shared.connect("ana"), shared.run("list")):
            with pytest.raises(CertificateExpired, match="people renew"):
                await attempt

        await shared.run("renew")
        await restart(shared, "node-1")
        assert await texts(await shared.connect("ana")) == ["Before"]
        assert not await warnings(shared, home)
        assert json.loads(await shared.run("list", "--json"))[0]["name"] == "ana"
        assert (shared.file("ana").read_text(), stored.read_text()) == (handed, config)
        await shared.enrol("ben")
        assert shared.settings("ben").nats.authority != shared.settings("ana").nats.authority


async def test_an_old_authority_vouches_for_no_other_key(shared, monkeypatch):
    await shared.enrol("ana")
    authority_for(-1, monkeypatch)
    other = {"authority": certificates.new_authority().certificate}
    access = shared.settings("ana").nats.model_copy(update=other)
    with pytest.raises(ProactiveError, match="is not trusted"):
        await Bus.connect(access.url, access=access)


async def test_only_a_node_that_exists_is_renewed(shared):
    with pytest.raises(ProactiveError, match="There are node-1"):
        await shared.run("renew", "../node-2")


@pytest.mark.slow
async def test_a_cluster_is_renewed_node_by_node_while_people_work(
    nats_program, tmp_path, home, monkeypatch
):
    async with SharedBus(tmp_path / "bus", nats_program) as cluster:
        with monkeypatch.context() as then:
            authority_for(30, then)
            await cluster.start(3)
        await cluster.enrol("ana")
        ana = await cluster.connect("ana", patient=True)

        async def is_whole():
            group = (await ana.api("STREAM.INFO.proactive_ana"))["cluster"]
            return [node.get("current") for node in group.get("replicas", ())] == [True, True]

        for name, port in cluster.ports.items():
            await cluster.run("renew", name, "--days", 200)
            await restart(cluster, name)
            await ana.publish(said("ana", name))
            await eventually(is_whole, f"{name} to catch up")
            left = await shown_until(f"tls://127.0.0.1:{port}") - datetime.now(UTC)
            assert left.days == 199
        assert await texts(ana) == list(cluster.ports)
