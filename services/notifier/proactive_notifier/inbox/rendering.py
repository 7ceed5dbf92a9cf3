"""The templates, and the words and formats that they share."""

from datetime import date, datetime
from typing import Any

import jinja2

from proactive_notifier.findings import command_in, is_linkable, prepared_text, readable, site
from proactive_notifier.inbox.markup import (
    address,
    diff,
    exactly,
    render_markdown,
    with_code,
)
from proactive_notifier.inbox.memory import entry_link
from proactive_notifier.inbox.plots import figure, share
from proactive_notifier.inbox.timeline import words
from proactive_notifier.outcomes import shortfall
from proactive_schemas import Source, derive_id
from proactive_toolkit.phrasing import day, day_and_time, shorten

NAVIGATION = (
    ("/", "Offers"),
    ("/results", "Results"),
    ("/timeline", "Timeline"),
    ("/trends", "Trends"),
    ("/sent", "Sent"),
    ("/controls", "Controls"),
    ("/routines", "Routines"),
    ("/personas", "Personas"),
)


def _day(when: date) -> str:
    return f"{when.day} {when:%b}"


def _day_in_words(time: datetime, now: datetime) -> str:
    return day(time.astimezone(now.tzinfo).date(), now.date())


def _distinct(sources: list[Source]) -> list[Source]:
    """A command and its output, or two visits to a page, would read the same."""
    firsts: dict[object, Source] = {}
    for source in sources:
        firsts.setdefault(source.url or source.title or source.id, source)
    return [*firsts.values()]


def _marked(text: str, query: str) -> str:
    from proactive_notifier.inbox.marking import marked  # only a search needs its libraries

    return marked(text, query)


@jinja2.pass_context
def _when(context: jinja2.runtime.Context, time: datetime) -> str:
    now: datetime = context["now"]
    local = time.astimezone(now.tzinfo)
    year = "" if local.year == now.year else f" {local.year}"
    day = "" if local.date() == now.date() else f"{_day(local)}{year}, "
    return f"{day}{local:%H:%M}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("proactive_notifier.inbox"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.globals["navigation"] = NAVIGATION
_TEMPLATES.filters.update(
    address=address,
    command_in=command_in,
    day=_day,
    day_in_words=_day_in_words,
    day_and_time=day_and_time,
    diff=diff,
    distinct=_distinct,
    entry_link=entry_link,
    exactly=exactly,
    figure=figure,
    is_linkable=is_linkable,
    key=derive_id,
    markdown=render_markdown,
    marked=_marked,
    prepared_text=prepared_text,
    readable=readable,
    share=share,
    shorten=shorten,
    shortfall=shortfall,
    site=site,
    when=_when,
    with_code=with_code,
    words=words,
)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
