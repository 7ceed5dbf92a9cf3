"""The file and project that an editor's or a terminal's title names."""

import re

from proactive_sensor.apps import App, identify
from proactive_sensor.titles import segments

_FILE = re.compile(
    r"[^<>|?*]*\.[A-Za-z][\w+]{0,11}|(?:.*[/\\])?(?:Makefile|Dockerfile|Gemfile|LICENSE|README)"
)
_ASIDE = re.compile(r" ?[(\[]([^()\[\]]*)[)\]](?= |$)")
_NOT_A_PROJECT = re.compile(
    r"Welcome|Settings|Untitled.*|Get Started|Insiders|Administrator|Modified|Untracked"
    r"|(?:Microsoft|GNU) .*|Workspace|Working Tree|Index|Running|Debugging|UNREGISTERED|\w+: .*|\d+"
)
_FOLDER = re.compile(r"(?:^|[ :])((?:~|[A-Za-z]:|/(?:home|Users|srv|opt|mnt|[a-z]))[/\\][^\s>:]+)")
_NOT_A_PROJECT_FOLDER = re.compile(
    r"home|users|code|src|dev|projects?|work|repos?|source|git|github|documents|desktop|downloads"
    r"|srv|opt|mnt|[a-z]:?|~|",
    re.IGNORECASE,
)
_TERMINAL_EDITOR = re.compile(r"(?:^|[ :])(?:n?vim?|nano|hx|emacs|micro) ([^\s-]\S*)")
_VIM_TITLE = re.compile(r"^(\S+) .*- N?VIM\d*$", re.IGNORECASE)


def base_name(path: str) -> str:
    """The last part of a path of any platform."""
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]


def in_editor(title: str, app: App) -> tuple[str, str]:
    """The file and the project. Editors differ in their order, but only one looks like a file."""
    parts = [part for part in segments(title) if identify(_ASIDE.sub("", part)) != app]
    names = [name for part in parts if (name := _ASIDE.sub("", part).strip())]
    # A project can be named like a file. JetBrains' editors, known by their dash, put it first.
    file = next(filter(_FILE.fullmatch, names[::-1] if " – " in title else names), "")
    asides = [aside for part in parts for aside in _ASIDE.findall(part)]
    others = [name for name in names if name != file]
    projects = (others if file else others[::-1]) + asides
    project = next((name for name in projects if not _NOT_A_PROJECT.fullmatch(name)), "")
    folder = project or file.removesuffix(base_name(file))
    return file, project_at(folder) or base_name(project)


def edited_in_terminal(title: str) -> str:
    found = _VIM_TITLE.search(title) or _TERMINAL_EDITOR.search(title)
    return found[1] if found and _FILE.fullmatch(found[1]) else ""


def project_at(title: str) -> str:
    """The first folder of a path in the title that is not one where people keep projects."""
    found = _FOLDER.search(_ASIDE.sub(r" \1", title))
    if not found or re.search(r"\.exe\b|\\(?:windows|program)\b", found[1], re.IGNORECASE):
        return ""
    path = re.sub(r"^.*?[/\\](?:home|Users)[/\\][^/\\]+", "", found[1])
    folders = (name for name in re.split(r"[/\\]", path) if not name.startswith("."))
    return next((name for name in folders if not _NOT_A_PROJECT_FOLDER.fullmatch(name)), "")
