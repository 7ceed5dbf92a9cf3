"""Ben tries each thing on Ana's data, to no effect, and then on his own, where it works."""

import asyncio
import contextlib
import json

import nats.errors
import pytest
from nats.js.api import AckPolicy, ConsumerConfig

from proactive_runtime.bus import Bus, read
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Dead, Decision, InvalidMessage, derive_id, encode
from tests.harness.bus import eventually
from tests.people.shared import answers, said

NAMES = ("ana", "ben")


@pytest.fixture
async def pair(shared):
    buses = {name: await shared.enrol(name) for name in NAMES}
    for name, bus in buses.items():
        for number in range(3):
            await bus.publish(said(name, f"{name}'s secret {number}"))
        for key in ("first", "second", "third"):
            await (await bus.bucket(name)).put(key, f"{name}'s secret".encode())
    return buses["ana"], buses["ben"]


async def holdings(bus):
    """All that an account holds, as its owner sees it."""
    found = {}
    for stream in (await bus.api("STREAM.LIST"))["streams"] or []:
        name, state = stream["config"]["name"], stream["state"]
        consumers = (await bus.api(f"CONSUMER.LIST.{name}"))["consumers"] or []
        found[name] = (
            stream["config"],
            [state[fact] for fact in ("messages", "bytes", "first_seq", "last_seq")],
            {c["name"]: (c["config"], c["ack_floor"]["stream_seq"]) for c in consumers},
        )
    return found


async def ask(bus, subject, body=b"", headers=None):
    """The reply, or None for a refusal."""
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    with contextlib.suppress(nats.errors.NoRespondersError):
        reply = await bus.nats.request(subject, body, timeout=20, headers=headers)
        return None if reply.data.startswith(b"{") and "error" in json.loads(reply.data) else reply
    return None


def readings(who):
    api, stream = "$JS.API", f"proactive_{who}"
    yield f"{api}.STREAM.INFO.{stream}", b""
    yield f"{api}.STREAM.MSG.GET.{stream}", {"seq": 1}
    yield f"{api}.STREAM.MSG.GET.KV_{stream}", {"last_by_subj": f"$KV.{stream}.first"}
    yield f"{api}.CONSUMER.INFO.{stream}.agent", b""
    for name in (stream, f"KV_{stream}"):
        yield f"{api}.CONSUMER.CREATE.{name}", {"stream_name": name, "config": {}}


def changes(who):
    api, stream = "$JS.API", f"proactive_{who}"
    yield f"proactive.activity.{who}", encode(said(who, "planted"))
    yield f"proactive.control.{who}", {"action": "pause"}
    yield f"$KV.{stream}.state.agent", b"planted"
    yield f"$KV.{stream}.first", b"", {"KV-Operation": "DEL"}
    yield f"$KV.{stream}.second", b"", {"KV-Operation": "PURGE", "Nats-Rollup": "sub"}
    yield f"{api}.STREAM.MSG.DELETE.{stream}", {"seq": 2}
    yield f"{api}.CONSUMER.DELETE.{stream}.reward", b""
    refiltered = ConsumerConfig(
        durable_name="reward", filter_subject=f"proactive.tick.{who}", ack_policy=AckPolicy.EXPLICIT
    )
    request = {"stream_name": stream, "config": refiltered.as_dict()}
    yield f"{api}.CONSUMER.DURABLE.CREATE.{stream}.reward", request
    yield f"{api}.STREAM.UPDATE.{stream}", {"name": stream, "subjects": ["x"], "max_msgs": 1}
    for name in (stream, f"KV_{stream}"):
        yield f"{api}.STREAM.PURGE.{name}", b""
        yield f"{api}.STREAM.DELETE.{name}", b""


async def test_neither_can_read_the_others_messages_or_state(pair):
    for reader, own, other in zip(pair, NAMES, reversed(NAMES), strict=True):
        for theirs, mine in zip(readings(other), readings(own), strict=True):
            assert await ask(reader, *theirs) is None, theirs
            assert await ask(reader, *mine), mine
        assert await reader.people() == [own]


async def test_listening_to_everything_hears_only_ones_own(pair):
    ana, ben = pair
    everything = await ben.nats.subscribe(">")
    await ben.nats.flush()
    await ana.publish(said("ana", "ana's news"))
    await (await ana.bucket("ana")).put("first", b"ana's news")
    for name in NAMES:  # a direct read of a stream that is not there gets no reply at all
        await ben.nats.publish(f"$JS.API.DIRECT.GET.proactive_{name}", b'{"seq": 1}', reply="back")
    await ben.publish(said("ben", "ben's news"))
    heard = b""
    while b"ben's news" not in heard or b"ben's secret" not in heard:
        raw = await everything.next_msg(20)
        heard += raw.subject.encode() + raw.data
    assert b"ana's" not in heard


@pytest.mark.parametrize("names", [NAMES, NAMES[::-1]])
async def test_neither_can_write_refilter_or_delete_the_others(pair, names):
    buses = dict(zip(NAMES, pair, strict=True))
    victim, actor = names
    untouched = await holdings(buses[victim])
    for theirs, mine in zip(changes(victim), changes(actor), strict=True):
        before = await holdings(buses[actor])
        assert await ask(buses[actor], *theirs) is None, theirs
        assert await ask(buses[actor], *mine), mine
        assert await holdings(buses[actor]) != before, mine
        assert await holdings(buses[victim]) == untouched, theirs


async def test_a_duplicate_id_suppresses_only_ones_own_message(pair):
    ana, ben = pair
    for name, bus, kept in (("ana", ana, True), ("ben", ben, False)):
        message = said(name, "to be kept")
        early = {"Nats-Msg-Id": derive_id(message.subject, message.id)}
        await ask(ben, message.subject, b"{}", early)
        await ask(ben, "proactive.tick.ben", b"{}", early)
        await bus.publish(message)
        assert (message in [found async for _, found in bus.history(name)]) == kept


async def test_deliveries_cannot_be_taken_or_acknowledged_by_another(pair):
    ana, ben = pair
    taken = {name: await ben.nats.subscribe(f"deliver.agent.{name}", "agent") for name in NAMES}
    his = await taken["ben"].next_msg(20)
    assert read(his).text == "ben's secret 0"
    assert not await ana.is_served("ana", "agent")

    hers = await (await ana.nats.subscribe("deliver.agent.ana", "agent")).next_msg(20)
    assert await ask(ben, hers.reply, b"+ACK") is None
    assert await ask(ben, hers.reply, b"+TERM") is None
    assert await ask(ben, his.reply, b"+ACK")
    assert read(await taken["ben"].next_msg(20)).text == "ben's secret 1"
    assert (await ana.js.consumer_info("proactive_ana", "agent")).ack_floor.stream_seq == 0
    assert taken["ana"].pending_msgs == 0


async def test_a_replica_cannot_be_made_to_write_for_another(shared, pair):
    ana, ben = pair
    replica = await shared.replica()
    config = (await ben.api("STREAM.INFO.proactive_ben"))["config"]
    await ben.api("STREAM.UPDATE.proactive_ben", **config | {"subjects": ["proactive.>", "x"]})
    await ben.js.publish("proactive.activity.ana", encode(said("ana", "by subject")))
    await ben.js.publish("proactive.activity.ben", encode(said("ana", "by field")))
    await ben.js.publish("x", b"no kind")
    await ben.nats.publish("deliver.agent.ben", b"no delivery")
    forged = "$JS.ACK.proactive_ana.agent.1.9.9.1700000000000000000.0"
    await ben.nats.publish("deliver.agent.ben", encode(said("ana", "by reply")), reply=forged)
    await ben.publish(said("ben", "last"))
    for name, bus in zip(NAMES, pair, strict=True):
        await asyncio.wait_for(bus.drained(name, ["agent"]), 60)

    assert await answers(ana, "ana") == [f"{n + 1}:ana's secret {n}" for n in range(3)]
    assert (await answers(ben, "ben"))[3:] == ["4:by field", "5:last"]
    (dead,) = [found async for _, found in ben.history("ben") if isinstance(found, Dead)]
    assert dead.failed_subject == "proactive.activity.ana"
    assert not replica.done()


async def test_on_a_bus_without_accounts_a_stream_speaks_only_for_its_person(bus):
    await bus.js.add_stream(name="proactive_ben", subjects=["proactive.*.ben", "proactive.*.ana"])
    for name in NAMES:
        await bus.publish(Decision(user=name))
    stray, own = [raw async for raw in bus.tail("ben", 0, 2)]
    assert read(own).user == "ben"
    with pytest.raises(InvalidMessage, match="not at home"):
        read(stray)


async def test_wrecking_ones_own_account_holds_up_nobody_else(shared, pair):
    ana, ben = pair
    await (await ben.bucket("ben")).put("state.agent", b"damaged")
    replica = await shared.replica()
    await eventually(lambda: ben.is_served("ben", "agent"))
    await asyncio.wait_for(ana.drained("ana", ["agent"]), 60)
    await ben.erase("ben")
    await ana.publish(said("ana", "more"))
    await asyncio.wait_for(ana.drained("ana", ["agent"]), 60)
    assert (await answers(ana, "ana"))[-1] == "4:more"

    await ben.enrol("ben")
    await ben.publish(said("ben", "afresh"))
    assert await eventually(lambda: answers(ben, "ben")) == ["1:afresh"]
    assert not replica.done()


async def test_a_person_has_no_way_to_the_roster_or_the_system(shared, pair):
    _, ben = pair
    entry = "$JS.API.STREAM.MSG.GET.roster", {"last_by_subj": "roster.ana"}
    replica = await shared.connect("replica")
    assert await ask(ben, *entry) is None
    assert await ask(replica, *entry)
    assert await ask(ben, "$SYS.REQ.CLAIMS.LIST") is None
    with pytest.raises(ProactiveError, match="will not make a stream for ana"):
        await ben.enrol("ana")
    without = ben.access.model_copy(update={"credentials": None})
    with pytest.raises(ProactiveError, match="refused our credentials"):
        await Bus.connect(ben.url, access=without)
