"""Offers about something sensed have like titles, and differ in their arguments."""

from proactive_agent.proposers.reasoner.offers import offer_for
from proactive_schemas import Step
from tests.reasoner.sensed import MONDAY, heard
from tests.reward.person import Person


def is_repeat(person, tool, *, urgent=False, **args):
    offer = person.offer(topic=1, plan=[Step(tool=tool, args=args)], urgent=urgent)
    repeats = "repeats" in person.judge(offer, context=[heard("…")]).reason
    person.wait(minutes=11)
    return repeats


def test_another_time_or_subject_is_another_need():
    person = Person()
    times = ("now", "this weekend", "the weekend")
    assert [is_repeat(person, "get_city_weather", time=t) for t in times] == [False, False, True]
    assert "weekend" not in person.state.model_dump_json()


def test_the_departures_are_wanted_again_at_the_next_stop():
    person = Person()
    found = [is_repeat(person, "check_bus_schedule", urgent=True, bus_stop="here") for _ in "abc"]
    assert found == [False, True, False]


def test_advice_on_a_diet_comes_once_a_month_and_an_allergy_at_each_dish(tools):
    person = Person()

    def repeats(topic, days):
        person.wait(days=days)
        plan = [Step(tool="get_medical_knowledge", args={"query": topic})]
        made = offer_for(plan, "", MONDAY, tools)
        offer = person.offer(0.9, "health", topic=1, plan=plan, advice=made.advice)
        return "repeats" in person.judge(offer, context=[heard("…")]).reason

    assert [repeats("diabetes diet", days) for days in (0, 1, 20, 10)] == [False, True, True, False]
    assert not repeats("gout diet", 1)
    assert [repeats("peanut allergy", 1) for _ in "ab"] == [False, False]
    assert "diabetes" not in person.state.model_dump_json()
