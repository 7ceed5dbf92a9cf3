"""Leads that need the language model, and the caps that preparing shares with the agent."""

import pytest

from proactive_agent.proposers.skills import writing
from proactive_agent.skill import Suggestion
from proactive_schemas import PREPARING_CALLS_KEY, Offer, PreparingCalls, Step, ToolInfo
from tests.agent.person import Person
from tests.fakes.model import FakeModel

TOOLS = [
    *(
        ToolInfo(name=name, effect="local", ready=True, prepares=True)
        for name in ("write", "read_seen", "summarise", "fill_gap")
    ),
    "read_pages",
    "set_timer",
]


def at_each_search(moment):
    if moment.activity and (deed := moment.deeds[-1]).doing == "search":
        offer = Offer(title="Look", plan=[Step(tool="read_seen")])
        return Suggestion([offer], p_need=0.5, episode=[deed.subject], lead=True)
    return None


def spend(person, *tokens):
    person.prepared = PreparingCalls(tokens={person.leads[-1].id: [*tokens]})


def idea(title, **more):
    return {"score": 5, "offers": [{"title": title, **more}]}


@pytest.mark.parametrize(
    ("caps", "code"),
    [
        ({"hourly_calls": 1}, "hourly_cap"),
        ({"daily_calls": 1}, "daily_cap"),
        ({"daily_tokens": 500}, "daily_cap"),
    ],
)
async def test_what_preparing_spends_is_lost_to_later_leads_and_to_the_agent(caps, code):
    with FakeModel(default=idea("Explain tides")) as model:
        person = Person(model, 0, TOOLS, {"look": at_each_search}, agent=caps)
        await person.search("neap")
        spend(person)
        await person.search("ebb")
        spend(person, 700)
        person.need = 1
        await person.search("ebb flood")
    assert [lead.may_ask_model for lead in person.leads] == [True, True, False]
    assert person.codes[-1] == code and not model.chats
    assert person.state.budget.spent(person.now).model_dump() == {"calls": 1, "tokens": 700}


async def test_the_last_call_goes_to_one_taker_and_comes_back_if_nobody_reports():
    with FakeModel(default={"score": 1, "offers": []}) as model:
        person = Person(model, 1, TOOLS, {"look": at_each_search}, agent={"hourly_calls": 1})
        await person.search("neap")
        await person.search("ebb")
        assert not model.chats
        await person.wait(3_600)
        await person.edit("tides.py")
        await person.search("flood")
    assert [lead.may_ask_model for lead in person.leads] == [True, False, False]
    assert len(model.chats) == 1


async def test_the_report_is_read_only_when_a_call_is_about_to_be_spent():
    person, read = Person(tools=TOOLS, skills={"look": at_each_search}), []
    get = person.get
    person.get = lambda key: read.append(key) or get(key)
    await person.search("neap")
    await person.edit("tides.py")
    assert PREPARING_CALLS_KEY not in read
    await person.search("ebb")
    assert read.count(PREPARING_CALLS_KEY) == 1


@pytest.mark.parametrize(
    ("reply", "prepares", "led", "proposed"),
    [
        (idea("Explain neap tides"), True, [["write"]], []),
        (idea("Explain neap tides"), False, [], [[]]),
        (idea("Summarise the pages on tides"), True, [["read_seen", "summarise"]], []),
        (idea("Time the tide", plan=[{"tool": "set_timer"}]), True, [], [["set_timer"]]),
    ],
)
async def test_the_models_unasked_offer_is_a_lead_where_it_can_be(reply, prepares, led, proposed):
    with FakeModel(reply) as model:
        person = Person(model, 0, TOOLS, {}, eagerness="eager")
        person.prepares = prepares
        await person.search("why are neap tides low")
        await person.read("Neap tides", "https://sea.example/neap")
        person.need = 1
        await person.read("Spring tides", "https://sea.example/spring")
    for offerings, plans in ((person.leads, led), (person.proposals, proposed)):
        assert [[s.tool for s in o.plan] for each in offerings for o in each.offers] == plans
    assert all(lead.may_ask_model for lead in person.leads) and len(person.calls) == 1


@pytest.mark.parametrize(
    ("file", "seconds", "tools", "leads"),
    [
        ("essay.md", 400, TOOLS, 1),
        ("essay.md", 60, TOOLS, 0),
        ("essay.py", 400, TOOLS, 0),
        ("essay.md", 400, ["read_seen"], 0),
    ],
)
async def test_a_pause_in_real_writing_is_a_lead_once(file, seconds, tools, leads):
    person = Person(tools=tools, skills={"writing": writing.suggest})
    await person.edit(file, seconds=seconds)
    assert not person.leads
    for _ in range(3):
        await person.search("tides")
        await person.edit(file, seconds=seconds)
    assert len(person.leads) == leads
