import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_schemas import KINDS, InvalidMessage, decode, encode

STORED = datetime(2030, 1, 1, tzinfo=UTC)


def read(kind, fields):
    payload = fields if isinstance(fields, bytes) else json.dumps(fields).encode()
    return decode(f"proactive.{kind}.ann", payload, stored_as="stored", stored_at=STORED)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("activity", {"source": "mine", "text": "Did it", "unknown": 1, "id": None}),
        ("tick", b""),
        ("proposal", {"offers": [{"title": "A"}], "context": [{"source": "s", "text": "t"}]}),
        ("verdict", {"show": False}),
        ("notice", {"offer": {"title": "A", "plan": None}}),
        ("feedback", {"offer": {"title": "A"}, "outcome": "never", "user": "somebody-else"}),
        ("result", {"offer_id": "o", "ok": True}),
        ("dead", {"subject": "s", "error": "e", "payload": "p"}),
    ],
)
def test_the_required_fields_are_enough_and_every_reader_fills_in_the_same(kind, fields):
    message = read(kind, fields)
    assert (message.v, message.id, message.user, message.time) == (1, "stored", "ann", STORED)
    assert message == read(kind, fields) == read(kind, encode(message))


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("tick", b"\xff{", "not JSON"),
        ("tick", [], "not a JSON object"),
        ("tick", b"[" * 100_000, "nested"),
        ("tick", b" " * 600_000, "over the limit"),
        ("tick", {"v": 2}, "v: "),
        ("tick", {"time": "2030-01-01T00:00:00"}, "timezone"),
        ("tick", {"time": "9999-12-31T23:59:59Z"}, "between the years"),
        ("verdict", {"show": True}, "needs the offer"),
        ("verdict", b'{"show": false, "p_accept": NaN}', "p_accept"),
        ("proposal", {"offers": [{"title": "A"}] * 6}, "at most 5"),
        ("control", {"action": "exclude"}, "needs 'value'"),
        ("control", {"action": "eagerness", "eagerness": 7}, "eagerness: give 'quiet'[^;]*$"),
        ("gossip", {}, "not a kind"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause(kind, fields, cause):
    with pytest.raises(InvalidMessage, match=cause):
        read(kind, fields)


def test_lone_surrogates_and_nuls_are_replaced():
    assert read("activity", {"source": "s", "text": "a\ud800b\0"}).text == "a\ufffdb\ufffd"


NAMES = st.sampled_from(sorted({name for model in KINDS.values() for name in model.model_fields}))
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(sorted(KINDS)), st.dictionaries(NAMES, VALUES, max_size=4))
def test_any_json_is_refused_or_can_be_sent_on(kind, fields):
    try:
        message = read(kind, fields)
    except InvalidMessage:
        return
    assert read(kind, encode(message)) == message
