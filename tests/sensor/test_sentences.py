import pytest

from proactive_sensor.watchers.sight import Sight
from proactive_sensor.windows.sentences import describe, in_words

EDITORS = [
    ("Code.exe", "● parser.py - lexer - Visual Studio Code"),
    ("Code.exe", "parser.py - lexer - Visual Studio Code [Administrator]"),
    ("code", "parser.py - lexer [SSH: build] - Visual Studio Code - Insiders"),
    ("code", "parser.py (Working Tree) (parser.py) - lexer (Workspace) - Visual Studio Code"),
    ("Code", "parser.py — lexer"),
    ("Cursor", "parser.py - lexer - Cursor"),
    ("pycharm64.exe", "lexer – parser.py"),
    ("jetbrains-idea", "lexer [~/IdeaProjects/lexer] – .../src/parser.py [lexer]"),
    ("sublime_text", "~/code/lexer/parser.py • (lexer) - Sublime Text (UNREGISTERED)"),
    ("devenv.exe", "lexer (Debugging) - parser.py* - Microsoft Visual Studio"),
    ("dev.zed.Zed", "lexer — parser.py"),
    ("Xcode", "lexer — parser.py — Edited"),
    ("gvim", "parser.py + (~/code/lexer/src) - GVIM1"),
    ("notepad++.exe", r"*C:\Users\sam\code\lexer\parser.py - Notepad++"),
    ("Alacritty", "parser.py (~/code/lexer) - NVIM"),
    ("kitty", "~/code/lexer: vim parser.py"),
]


@pytest.mark.parametrize("state", ["Saved", "Saved to this PC", "Compatibility Mode - Saving..."])
def test_a_documents_state_is_not_its_name(state):
    activity = describe(Sight("WINWORD.EXE", f"Plan.docx  -  {state} - Word"))
    assert activity.text == "Worked on 'Plan.docx' in Word"


@pytest.mark.parametrize(
    ("app", "title", "url"),
    [
        ("ApplicationFrameHost.exe", "Microsoft Solitaire Collection", ""),
        ("chrome.exe", "Cup final - Herald Sport - Google Chrome", ""),
        ("chrome.exe", "Cup final", "https://herald.example/sport/1"),
    ],
)
def test_store_games_and_sports_pages_are_leisure(app, title, url):
    assert describe(Sight(app, title, url)).category == "leisure"


@pytest.mark.parametrize(("app", "title"), EDITORS)
def test_an_editors_title_gives_the_file_and_project(app, title):
    activity = describe(Sight(app, title))
    assert activity.text == "Edited parser.py in project lexer"
    assert (activity.category, activity.project) == ("editing", "lexer")


@pytest.mark.parametrize(
    ("app", "title", "file", "project"),
    [
        ("Code", "page.tsx - next.js - Visual Studio Code", "page.tsx", "next.js"),
        ("WebStorm", "next.js – page.tsx", "page.tsx", "next.js"),
        ("Code", "[id].tsx - shop - Visual Studio Code", "[id].tsx", "shop"),
        ("Code", "Welcome - shop - Visual Studio Code", None, "shop"),
        ("Code", "main.go - terminal - Visual Studio Code", "main.go", "terminal"),
        ("mintty.exe", "MINGW64:/c/Users/sam/source/repos/shop/src", None, "shop"),
        ("gnome-terminal-server", "sam@box: ~/shop/src", None, "shop"),
        ("gnome-terminal-server", "sam@box: ~", None, None),
        ("cmd.exe", r"C:\WINDOWS\system32\cmd.exe", None, None),
    ],
)
def test_files_and_projects_are_not_confused(app, title, file, project):
    activity = describe(Sight(app, title))
    assert (activity.file, activity.project) == (file, project)


@pytest.mark.parametrize(
    ("app", "title"),
    [
        ("chrome.exe", "Tasks - Manual - Google Chrome"),
        ("Google Chrome", "Tasks - Manual - Audio playing - Google Chrome - Sam (Work)"),
        ("msedge.exe", "Tasks - Manual and 3 more pages - Personal - Microsoft\u200b Edge"),
        ("msedge.exe", "Tasks - Manual 和另外 2 个页面 - 个人 - Microsoft\u200b Edge"),
        ("org.mozilla.firefox", "(3) Tasks - Manual — Mozilla Firefox"),
        ("Brave-browser", "Tasks - Manual - Brave"),
        ("Safari", "Tasks - Manual"),
        ("some-fork", "Tasks - Manual - Chromium"),
    ],
)
def test_a_browsers_own_words_are_left_out(app, title):
    activity = describe(Sight(app, title))
    assert (activity.title, activity.category) == ("Tasks - Manual", "reading")


@pytest.mark.parametrize(
    ("title", "url", "engine"),
    [
        ("", "https://www.google.co.uk/search?client=x&q=c%2B%2B+maps#top", "Google"),
        ("", "google.com/search?q=c%2B%2B+maps", "Google"),
        ("", "https://duckduckgo.com/?t=h_&q=c%2B%2B%20maps", "DuckDuckGo"),
        ("", "https://www.baidu.com/s?ie=utf-8&wd=c%2B%2B+maps", "Baidu"),
        ("", "https://github.com/search?q=c%2B%2B+maps&type=code", "github.com"),
        ("c++ maps - Google Suche", "", "Google"),
        ("c++ maps - Recherche Google", "", "Google"),
        ("c++ maps at DuckDuckGo", "", "DuckDuckGo"),
        ("c++ maps_百度搜索", "", "Baidu"),
    ],
)
def test_searches(title, url, engine):
    activity = describe(Sight("firefox", title, url))
    assert activity.text == f"Searched {engine} for 'c++ maps'"
    assert (activity.category, activity.query) == ("search", "c++ maps")


@pytest.mark.parametrize(
    ("app", "title", "url", "category"),
    [
        ("Zoom.exe", "Zoom Meeting", "", "call"),
        ("zoom.us", "Reunión de Zoom", "", "call"),
        ("Zoom.exe", "Zoom Workplace", "", None),
        ("Zoom.exe", "Zoom Workplace - Licensed account", "", None),
        ("ms-teams.exe", "Meeting with Ana | Microsoft Teams", "", "call"),
        ("ms-teams.exe", "Chat | Meeting notes | Microsoft Teams", "", None),
        ("Slack", "Huddle: Ana - Harbour - Slack", "", "call"),
        ("Slack", "on-call (Channel) - Harbour - Slack", "", None),
        ("firefox", "Meet – abc-defg-hij — Mozilla Firefox", "", "call"),
        ("firefox", "Join", "https://us02web.zoom.us/j/123456789?pwd=x", "call"),
        ("firefox", "Pricing", "https://zoom.us/pricing", "reading"),
        ("firefox", "Otters - YouTube — Mozilla Firefox", "", "leisure"),
        ("firefox", "Docker tutorial - YouTube", "https://www.youtube.com/watch?v=1", "reading"),
        ("firefox", "Files", "https://www.dropbox.com/home", "reading"),
        ("Spotify.exe", "Artist - Song", "", "leisure"),
        ("YouTube", "", "", "leisure"),
        ("WindowsTerminal.exe", "PowerShell", "", "terminal"),
        ("WINWORD.EXE", "Report.docx - Word", "", "editing"),
        ("org.gnome.Evince", "paper.pdf", "", "reading"),
    ],
)
def test_categories(app, title, url, category):
    assert describe(Sight(app, title, url)).category == category


def test_a_call_names_neither_people_nor_its_address():
    call = describe(Sight("firefox", "Meet - Ana's review", "https://meet.google.com/abc-defg-hij"))
    assert (call.text, call.title, call.url) == ("Was in a call on meet.google.com", None, None)


@pytest.mark.parametrize(
    "sight",
    [
        Sight("chrome.exe", "New Tab - Google Chrome", "chrome://newtab/"),
        Sight("firefox", "Mozilla Firefox"),
        Sight("SearchHost.exe", "Search"),
        Sight("explorer.exe", "Task Switching"),
        Sight("explorer.exe", ""),
        Sight(),
    ],
)
def test_nothing_to_say(sight):
    assert describe(sight) is None


def test_lengths_of_time():
    words = [in_words(seconds) for seconds in (1, 95, 3300, 3 * 3600, 134 * 3600)]
    assert words == ["1 second", "95 seconds", "55 minutes", "3 hours", "6 days"]
