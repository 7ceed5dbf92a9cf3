"""The shipped weights on raw input, none of which they were fitted on."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st

from proactive_agent import plans
from proactive_agent.proposers.reasoner.examples import read_examples
from proactive_agent.reading import read_activity
from proactive_agent.skill import Moment
from proactive_agent.state import AgentState
from proactive_gym.bench.context.embedded import UNSEEN_SCENES
from proactive_schemas import sendable
from tests.reasoner.sensed import MONDAY, heard, notified, saw


@pytest.fixture
def glance(reasoner, tools, settings):
    async def glance(*activities, personas=()):
        deeds = [read_activity(activity) for activity in activities]
        moment = Moment(activities[-1].time, deeds, tools, settings, personas=personas)
        return await reasoner.glance(activities[-1], moment)

    return glance


def booked(conclusion):
    assert conclusion.settled, conclusion
    [step] = [step for step in conclusion.offer.plan if step.tool == "add_to_agenda"]
    return step.args


@pytest.mark.parametrize(
    "words",
    [
        "Let's meet on Friday at three to go over the budget",
        "Let's meet on Friday at 3 to go over the budget.",
        "Let's meet on Friday at 3 p.m. to go over the budget.",
        "let's meet Friday at 3pm to go over the budget",
        "Can we go over the budget on Friday? Say at three.",
    ],
)
async def test_a_spoken_meeting_gets_its_exact_time(glance, words):
    args = booked(await glance(heard(words)))
    assert args["time"] == "2030-05-10T15:00:00+00:00"
    assert "budget" in args["event"]


@pytest.mark.parametrize(
    "words",
    [
        "Let's meet on Friday at eight to go over the budget.",
        "Let's meet on Thursday at two or on Friday at three to go over the budget.",
        "Let's meet next week to go over the budget.",
    ],
)
async def test_it_asks_about_a_time_that_is_not_certain(glance, tools, words):
    offer = (await glance(heard(words))).offer
    assert offer.title.startswith("When is")
    assert offer.plan[-1].tool == "save_note"
    assert all(tools[step.tool].effect != "change" for step in offer.plan)


async def test_the_answer_to_a_question_completes_what_was_heard_just_before(glance):
    opening = heard("Let's meet to go over the budget.")
    answer = heard("Friday at three.", MONDAY + timedelta(seconds=10))
    args = booked(await glance(opening, answer))
    assert (args["time"], "budget" in args["event"]) == ("2030-05-10T15:00:00+00:00", True)


@pytest.mark.parametrize(
    "activity",
    [
        heard("Ha, yes, that's exactly what my brother says."),
        heard("We went over the budget on Friday at three, and it was fine."),
        notified("BootBarn: 40% off all boots until Friday at 3 pm. Shop now!"),
        notified("Snapper: Someone liked your photo."),
        saw("A desk with a keyboard and a lamp."),
    ],
    ids=lambda activity: activity.text,
)
async def test_chatter_and_advertising_get_silence(glance, activity):
    assert not (await glance(activity)).reasoning.helps


async def test_only_a_fitting_persona_changes_the_answer(glance):
    snack = saw("A bowl of satay skewers with peanut dip.")
    others = ("Works on the project atlas", "Lives in Leeds")
    assert not (await glance(snack, personas=others)).reasoning.helps
    found = await glance(snack, personas=(*others, "Is allergic to peanuts"))
    assert found.settled and found.offer.kind == "health"
    assert found.scene.personas == ("Is allergic to peanuts",)
    assert "“peanut allergy”" in found.offer.title


@trials(max_examples=15)
@given(st.text(min_size=1, max_size=80).map(sendable))
async def test_any_words_give_a_plan_that_can_run_or_none(glance, tools, noise):
    offer = (await glance(heard(f"Let's meet tomorrow {noise}"))).offer
    assert all(
        plans.arguments_fit(step, tools[step.tool]) for step in (offer.plan if offer else ())
    )


def test_the_scenes_that_are_reported_on_are_not_learned_from():
    learned = {example.scene.sensed for example in read_examples()}
    assert learned.isdisjoint(example.scene.sensed for example in read_examples(UNSEEN_SCENES))


MANY = ("Manages their diet to control blood sugar", "Is a dog owner", "Likes jazz", "Has asthma")


@pytest.mark.parametrize(
    "activity",
    [
        saw("A person stands at a bus station."),
        heard("Nice weather today, isn't it?"),
        heard("Let's have lunch on Friday at one."),
        saw("A dog eating from its bowl."),
    ],
    ids=lambda activity: activity.title,
)
async def test_personas_that_do_not_bear_on_a_scene_change_nothing(glance, activity):
    assert (await glance(activity, personas=MANY)).reasoning == (await glance(activity)).reasoning


@pytest.mark.parametrize("words", ["A slice of chocolate cake.", "Reading a restaurant's menu."])
async def test_a_diabetic_gets_advice_at_any_meal_and_no_encyclopedia(glance, words):
    offer = (await glance(saw(words), personas=("Likes jazz", "Is diabetic"))).offer
    assert offer.title == "Look up health advice on “diabetes diet”"
    assert "wikipedia_search" not in [step.tool for step in offer.plan]


async def test_an_activity_gives_one_offer_for_each_need(glance):
    state, rain = AgentState(), heard("Is it going to rain? Should I take an umbrella?")

    async def is_new(*activities):
        found = await glance(*activities)
        return found.settled and state.claim_episode(found.episode, found.covers)

    assert await is_new(rain)
    assert not await is_new(rain, heard("Hm, no idea.", MONDAY + timedelta(seconds=5)))
    assert await is_new(rain, heard("Let's hike this weekend.", MONDAY + timedelta(seconds=10)))


@pytest.mark.parametrize("sight", ["A kitchen with a kettle.", "A bus stop with a timetable."])
@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("Let's meet on Friday at 3 to go over the budget.", "calendar"),
        ("Set a timer for twelve minutes.", "timer"),
        ("Will it be sunny on Sunday?", "weather"),
    ],
)
async def test_what_is_in_sight_does_not_drown_a_spoken_need(glance, sight, words, kind):
    found = await glance(saw(sight), heard(words, MONDAY + timedelta(seconds=10)))
    assert found.settled and found.offer.kind == kind
