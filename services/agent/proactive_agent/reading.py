"""Telling what an activity is, from its fields where it has them and otherwise from its words."""

import re
from urllib.parse import parse_qs, urlsplit

from proactive_agent.deed import Deed, Doing
from proactive_schemas import AMBIENT_SOURCES, Activity
from proactive_toolkit.phrasing import shorten
from proactive_toolkit.sentence import (
    BROWSER,
    CALL,
    EDITOR,
    EDITS,
    LEISURE,
    READS,
    RUNS,
    SEPARATOR,
    TERMINAL,
    Sentence,
)

MAX_FIELD = 300
"""Longer fields are cut, and longer addresses dropped, so that the history stays small."""

_BEYOND_THE_DESK = AMBIENT_SOURCES | {"calendar"}
_CATEGORIES: dict[str | None, Doing] = {
    "editing": "edit",
    "terminal": "run",
    "call": "call",
    "leisure": "leisure",
    **dict.fromkeys(("messages", "sign-in", "money", "health", "grades"), "private"),
}
_PAGE_NUMBER = re.compile(r" [-–—] Page \d+ of \d+$")
_RESULTS_TITLE = re.compile(r"(.+?)(?: [-–—] (?:\w+ )?(?:Search|Suche|搜索|Bing)| at DuckDuckGo)$")
_PROMPT = re.compile(r"^\S*[~/]\S*[:$] ")


def read_activity(activity: Activity) -> Deed:
    activity = _small(activity)
    doing = _CATEGORIES.get(activity.category)
    if activity.source in _BEYOND_THE_DESK or activity.category == "input":
        return Deed(activity=activity, doing=doing if doing == "private" else "other", subject="")
    said = Sentence(activity.text, activity.title)
    url, host = _web_address(activity.url or said.url)
    query = "" if doing else activity.query or _query(activity, said, url)
    doing = doing or _doing(activity, said, url, host, query)
    site = ""
    if doing == "search":
        subject = query
    elif doing == "run":
        command = (activity.details or {}).get("command") or said.name or said.after_verb
        subject = _PROMPT.sub("", str(command))
    elif doing == "edit":
        file = re.split(r"[/\\]", activity.file)[-1] if activity.file else said.file
        subject = file or (_title_and_site(said.name, host)[0] if said.names_document else "")
    else:
        subject, site = _title_and_site(said.name, host)
    if doing == "read":
        subject = subject or url or said.topic or said.after_verb
    return Deed(
        activity=activity,
        doing=doing,
        subject=subject,
        site=site if doing == "read" else "",
        url=url,
        project=activity.project or said.project or None,
    )


def _doing(activity: Activity, said: Sentence, url: str | None, host: str, query: str) -> Doing:
    app = activity.app or ""

    def place() -> str:
        return f"{app} {_title_and_site(said.name, host)[1]} {said.frame}"

    if not activity.category and CALL.search(f"{place()} {'' if url else activity.title}"):
        return "call"
    if not activity.category and LEISURE.search(place()):
        return "leisure"
    if query:
        return "search"
    if url or activity.source == "web" or activity.category == "reading" or BROWSER.search(app):
        return "read"
    if activity.source == "shell" or TERMINAL.search(app or said.frame) or RUNS.search(said.frame):
        return "run"
    in_editor = EDITOR.search(place())
    has_file = activity.file or said.file
    if activity.source == "editor" or (has_file and in_editor) or EDITS.search(said.frame):
        return "other" if BROWSER.search(said.frame) else "edit"
    return "read" if READS.search(said.frame) and not in_editor else "other"


def _query(activity: Activity, said: Sentence, url: str | None) -> str:
    if url and "?" in url:
        fields = parse_qs(urlsplit(url).query)
        for name in ("q", "query", "search", "search_query", "wd"):
            if name in fields:
                return fields[name][0]
    if results := _RESULTS_TITLE.match(_without_browser(said.name)):
        return results[1]
    return "" if activity.category == "reading" else said.query


def _title_and_site(title: str, host: str) -> tuple[str, str]:
    """A site's name is taken off the title, since it would make all its pages look alike."""
    title = _PAGE_NUMBER.sub("", _without_browser(title))
    *rest, last = SEPARATOR.split(title)
    if rest and (not host or any(word in host for word in re.findall(r"\w{3,}", last.casefold()))):
        return title[: -len(last) - 3], host or last
    return title, host


def _without_browser(title: str) -> str:
    *rest, last = SEPARATOR.split(title)
    is_browser = rest and len(last.split()) <= 2 and BROWSER.search(last)
    return title[: -len(last) - 3] if is_browser else title


def _web_address(url: str) -> tuple[str | None, str]:
    """The address and its host, if it is one of the web."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None, ""
    host = parts.hostname if parts.scheme in ("http", "https") else None
    return (url, host.removeprefix("www.")) if host else (None, "")


def _small(activity: Activity) -> Activity:
    fields: dict[str, object] = {
        name: short
        for name in ("text", "app", "title", "query", "project", "file")
        if (value := getattr(activity, name))
        and (short := shorten(value, MAX_FIELD) or "…") != value
    }
    if len(activity.url or "") > MAX_FIELD:
        fields["url"] = None
    if len(str(activity.details)) > 2 * MAX_FIELD:
        fields["details"] = None
    return activity.model_copy(update=fields) if fields else activity
