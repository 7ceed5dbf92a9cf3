"""What an address is: its site, a search, a call or leisure."""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qsl, urlsplit

from proactive_sensor.titles import clean, segments


class Domains:
    """A set of domains with their subdomains. `name.*` stands for every country's."""

    def __init__(self, names: str) -> None:
        patterns = (
            re.escape(name).replace(r"\.\*", r"\.(?:com?\.)?[a-z]{2,3}") for name in names.split()
        )
        self._pattern = re.compile(rf"(?:^|\.)(?:{'|'.join(patterns)})$")

    def __contains__(self, host: str) -> bool:
        return bool(self._pattern.search(host))


def split_url(url: str) -> SplitResult:
    """Empty where it is no address. Android's browsers report them without a scheme."""
    schemeless = re.match(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)|localhost\b", url)
    try:
        return urlsplit(f"https://{url}" if schemeless else url)
    except ValueError:
        return urlsplit("")


def site_of(url: str) -> str:
    return (split_url(url).hostname or "").removeprefix("www.").rstrip(".")


@dataclass(frozen=True)
class Search:
    engine: str
    terms: str
    parameter: str = ""


_ENGINES = {
    "Google": (Domains("google.*"), "q"),
    "Bing": (Domains("bing.com"), "q"),
    "DuckDuckGo": (Domains("duckduckgo.com"), "q"),
    "Brave Search": (Domains("search.brave.com"), "q"),
    "Kagi": (Domains("kagi.com"), "q"),
    "Ecosia": (Domains("ecosia.org"), "q"),
    "Qwant": (Domains("qwant.com"), "q"),
    "Startpage": (Domains("startpage.com"), "query"),
    "Yahoo": (Domains("search.yahoo.*"), "p"),
    "Yandex": (Domains("yandex.* ya.ru"), "text"),
    "Baidu": (Domains("baidu.com"), "wd"),
    "Naver": (Domains("search.naver.com"), "query"),
    "YouTube": (Domains("youtube.com"), "search_query"),
    "Amazon": (Domains("amazon.*"), "k"),
    "eBay": (Domains("ebay.*"), "_nkw"),
    "Wikipedia": (Domains("wikipedia.org"), "search"),
}
_SEARCH_PATH = re.compile(r"search|suche|recherche|busca|/results|/find\b", re.IGNORECASE)
_SEARCH_PARAMETERS = ("q", "query", "search", "keyword", "keywords", "term")
_SEARCH_TITLES = {
    "Google": r" [-–] (?:Google[ -]?(?:Search|Suche|Scholar|Zoeken|搜索|搜尋|検索|검색|'da Ara)"
    r"|(?:Recherche|Buscar con|Pesquisa|Cerca con|Szukaj w|Sök på|Поиск в|Пошук) Google)",
    "Bing": r" - (?:Bing|Search|Suchen|搜索)",
    "DuckDuckGo": r" at DuckDuckGo",
    "Brave Search": r" - Brave Search",
    "Kagi": r" - Kagi Search",
    "Ecosia": r" - Ecosia",
    "Yahoo": r" - Yahoo Search Results",
    "Yandex": r" — Яндекс: .*",
    "Baidu": r"_百度搜索",
}


def search_in_url(url: str) -> Search | None:
    parts, site = split_url(url), site_of(url)
    values = dict(parse_qsl(parts.query))
    candidates = [(name, key) for name, (domains, key) in _ENGINES.items() if site in domains]
    if _SEARCH_PATH.search(parts.path):
        candidates += [(site, key) for key in _SEARCH_PARAMETERS]
    for engine, parameter in candidates:
        terms = " ".join(values.get(parameter, "").split())
        if terms and parts.path != "/url":  # Google's redirect to a result
            return Search(engine, clean(terms) or terms[:20], parameter)
    return None


def search_in_title(title: str) -> Search | None:
    for engine, suffix in _SEARCH_TITLES.items():
        if found := re.search(f"(?<=.)(?:{suffix})$", title):
            return Search(engine, title[: found.start()])
    return None


_CALL_URL = re.compile(
    r"""meet\.google\.com/[a-z]{3}-[a-z]{4}-[a-z]{3} | (?:[\w-]+\.)?zoom\.us/(?:j|wc|s|my)/
    | teams\.(?:microsoft|live)\.com/.*(?:meetup-join|meet/|calling) | app\.slack\.com/huddle/
    | [\w.-]+\.webex\.com/(?:meet|join|wbxmjs) | (?:meet\.jit\.si|8x8\.vc|facetime\.apple\.com)/.
    | whereby\.com/(?!information|blog|user)[\w-]+$""",
    re.VERBOSE,
)
_CALL_PAGE = re.compile(r"^Meet ?[-–:] |\| Jitsi Meet$|^Zoom Meeting\b")
_LEISURE = Domains(
    """youtube.com youtu.be netflix.com twitch.tv tiktok.com instagram.com facebook.com x.com
    twitter.com reddit.com bsky.app threads.net pinterest.* tumblr.com 9gag.com imgur.com imdb.com
    open.spotify.com soundcloud.com music.apple.com disneyplus.com primevideo.com hulu.com max.com
    crunchyroll.com bilibili.com douyin.com weibo.com steampowered.com steamcommunity.com chess.com
    lichess.org espn.com ign.com letterboxd.com goodreads.com xkcd.com news.ycombinator.com
    skysports.com kicker.de marca.com lequipe.fr buzzfeed.com tmz.com fandom.com"""
)
_LEISURE_SECTION = re.compile(r"/(?:sports?|football|games|crosswords?|horoscopes?)/")
_LEISURE_PAGE = re.compile(
    r"YouTube(?: Music)?|Netflix|Twitch|TikTok|Instagram|Facebook|Reddit|Hacker News|Spotify"
    r"|Prime Video|Disney\+|IMDb|Chess\.com|lichess\.org|.* / X|.* : r/\w+|.*_bilibili"
    r"|(?:\w+ )?Sports?|Football|ESPN"
)
_STUDY = re.compile(
    r"\b(?:tutorial|lecture|crash course|webinar|keynote|programming|debugging|api|sql|python"
    r"|javascript|typescript|golang|linux|docker|kubernetes|postgres\w*|devops|sysadmin)\b",
    re.IGNORECASE,
)


def is_call(url: str, title: str) -> bool:
    return bool(_CALL_URL.match(site_of(url) + split_url(url).path) or _CALL_PAGE.search(title))


def is_leisure(url: str, title: str) -> bool:
    """Video sites and forums also teach, and then they are work."""
    if url:
        section = _LEISURE_SECTION.match(f"{split_url(url).path}/")
        entertains = site_of(url) in _LEISURE or bool(section)
    else:
        entertains = any(_LEISURE_PAGE.fullmatch(part) for part in segments(title)[-1:])
    return entertains and not _STUDY.search(title)
