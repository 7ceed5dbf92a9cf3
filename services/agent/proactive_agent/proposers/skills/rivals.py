"""The person is weighing rival products."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from proactive_agent.deed import Deed, distinct
from proactive_agent.pages_read import from_memory, from_sites, left_behind, were_read
from proactive_agent.skill import Moment, Suggestion
from proactive_runtime.caches import forgetful_cache
from proactive_schemas import Offer, Step
from proactive_toolkit.phrasing import listing, shorten
from proactive_toolkit.versus import sides
from proactive_toolkit.words import any_of, keywords

MINUTES = 30
PAGES = 3

COMPARING = any_of("vs|versus|compared?|comparisons?|alternatives?|best|vergleich|comparatif|对比")
_SELLING = any_of(
    "pricing|prices?|plans|specs|specifications|reviews?|buy|products?|dp|preise|tarifs"
    "|testbericht|im test"
)
_PRICING = any_of("pricing|plans|preise|tarifs")


def suggest(moment: Moment) -> Suggestion | None:
    """You have read up on "A vs B", or on like products. It tells how they differ."""
    deeds = moment.recent(MINUTES)
    searches = [s for s in distinct(deeds, "search") if _weighs_up(s)][-1:]
    pages = _candidates(distinct(deeds, "read"), searches)
    if len(pages) < 2 or len(pages := left_behind(pages, moment)) < 2:
        return None
    named = sides(searches[0].subject) if searches else []
    names = named or list(dict.fromkeys(_name(page, pages) for page in pages))
    turned = bool(named) and deeds[-1].doing in ("edit", "run", "search")
    enough = len(were_read(pages)) >= max(2 if turned else PAGES, len(named))
    if len(names) < 2 or not (enough or moment.requested):
        return None
    rivals = listing(shorten(name, 30) for name in names)
    why = f"You have looked at {len(pages)} pages about them."
    offer = Offer(kind="comparison", title=f"How {rivals} differ", body=why)
    then = Step(tool="compare", args={"question": searches[0].subject if searches else ""})
    fetched = from_sites(offer, pages, then, moment)
    return Suggestion(
        [*from_memory(offer, pages, then), *fetched],
        p_need=0.75,
        episode=moment.marks(pages),
        purpose=f"Choose between {rivals}",
        context=sorted([*searches, *pages], key=lambda deed: deed.time),
        lead=True,
        unprepared=fetched if moment.requested else (),
    )


def _weighs_up(search: Deed) -> bool:
    words = search.subject.lower()
    return bool(sides(words) or COMPARING.search(words)) and "practice" not in words


def _candidates(pages: Sequence[Deed], searches: Sequence[Deed]) -> list[Deed]:
    """Pages on what a search weighs up, or else pages that sell the same sort of thing."""
    selling = [page for page in pages if _sells(page.subject, page.url)]
    if searches:
        search, by_name = searches[0], bool(sides(searches[0].subject))
        opened = [page for page in pages if page.time >= search.time][: PAGES * by_name]
        return [
            page
            for page in pages
            if page in opened  # a page that weighs them need not name them in its title
            or (page in selling and page.time >= search.time)
            or (by_name and _mentions(page) & search.keywords)
            or (COMPARING.search(page.subject) and page.keywords & search.keywords)
        ]
    if not selling:
        return []
    latest = selling[-1]
    if _PRICING.search(_label(latest)):
        return [page for page in selling if _PRICING.search(_label(page))]
    sort, shelf = keywords(_SELLING.sub("", latest.subject)), _shelf(latest)
    alike = [page for page in selling if page.keywords & sort or (shelf and _shelf(page) == shelf)]
    # "Review" is also what is done to code and papers, which all lie on one site.
    in_shop = shelf or re.search(r"/(dp|products?)/", latest.url or "")
    return alike if in_shop or len({page.site for page in alike}) > 1 else []


@forgetful_cache(256)
def _sells(subject: str, url: str | None) -> bool:
    return bool(_SELLING.search(f"{subject} {urlsplit(url or '').path}"))


def _shelf(page: Deed) -> str:
    """Where a testing site keeps its reviews of one sort of thing, as in /kettles/reviews/."""
    found = re.match(r"/[a-z-]+/reviews/", urlsplit(page.url or "").path)
    return page.site + found[0] if found else ""


def _label(page: Deed) -> str:
    return f"{page.subject} {urlsplit(page.url or '').path}"


def _mentions(page: Deed) -> frozenset[str]:
    return page.keywords | keywords(page.site)


def _name(page: Deed, pages: Sequence[Deed]) -> str:
    """A maker's pricing page stands for the maker, and any other page for what its title names."""
    several_sites = len({other.site for other in pages}) > 1
    name = re.split(r"[:,(|] ?| [-–—] ", _SELLING.sub("", page.subject))[0].strip(" &")
    if _PRICING.search(_label(page)) and page.site and several_sites:
        return name if keywords(name) & keywords(page.site) else page.site
    return name or page.site or page.subject
