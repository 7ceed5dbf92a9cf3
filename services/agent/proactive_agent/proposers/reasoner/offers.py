"""From a chain of calls to an offer, and to the forms of it that are prepared beforehand."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from proactive_agent import plans
from proactive_agent.proposers.reasoner.arguments import LOCATE
from proactive_agent.proposers.reasoner.diets import standing_topic
from proactive_agent.proposers.reasoner.steps import (
    CHECK_AGENDA,
    CLOCK,
    HERE,
    TIME_OF,
    in_order,
    runnable,
    settled,
    sources,
    with_time,
)
from proactive_agent.skill import note_offer
from proactive_schemas import Offer, Step
from proactive_toolkit.markdown import plain
from proactive_toolkit.phrasing import shorten
from proactive_toolkit.when import parse_when

SOON = timedelta(hours=1)
QUESTION = "question"
"""The kind of an offer that asks where it would otherwise guess."""

_PROMISES = {
    "add_to_agenda": ("calendar", "Add “{event}” to your calendar: {time}"),
    "add_meeting": ("calendar", "Add “{meeting_topic}” to your calendar: {start_time}"),
    "set_timer": ("timer", "Set a timer for {duration}"),
    "send_email": ("mail", "Write to {receiver}: {subject}"),
    "google_map": ("travel", "Find the way to {destination}"),
    "book_uber": ("travel", "Get a link for a ride to {destination}"),
    "check_bus_schedule": ("travel", "List the next departures from {bus_stop}"),
    "get_city_weather": ("weather", "Check the weather: {city}, {time}"),
    CHECK_AGENDA: ("calendar", "See what is in your calendar"),
    "get_medical_knowledge": ("health", "Look up health advice on “{query}”"),
    "get_health_data": ("health", "Show your health readings of the last week"),
    "get_online_product_price": ("shopping", "Get a link to prices for “{product_name}”"),
    "query_stock": ("shopping", "Get a link to the share price of {stock_code}"),
    "vllm": ("lookup", "{prompt}"),
    "wikipedia_search": ("lookup", "Look up “{query}” on Wikipedia"),
    "google_search": ("lookup", "Search the web for “{query}”"),
    "open_search": ("lookup", "Open a web search for “{query}”"),
    "search_rednote": ("lookup", "Get a link to what people say about “{query}”"),
    "play_music": ("music", "Play some music"),
}
"""The kind and the title that a tool gives an offer. Of a plan's tools, the earliest here leads."""
_FINDINGS = {
    "check_bus_schedule": "The next departures from {bus_stop}",
    "get_city_weather": "The weather: {city}, {time}",
    CHECK_AGENDA: "How full your calendar is",
    "get_medical_knowledge": "Health advice on “{query}”",
    "wikipedia_search": "Wikipedia on “{query}”",
    "google_search": "From the web: “{query}”",
}
"""The title once the step has run."""
TOOLS = frozenset({*_PROMISES, LOCATE, CLOCK})
"""What a reasoner may plan with."""
_SEARCHES = {"wikipedia_search", "google_search"}
_URGENT = {"set_timer", "book_uber", "check_bus_schedule", "google_map"}


class _Blanks(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return "now" if name == "time" else "where you are"


def offer_for(calls: Sequence[Step], why: str, now: datetime, ready: plans.Tools) -> Offer | None:
    """None if no call that is worth an offer can run. `why` opens the body."""
    usable = {name: tool for name, tool in ready.items() if name in TOOLS}
    steps, question = settled(runnable(calls, usable), now, ready)
    lead = _leading(steps)
    if question and (lead is None or lead.tool == CHECK_AGENDA):
        return _asking(question, why, in_order(steps, "", ready)) if "save_note" in ready else None
    if lead is None:
        return None
    kind, title = _PROMISES[lead.tool]
    shown, urgent = _shown(lead), lead.tool in _URGENT
    if name := TIME_OF.get(lead.tool):
        when = parse_when(str(lead.args[name]), now)
        shown[name], urgent = str(when), when.precision == "time" and when.start - now < SOON
    plan = in_order(with_time(steps, now), lead.tool, ready)
    title, advice = title.format_map(shown), standing_topic(plan) if kind == "health" else None
    return Offer(kind=kind, title=title, body=why, plan=plan, urgent=urgent, advice=advice)


def leads_for(offer: Offer, ready: plans.Tools, *, personal: bool = False) -> list[Offer]:
    """Its forms for the executor to prepare, best first. None if its gist must wait for Accept.

    A `personal` offer was shaped by a persona, which its search words may give away.
    """
    lead = _leading(offer.plan)
    if lead is None or offer.kind == QUESTION:
        return []
    if lead.tool in TIME_OF:
        if not any(s.tool == CHECK_AGENDA and ready[s.tool].prepares for s in offer.plan):
            return []
        full, gist = offer, {CHECK_AGENDA, lead.tool}
    elif ready[lead.tool].prepares and lead.tool in _FINDINGS:
        title = _FINDINGS[lead.tool].format_map(_shown(lead))
        full, gist = offer.model_copy(update={"title": title}), {lead.tool}
    else:
        return []
    # A step that is only a garnish may fail, and must not take the offer with it.
    lean = [step for step in offer.plan if step.tool in gist]
    forms = [full] if lean == offer.plan else [full, full.model_copy(update={"plan": lean})]
    return [form for form in forms if not (personal and _searches_unasked(form, ready))]


def _searches_unasked(offer: Offer, ready: plans.Tools) -> bool:
    return any(step.tool in _SEARCHES and ready[step.tool].prepares for step in offer.plan)


def need_of(offer: Offer) -> str:
    """The same for two offers that differ only in their words."""
    lead = _leading(offer.plan)
    return f"{offer.kind} {lead.args.get(TIME_OF.get(lead.tool, 'time'), '') if lead else ''}"


def _leading(steps: Sequence[Step]) -> Step | None:
    return next((step for tool in _PROMISES for step in steps if step.tool == tool), None)


def _shown(lead: Step) -> _Blanks:
    told = {k: v for k, v in lead.args.items() if not sources(v) and v != HERE}
    shown = _Blanks({name: shorten(str(value), 80) for name, value in told.items()})
    if "duration" in shown:  # the title has its own "for"
        shown["duration"] = re.sub(r"(?i)^for\s+", "", shown["duration"])
    return shown


def _asking(question: str, why: str, looks: Sequence[Step]) -> Offer:
    """A look at the calendar helps to answer it."""
    how = 'Tell me in full with `proactive now "…"`, or accept to keep the question as a note.'
    heading = "To be settled"
    offer = note_offer(QUESTION, question, f"{why} {how}", heading, plain(question), plain(why))
    return offer.model_copy(update={"plan": [*looks, *offer.plan]})
