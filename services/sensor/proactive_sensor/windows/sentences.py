"""One plain sentence, and the facts behind it, for what was in front."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from proactive_schemas import Activity
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.windows import calls, dialogs, searches, sites, titles, workspace
from proactive_sensor.windows.apps import App, Kind, identify
from proactive_sensor.windows.documents import document_name, shows_publication, signer

_BLANK_PAGE = re.compile(
    r"new tab|start page|speed dial|untitled|loading\W*|about:blank|neuer tab|nouvel onglet"
    r"|nueva pestaña|nova (?:guia|aba)|nuova scheda|новая вкладка|新建?标签页|新しいタブ|새 탭|",
    re.IGNORECASE,
)
_DESKTOP_TITLES = {"", "Program Manager", "Task Switching", "Task View"}
_PLAIN_EDITORS = {"Notepad", "Text Editor"}
_HAVE_DIALOGS = (Kind.BROWSER, Kind.EDITOR, Kind.WRITER, Kind.READER, Kind.OTHER)
_APP_WORDING = {
    Kind.WRITER: ("Worked on", "editing"),
    Kind.EDITOR: ("Worked on", "editing"),
    Kind.READER: ("Read", "reading"),
    Kind.LEISURE: ("Played", "leisure"),
}


def describe(sight: Sight) -> Activity | None:
    """None where there is nothing to say: the desktop, a launcher, a dialog, an empty tab."""
    app = identify(sight.app)
    if not sight.url and app.kind in _HAVE_DIALOGS and dialogs.is_dialog(sight.title, sight.app):
        return None
    if dialogs.is_our_page(titles.clean(sight.page) or sight.page_title, sight.url or app.address):
        return None
    if sight.in_browser:
        return _page(sight, app)
    if app.name.casefold() == "applicationframehost":  # Windows runs its Store apps in this one
        app = identify("".join(titles.segments(titles.clean(sight.title))[-1:]))
    elif app.kind is Kind.OTHER and not app.has_folders:
        app = signer(sight.title) or app
    if app.kind is Kind.OTHER and shows_publication(sight.title):
        app = replace(app, kind=Kind.READER, listed=False)
    title = document_name(sight.title, app)
    if _is_desktop(app, title) or not (app.name or title or sight.file):
        return None
    if calls.is_call_window(app, titles.clean(sight.title)):
        return _call("window", app.name, app)
    if app.kind is Kind.MEETINGS:  # its other windows are named after people too
        title = ""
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


def _page(sight: Sight, app: App) -> Activity | None:
    title = titles.clean(sight.page)
    if _BLANK_PAGE.fullmatch(title):
        title = sight.page_title
    scheme = sites.split_url(sight.url).scheme
    url = sight.url if scheme in ("http", "https", "file") else ""
    source, site = "web" if sight.url else "window", sites.site_of(url or app.address)
    if dialogs.is_browsers_own(title, sight.url or app.address):
        return None
    if calls.is_call(url or app.address, title) or calls.is_on_camera(sight.title):
        return _call(source, site or app.name, app)
    leisure = sites.is_leisure(url or app.address, title)
    if search := searches.search_on_page(url, title):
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


def _call(source: str, place: str, app: App) -> Activity:
    # A call's title names the people in it, and its address lets anyone join.
    return _activity(source, f"Was in a call on {place or 'the web'}", app, category="call")


def _workspace(sight: Sight, app: App) -> tuple[str, str]:
    title, file, project = titles.clean(sight.title), "", ""
    might_edit = (app.kind is Kind.OTHER and not app.has_folders) or app.name in _PLAIN_EDITORS
    if app.kind is Kind.EDITOR or (might_edit and workspace.shows_source(title)):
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
