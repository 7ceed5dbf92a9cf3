"""The model is asked only where it can add something, and less while nothing comes of it."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest

from proactive_agent.forgetting import expire_learned, forget_learned
from proactive_agent.outcomes import Outcomes
from proactive_agent.skill import Suggestion
from proactive_schemas import Control, Feedback, Offer, Step, ToolInfo, Verdict
from tests.agent.person import Person
from tests.fakes.model import FakeModel

OFFER = {"score": 4, "offers": [{"title": "Explain neap tides", "body": "In short."}]}
WRITE = ToolInfo(name="write", effect="local", ready=True, prepares=True)


@pytest.fixture
def model():
    with FakeModel(default=OFFER) as model:
        yield model


def at_each_search(moment):
    if (deed := moment.just_done) and deed.doing == "search":
        offer = Offer(title="Look", plan=[Step(tool="write")])
        return Suggestion([offer], p_need=0.5, episode=[deed.subject], lead=True)
    return None


async def judge(person, *, show=True):
    last = (person.leads or person.proposals)[-1]
    await person.send(Verdict, time=last.time, show=show, offer=last.offers[0])
    return last.offers[0]


async def minutes_to_next_call(person):
    calls, began = len(person.calls), person.now
    while len(person.calls) == calls:
        await person.edit(f"file{len(person.sent)}.c{len(person.sent)}", seconds=180)
    return (person.calls[-1].time - began).total_seconds() / 60


async def test_a_lead_and_its_first_result_go_before_the_model(model):
    person = Person(model, tools=[WRITE], skills={"look": at_each_search})
    await person.search("why are neap tides low")
    await person.read("Neap tides", "https://sea.example/neap")
    assert person.codes == ["lead", "first_try"] and not model.chats
    person.prepared.tokens[person.leads[0].id] = []
    await person.search("neap tides low cause")
    assert [lead.proposer for lead in person.leads[1:]] == ["skill:look", "model"]


async def test_a_finding_covers_its_subject_until_it_is_refused(model):
    person = Person(model, tools=[WRITE], skills={"look": at_each_search})
    await person.search("why are neap tides low")
    finding = await judge(person)
    await person.search("neap tides low cause")
    assert person.codes[-1] == "same_episode" and not model.chats
    await person.send(Feedback, offer=finding, outcome="rejected")
    await person.search("low neap tides moon")
    assert len(model.chats) == 1


@pytest.mark.parametrize(("status", "code"), [(0, "first_try"), (2, "proposed")])
async def test_a_command_that_worked_is_no_moment(model, status, code):
    person = Person(model, skills={})
    await person.do("Ran `make`", source="shell", title="make", details={"status": status})
    assert person.codes == [code]


async def test_calls_that_bring_nothing_grow_rarer_and_a_request_goes_past_that():
    with FakeModel(default={"score": 1, "offers": []}) as model:
        person = Person(model, skills={})
        assert [await minutes_to_next_call(person) for _ in range(5)] == [0, 3, 15, 51, 51]
        await person.send(Control, action="now")
    assert len(model.chats) == 6


@pytest.mark.parametrize(
    ("show", "answer", "minutes"),
    [(True, "accepted", 0), (False, None, 3), (True, None, 12), (True, "ignored", 51)],
)
async def test_what_became_of_an_offer_sets_the_next_call(model, show, answer, minutes):
    person = Person(model, skills={})
    await minutes_to_next_call(person)
    offer = await judge(person, show=show)
    if answer:
        await person.send(Feedback, offer=offer, outcome=answer)
    assert await minutes_to_next_call(person) == minutes


@pytest.mark.parametrize(("answer", "calls"), [(None, 0), ("accepted", 1)])
async def test_recent_findings_leave_no_room_unless_they_were_wanted(model, answer, calls):
    person = Person(model, tools=[WRITE], skills={"look": at_each_search})
    for subject in ("tides", "moon", "wind"):
        await person.search(subject)
        person.prepared.tokens[person.leads[-1].id] = []
        finding = await judge(person)
        if answer:
            await person.send(Feedback, offer=finding, outcome=answer)
    await person.edit("gauge.py")
    assert len(model.chats) == calls


async def test_undo_takes_back_the_wait(model):
    person = Person(model, skills={})
    await minutes_to_next_call(person)
    offer = await judge(person)
    await person.send(Feedback, offer=offer, outcome="rejected")
    await person.send(Control, action="undo", offer_id=offer.id)
    assert await minutes_to_next_call(person) == 12


async def test_no_offer_is_thought_of_that_could_not_be_written(model):
    person = Person(model, tools=[WRITE], skills={}, agent={"hourly_calls": 3, "call_gap": 0})
    await person.edit("ebb.c")
    await person.edit("flood.h")
    assert person.codes == ["lead", "hourly_cap"]


@pytest.mark.parametrize("forgotten", [True, False])
async def test_an_offers_id_goes_with_forgetting_and_with_retention(model, forgotten):
    person = Person(model, skills={})
    await minutes_to_next_call(person)
    offer = await judge(person)
    assert offer.id in person.remembered
    if forgotten:
        forget_learned(person.state, Mock(may_be_behind=lambda id_, _time: id_ == offer.id))
    else:
        expire_learned(person.state, person.now)
    assert offer.id not in person.remembered


def test_a_long_gap_between_calls_does_not_grow_to_days():
    asked = datetime(2026, 3, 10, 9, tzinfo=UTC)
    outcomes = Outcomes(asked=asked, missed=True, earlier_misses=3)
    assert outcomes.wait_left(asked + timedelta(hours=11), call_gap=7200) == 3600
