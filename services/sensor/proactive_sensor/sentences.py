"""One plain sentence, and the facts behind it, for what was in front."""

import re
from typing import Any
from urllib.parse import unquote

from proactive_schemas import Activity
from proactive_sensor import sites, titles, workspace
from proactive_sensor.apps import App, Kind, identify
from proactive_sensor.focus import Sight

_BLANK_PAGE = re.compile(
    r"new tab|start page|speed dial|untitled|loading\W*|about:blank|neuer tab|nouvel onglet"
    r"|nueva pestaña|nova (?:guia|aba)|nuova scheda|новая вкладка|新建?标签页|新しいタブ|새 탭|",
    re.IGNORECASE,
)
_MEETINGS_HOME = re.compile(r"(?:Zoom(?: Workplace| Cloud Meetings| -).*|Settings|Webex)")
_CALL_WINDOW = re.compile(
    r"\b(?:meeting|call|huddle|besprechung|anruf|réunion|appel|reunión|llamada|reunião|riunione)\b"
    r"|会议|会議|通话|通話",
    re.IGNORECASE,
)
_CALLING_MESSENGERS = {"Teams", "Slack", "Skype", "Discord", "WhatsApp", "Signal", "Lark"}
_CHAT_WINDOW = re.compile(
    r"^(?:Chat|Calendar|Activity) \||^[#@]|\((?:Channel|DM)\)|\w-call|call-\w"
)
_DESKTOP_TITLES = {"", "Program Manager", "Task Switching", "Task View"}
_APP_WORDING = {
    Kind.WRITER: ("Worked on", "editing"),
    Kind.EDITOR: ("Worked on", "editing"),
    Kind.READER: ("Read", "reading"),
    Kind.LEISURE: ("Played", "leisure"),
}


def describe(sight: Sight) -> Activity | None:
    """None where there is nothing to say: the desktop, a launcher, an empty tab."""
    app = identify(sight.app)
    if sight.in_browser:
        return _page(sight, app)
    if app.name.casefold() == "applicationframehost":  # Windows runs its Store apps in this one
        app = identify("".join(titles.segments(titles.clean(sight.title))[-1:]))
    title = _without_app(titles.clean(sight.title), app)
    if _is_desktop(app, title) or not (app.name or title or sight.file):
        return None
    if _is_call(app, titles.clean(sight.title)):
        return _call("window", app.name, app)
    file, project = _workspace(sight, app)
    if file:
        return _edit(sight, app, title, file, project)
    if app.kind is Kind.TERMINAL:
        text = f"Used the terminal: {title}" if title else "Used the terminal"
        return _activity("window", text, app, title=title, category="terminal", project=project)
    verb, category = _APP_WORDING.get(app.kind, ("Viewed", None))
    place = f" in {app.name}" if app.name else ""
    text = f"{verb} '{title}'{place}" if title else f"Used {app.name}"
    return _activity("window", text, app, title=title, category=category, project=project)


def in_words(seconds: float) -> str:
    sizes = (("day", 86_400), ("hour", 3600), ("minute", 60))
    unit, size = next((each for each in sizes if seconds >= 2 * each[1]), ("second", 1))
    count = round(seconds / size)
    return f"{count} {unit}{'s' * (count != 1)}"


def _activity(source: str, text: str, app: App, **facts: Any) -> Activity:
    known = {name: value for name, value in facts.items() if value}
    return Activity(source=source, text=text, app=app.name or None, **known)


def _without_app(title: str, app: App) -> str:
    last = "".join(titles.segments(title)[-1:])
    if identify(last).name.casefold() != app.name.casefold():
        return title
    return title.removesuffix(last).rstrip(" -–—|·•")


def _page(sight: Sight, app: App) -> Activity | None:
    title = titles.clean(sight.page)
    if _BLANK_PAGE.fullmatch(title):
        title = titles.page_title(sight.title)
    scheme = sites.split_url(sight.url).scheme
    url = sight.url if scheme in ("http", "https", "file") else ""
    source, site = "web" if sight.url else "window", sites.site_of(url)
    if sites.is_call(url, title):
        return _call(source, site or app.name, app)
    leisure = sites.is_leisure(url, title)
    if search := sites.search_in_url(url) or (None if url else sites.search_in_title(title)):
        text = f"Searched {search.engine} for '{search.terms}'"
        category = "leisure" if leisure else "search"
        facts = {"title": title, "url": url, "query": search.terms}
        return _activity(source, text, app, category=category, **facts)
    if _BLANK_PAGE.fullmatch(title) and not url:
        untitled = app.name and not (sight.title or sight.url)
        return _activity(source, f"Used {app.name}", app) if untitled else None
    if sites.site_of(title) == site and site:  # a page without a title shows its address
        title = ""
    name = title or titles.clean(unquote(workspace.base_name(sites.split_url(url).path)))
    verb, category = ("Browsed", "leisure") if leisure else ("Read", "reading")
    place = f" on {site}" if site else f" in {app.name}" if app.name else ""
    text = f"{verb} '{name}'{place}" if name else f"Opened {site or 'a folder'}"
    return _activity(source, text, app, title=title, url=url, category=category)


def _is_desktop(app: App, title: str) -> bool:
    """Explorer and Finder draw the desktop too."""
    bare = app.name.casefold() in ("explorer", "finder") and title in _DESKTOP_TITLES
    return bare or app.kind is Kind.DESKTOP


def _is_call(app: App, title: str) -> bool:
    if app.kind is Kind.MEETINGS:
        return not _MEETINGS_HOME.fullmatch(title)
    may_call = app.name in _CALLING_MESSENGERS and not _CHAT_WINDOW.search(title)
    return may_call and bool(_CALL_WINDOW.search(title))


def _call(source: str, place: str, app: App) -> Activity:
    # A call's title names the people in it, and its address lets anyone join.
    return _activity(source, f"Was in a call on {place or 'the web'}", app, category="call")


def _workspace(sight: Sight, app: App) -> tuple[str, str]:
    title, file, project = titles.clean(sight.title), "", ""
    if app.kind is Kind.EDITOR:
        file, project = workspace.in_editor(title, app)
    elif app.kind is Kind.TERMINAL:
        file, project = workspace.edited_in_terminal(title), workspace.project_at(title)
    reported = titles.clean(workspace.base_name(sight.project))
    return titles.plain(sight.file) or file, reported or project


def _edit(sight: Sight, app: App, title: str, file: str, project: str) -> Activity:
    text = f"Edited {workspace.base_name(file)}" + (f" in project {project}" if project else "")
    folder = sight.project if workspace.base_name(sight.project) != sight.project else ""
    details = {"language": sight.language, "branch": sight.branch, "folder": folder}
    return _activity(
        "editor" if sight.file else "window",
        text,
        app,
        title=title,
        category="editing",
        file=file,
        project=project,
        details={name: titles.plain(value) for name, value in details.items() if value},
    )
