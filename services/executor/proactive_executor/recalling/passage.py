"""The passage of something read earlier that answers a question."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import chain, groupby

from proactive_executor.recalling import familiarity
from proactive_executor.recalling.quoting import (
    ends_in_code,
    last_heading,
    line,
    quoted,
    section_at,
)
from proactive_executor.tool import Context, Finding, NothingFound, Output, Source
from proactive_schemas import MAX_PREVIEW
from proactive_schemas.memory import ACTIVITY, Item, Scope
from proactive_schemas.memory_requests import Ask, Listing, Read
from proactive_toolkit.entries import AWAY, source_of
from proactive_toolkit.markdown import link, shorten
from proactive_toolkit.phrasing import full_day
from proactive_toolkit.phrasing import shorten as shorten_line
from proactive_toolkit.sentence import SEPARATOR

READ = ("page", "document", "selection")
BEFORE, AFTER = 400, 1_200
"""Characters of context in the result."""
_MAX_NAME = 40
_SENTENCE_END = re.compile(r"(?<=[^.][.!?])(?<!e\.g\.)(?<!i\.e\.)\s|(?<=\n```)\n\n")
_BLOCK = re.compile(r"(?ms)^(`{3,})$.*?^\1$|[^\n]+")
_TEXT_LAG = timedelta(seconds=30)


async def seen_answer(
    question: str, about: str, context: Context, fits: Callable[[str], bool] = bool
) -> Output:
    """`about` names the search or the command in the offer's title. `fits` tests the excerpt."""
    memory, now = context.memory, context.now
    scope = Scope(until=None if context.settings.live else now + _TEXT_LAG, kinds=READ)
    answer = await memory.send(Ask(question=question, scope=scope, literal=True, quote=True))
    hit = answer.sources[0] if answer.answer and answer.sources else None
    page = (await memory.send(Read(id=hit.id))).item if hit else None
    if not (answer.answer and hit and page and fits(answer.replies_to or answer.answer)):
        raise NothingFound("Nothing that you have read answers it.")
    start = max(page.text.find(hit.text), 0)
    seconds = None if context.requested else await _seconds_lately(page, context)
    if seconds is not None and familiarity.was_reached(start + len(hit.text) // 2, seconds):
        raise NothingFound("The answer is on a page that you have just read.")
    skimmed = seconds is not None
    first_line = hit.text.partition("\n")[0]
    section = last_heading(page.text[:start] + first_line) if skimmed else ""
    where = _where(page, _last_seen(page, now), now, section, skimmed=skimmed)
    finding = Finding(
        preview=_preview(answer.answer, where),
        sources=[source_of(page)],
        question=question,
        strength=answer.strength,
        novelty=0.9 if skimmed else familiarity.novelty(_last_seen(page, now), now),
        kind="further_down" if skimmed else "seen_answer",
        title=f"A page that you skimmed has the answer to {about} further down"
        if skimmed
        else f"You have seen the answer to {about}",
    )
    text = [
        quoted(answer.answer),
        f"{where} {link('Open it', page.url)}" if page.url else where,
        *_surroundings(page.text, start, start + len(hit.text), answer.answer),
    ]
    cited = Source(title=_name(page), url=page.url, content=answer.answer)
    return Output(text="\n\n".join(text), sources=[cited], finding=finding, conclusive=True)


async def _seconds_lately(page: Item, context: Context) -> float | None:
    now = context.now
    if any(seen.time > now and seen.id != page.id for seen in page.sightings):
        raise NothingFound("The answer is on the page in front of you.")
    if now - _last_seen(page, now) > familiarity.LATELY:
        return None
    since = now - 2 * familiarity.LATELY
    listing = Listing(since=since, until=now, kinds=(ACTIVITY, AWAY), newest_first=False, limit=500)
    lately = [entry async for entry in context.memory.entries(listing)]
    return familiarity.seconds_on(page, lately, now) or (now - page.time).total_seconds()


def _last_seen(page: Item, now: datetime) -> datetime:
    return max((seen.time for seen in page.sightings if seen.time <= now), default=page.time)


def _name(page: Item) -> str:
    return page.title or page.file or page.url or "a page"


def _where(page: Item, seen: datetime, now: datetime, section: str, *, skimmed: bool) -> str:
    """Of a long title, the site's name goes first."""
    name = _name(page)
    while len(name) > _MAX_NAME and (parts := [*SEPARATOR.finditer(name)]):
        name = name[: parts[-1].start()]
    name = f"“{line(shorten_line(name, _MAX_NAME + 20))}”"
    when = full_day(seen.astimezone(now.tzinfo).date(), now.date())
    if not skimmed:
        return f"From {name}, read {when}."
    is_title = section.casefold() in _name(page).casefold()
    under = "" if is_title else f", under “{line(shorten_line(section, _MAX_NAME))}”"
    return f"Further down in {name} ({when}){under}."


def _preview(quotation: str, where: str) -> str:
    """The quotation gives way by whole sentences if it can, and the page is always named."""
    ends = [found.start() for found in _SENTENCE_END.finditer(quotation)]
    whole = (quotation[:end] for end in [len(quotation), *ends[::-1]])
    cut = (shorten(quotation, limit) for limit in range(len(quotation), 0, -20))
    previews = (f"{quoted(each)}\n\n{where}" for each in chain(whole, cut))
    return next((each for each in previews if len(each) <= MAX_PREVIEW), where)


def _surroundings(text: str, start: int, end: int, excerpt: str) -> list[str]:
    """Whole paragraphs of its section, with … for those that the excerpt has given."""
    top, bottom = section_at(text, start)
    text, start, end = text[top:bottom], start - top, min(end, bottom) - top
    cuts = [0, *(found.end() for found in re.finditer(r"\n\s*\n", text)), len(text)]
    first = min((cut for cut in cuts if start - BEFORE <= cut <= start), default=start)
    ends = (cut for cut in cuts if text[max(0, cut - 9) : cut].rstrip().endswith((".", "```")))
    last = max((cut for cut in ends if end <= cut <= end + AFTER), default=end)
    around = quoted(text[first:last], in_code=ends_in_code(text[:first]))
    given = quoted(excerpt)
    runs = groupby((each[0] for each in _BLOCK.finditer(around)), key=lambda block: block in given)
    parts = ["…" if is_given else "\n\n".join(blocks) for is_given, blocks in runs]
    return ["## In context", *parts] if {*parts} - {"…"} else []
