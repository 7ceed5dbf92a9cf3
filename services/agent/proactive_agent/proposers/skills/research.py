"""The person is reading up on one subject."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain
from urllib.parse import urlsplit

from proactive_agent.deed import Deed, distinct
from proactive_agent.pages_read import from_memory, from_sites, left_behind, were_read
from proactive_agent.skill import Moment, Suggestion
from proactive_runtime.caches import forgetful_cache
from proactive_schemas import Offer, Step
from proactive_toolkit.phrasing import shorten
from proactive_toolkit.versus import sides
from proactive_toolkit.words import any_of, keywords

MINUTES = 30
PAGES = 4
PAGES_THEN_WRITING = 3
"""Fewer pages are a trail once the person turns from them to their own work."""
STRAYS = 2
"""A trail is still the person's subject after this many pages off it."""
SEARCH_REACH = timedelta(minutes=10)

_MANUAL = any_of(
    "docs?|documentation|readthedocs|manual|handbook|guides?|reference|tutorials?|learn|developer"
)
_FEED = any_of("news|sports?|times|daily|celebrity|gossip|entertainment|videos?|watch|shop|mail")
_MIXED_FOLDER = re.compile(
    r"/(\w{1,2}|\d+|wiki|articles?|posts?|pages?|blog|stor(y|ies)|questions|items?|browse)/"
)


def suggest(moment: Moment) -> Suggestion | None:
    """You have searched, and read several pages. It tells what they say together on your
    question."""
    deeds = moment.recent(MINUTES)
    if not (moment.requested or any(deed.doing == "search" for deed in deeds)):
        return None
    trail, searches = _trail(deeds)
    pages = left_behind(trail, moment) if trail else []
    if not (len(pages) > 1 if moment.requested else _is_done(pages, searches, deeds)):
        return None
    subject = _subject(pages, searches)
    if sides(subject) and not moment.requested:  # the skill `rivals` has it
        return None
    title = f"What the pages say on “{shorten(subject, 60)}”"
    offer = Offer(kind="summary", title=title, body=f"You have read {len(pages)} pages on this.")
    then = Step(tool="summarise", args={"question": subject})
    fetched = from_sites(offer, pages, then, moment)
    return Suggestion(
        [*from_memory(offer, pages, then), *fetched],
        p_need=0.7,
        episode=[f"read up {mark}" for mark in moment.marks(searches or pages)],
        purpose=f"Read up on “{shorten(subject, 60)}”",
        context=sorted([*searches, *pages], key=lambda deed: deed.time),
        lead=True,
        unprepared=fetched if moment.requested else (),
    )


def _is_done(pages: Sequence[Deed], searches: Sequence[Deed], deeds: Sequence[Deed]) -> bool:
    """Without a search, nothing says what they want to know."""
    if not (searches and pages):
        return False
    turned = deeds[-1].doing in ("edit", "run")
    return len(were_read(pages)) >= (PAGES_THEN_WRITING if turned else PAGES)


def _trail(deeds: Sequence[Deed]) -> tuple[list[Deed], list[Deed]]:
    """The most pages that share a thread with one of the latest, and the searches on it."""
    visits = [deed for deed in deeds if _is_source(deed)]
    pages = distinct(visits, "read")
    if not visits:
        return [], []
    sources = _searches_behind(deeds)
    threads = {page.identity: _threads(page, sources.get(page.identity)) for page in pages}
    shared = Counter(chain.from_iterable(threads.values()))
    latest = (t for visit in visits[::-1][: STRAYS + 1] for t in sorted(threads[visit.identity]))
    if (best := max(latest, key=shared.__getitem__, default=None)) is None:
        return [], []
    found = [page for page in pages if best in threads[page.identity]]
    common = frozenset.intersection(*(threads[page.identity] for page in found))
    behind = {sources[page.identity].identity for page in found if page.identity in sources}
    return found, [
        search
        for search in distinct(deeds, "search")
        if search.identity in behind or search.keywords & common
    ]


def _is_source(deed: Deed) -> bool:
    is_page = deed.doing == "read" and bool(deed.subject)
    return is_page and not deed.is_pastime and not _is_feed(deed.site, deed.url or "")


def _subject(pages: Sequence[Deed], searches: Sequence[Deed]) -> str:
    """The search that led to most of the pages, or else the words that most titles share."""
    shared = Counter(word for page in pages for word in page.keywords)
    if searches:
        return max(searches, key=lambda s: (_opened(s, searches, pages), s.time)).subject
    common = {word for word, times in shared.items() if 2 * times > len(pages)}
    words = max(pages, key=lambda page: len(page.keywords & common)).subject.split()
    kept = [at for at, word in enumerate(words) if keywords(word) & common]
    phrase = " ".join(words[kept[0] : kept[-1] + 1]).strip(":,.|?") if kept else ""
    return phrase or pages[-1].site or pages[0].subject


def _opened(search: Deed, searches: Sequence[Deed], pages: Sequence[Deed]) -> int:
    later = [other.time for other in searches if other.time > search.time]
    return sum(search.time <= page.time and all(page.time < t for t in later) for page in pages)


def _searches_behind(deeds: Sequence[Deed]) -> dict[str, Deed]:
    """A page comes from a search if it was opened next, or soon after and shares its words.

    So do a few pages read between two such: a subject's parts seldom carry its name.
    """
    sources: dict[str, Deed] = {}
    between: list[Deed] = []
    search, opened_next = None, False
    for deed in deeds:
        if deed.doing == "search":
            search, opened_next, between = deed, True, []
        elif search and deed.doing == "read" and deed.subject:
            related = opened_next or deed.keywords & search.keywords
            if related and deed.time - search.time <= SEARCH_REACH:
                for page in (*(between if len(between) <= STRAYS else ()), deed):
                    sources.setdefault(page.identity, search)
                between = []
            else:
                between.append(deed)
            opened_next = False
        elif deed.doing in ("edit", "run"):
            opened_next = False
    return sources


def _threads(page: Deed, search: Deed | None) -> frozenset[str]:
    """What can tie a page to others: words, one manual, or one folder of a site."""
    threads = _places(page.site, page.url or "", page.activity.title)
    if page.subject != page.url:
        threads |= page.keywords
    return threads | search.keywords if search else threads


# These two are asked of every recent page at every activity.
@forgetful_cache(256)
def _places(site: str, url: str, title: str | None) -> frozenset[str]:
    places = []
    if site and _MANUAL.search(f"{_address(site, url)} {title}"):
        places.append(f"manual {site}")
    folder = urlsplit(url).path.rstrip("/").rpartition("/")[0] + "/"
    if folder != "/" and not _MIXED_FOLDER.match(folder):
        places.append(f"folder {site}{folder}")
    return frozenset(places)


@forgetful_cache(256)
def _is_feed(site: str, url: str) -> bool:
    return bool(_FEED.search(_address(site, url)))


def _address(site: str, url: str) -> str:
    """The site and its top folder, which say what sort of place it is."""
    return " ".join([site, *urlsplit(url).path.split("/")[1:-1][:1]])
