import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_runtime.errors import ProactiveError
from tests.harness.recording import Recording

PRIVATE = "Mozilla Firefox Private Browsing"
ELSEWHERE = "Switched to another window"
LEFT = "Went away from the computer"
PARSER = "Edited parser.py in project lexer"


def test_each_thing_is_told_once_with_all_that_is_known(day, played):
    day.edit("parser.py", "lexer")
    day.edit("parser.py", "lexer", mark="● ")
    day.window("Slack", "general", 1)
    day.edit("parser.py", "lexer")
    day.window("kitty", "make", 2)
    day.page("(2) Tasks", "https://example.com/tasks?session=1#top")
    day.page("(3) Tasks", "https://example.com/tasks?session=1#end")
    edit, page = played(day)
    assert (edit.source, edit.text) == ("editor", PARSER)
    assert edit.file == "/home/dev/code/lexer/parser.py"
    assert (page.text, page.url) == ("Read 'Tasks' on example.com", "https://example.com/tasks")
    assert (page.switches, (page.time - edit.time).total_seconds()) == (2, 33)


def test_spinners_and_clocks_add_up_to_one_stay(day, told):
    for second, spinner in enumerate("⠋⠙⠹⠸⠼⠴⠦⠧"):
        day.window("kitty", f"{spinner} build {second * 10}% 00:0{second}", 1)
    assert told(day) == ["Used the terminal: build 0% 00:00"]


def test_a_new_search_needs_no_dwell_but_going_back_to_it_does(day, played):
    day.search("one", 1)
    day.page("Answer", "https://example.com/1")
    day.search("one", 1)
    day.search("two", 1)
    assert [activity.query for activity in played(day)] == ["one", None, "two"]


def test_a_background_tab_is_not_told(day, told):
    day.add("web-firefox", {"url": "https://example.com/radio", "title": "Radio"}, 100)
    day.edit("parser.py", "lexer", 50)
    day.window("chrome.exe", "Other - Google Chrome", 50)
    assert told(day) == [PARSER, "Read 'Other' in Chrome"]


def test_a_chrome_window_that_its_extension_cannot_see_is_taken_for_incognito(day, told):
    day.add("web-chrome", {"url": "https://example.com/tasks", "title": "Tasks"}, 100)
    day.window("Chromium", "Tasks - Chromium", 50)
    day.window("Chromium", "Zelda - Chromium", 50)
    assert told(day) == ["Read 'Tasks' on example.com", ELSEWHERE]


@pytest.mark.parametrize("title", ["Google Chrome", "Chrome", "Renamed window - Google Chrome"])
def test_tabs_are_followed_in_a_window_that_does_not_show_their_titles(day, told, title):
    for offset, name in ((0, "One"), (20, "Two")):
        tab = {"url": f"https://example.com/{name}", "title": name}
        day.add("web-chrome", tab, 20, day.clock + offset)
    day.window("chrome.exe", title, 40)
    assert told(day) == ["Read 'One' on example.com", "Read 'Two' on example.com"]


def test_files_of_one_name_in_two_folders_differ(day, played):
    for folder in "ab":
        day.add("vscode", {"file": f"/p/{folder}/mod.rs", "project": "/p"}, 10)
        day.window("Code", "mod.rs - p - Visual Studio Code")
    assert [activity.file for activity in played(day)] == ["/p/a/mod.rs", "/p/b/mod.rs"]


@pytest.mark.parametrize("skew", [-3, -0.8, 0, 0.8, 3])
def test_a_private_windows_tab_never_shows_whenever_it_is_reported(day, played, skew):
    day.page("Tasks", "https://example.com/tasks")
    tab = {"url": "https://www.google.com/search?q=zelda", "title": "zelda - Google Search"}
    day.add("web-firefox", tab | {"incognito": False}, 200, day.clock + skew)
    day.window("firefox", f"zelda - Google Search — {PRIVATE}", 40)
    day.window("firefox", "Tasks — Mozilla Firefox", 20)
    day.window("unknown", "unknown", 100)
    activities = played(day)
    assert "zelda" not in str(activities)
    tasks = "Read 'Tasks' on example.com"
    assert [activity.text for activity in activities] == [tasks, ELSEWHERE, tasks, ELSEWHERE]


@pytest.mark.parametrize("skew", [-3, 0, 3])
@pytest.mark.parametrize("tab_title", ["Zelda's page", "Loading…"])
def test_an_excluded_sites_window_never_shows(day, told, skew, tab_title):
    day.edit("parser.py", "lexer")
    tab = {"url": "https://hidden.example/1", "title": tab_title}
    day.add("web-firefox", tab, 20, day.clock + skew)
    day.window("firefox", "Zelda's page — Mozilla Firefox", 20)
    assert told(day, privacy={"exclude": ["hidden.example"]}) == [PARSER]


def test_an_excluded_editors_watcher_never_shows(day, told):
    day.window("kitty", "make")
    day.edit("parser.py", "lexer")
    day.clock += 60
    day.add("vscode", {"file": "/p/alone.py"}, 20)
    assert "py" not in str(told(day, privacy={"exclude": ["Visual Studio Code"]}))


def test_an_excluded_folder_hides_its_files_window(day, told):
    day.window("kitty", "make")
    day.edit("parser.py", "lexer")
    assert told(day, privacy={"exclude": ["dev/code"]}) == ["Used the terminal: make"]


def test_hidden_time_looks_like_the_desktop_and_is_not_credited(day, played):
    for app, title in (("KeePassXC", "Vault"), ("gnome-shell", ""), ("firefox", f"A — {PRIVATE}")):
        day.edit("parser.py", "lexer")
        day.window(app, title, 60)
    blanks = [activity.model_dump(exclude={"id", "time"}) for activity in played(day)[1::2]]
    assert len(blanks) == 3 and blanks[0] == blanks[1] == blanks[2]
    assert blanks[0]["text"] == ELSEWHERE


@pytest.mark.parametrize("wayland", [False, True])
def test_the_browser_and_editor_watchers_work_alone(day, told, wayland):
    if wayland:
        day.add("window", {"app": "unknown", "title": "unknown"}, 100)
    for watcher, data in (
        ("web-firefox", {"url": "https://example.com/a", "title": "Tasks"}),
        ("web-firefox", {"url": "https://example.com/b", "title": "Zelda", "incognito": True}),
        ("vscode", {"file": r"C:\lexer\parser.py", "project": r"C:\lexer"}),
    ):
        day.add(watcher, data, 0)
        day.clock += 20
    assert told(day)[:2] == ["Read 'Tasks' on example.com", PARSER]


def test_overlapping_away_records_are_one_absence(day, played):
    day.edit("parser.py", "lexer", 60)
    day.add("window", {"app": "Spotify", "title": "Next song"}, 1500)
    for seconds in (200, 900):
        day.add("afk", {"status": "afk"}, seconds)
    day.afk(1500)
    day.add("afk", {"status": "not-afk"}, 60)
    day.edit("parser.py", "lexer", 60)
    activities = played(day)
    assert [each.text for each in activities] == [
        PARSER,
        LEFT,
        "Came back after 25 minutes",
        PARSER,
    ]
    assert [each.away for each in activities] == [None, True, False, None]
    assert activities[2].duration == 1500


@pytest.mark.parametrize("locked", [False, True])
def test_sleep_and_the_lock_screen_are_away(day, told, locked):
    day.edit("parser.py", "lexer")
    if locked:
        day.add("window", {"app": "LockApp.exe", "title": "Windows Default Lock Screen"}, 3600)
    day.clock += 3600
    day.edit("parser.py", "lexer")
    assert told(day) == [PARSER, LEFT, "Came back after 60 minutes", PARSER]


@pytest.mark.parametrize("return_recorded", [False, True])
def test_an_away_record_of_days_does_not_swallow_work(day, played, return_recorded):
    day.add("afk", {"status": "afk"}, 134 * 3600)
    day.clock += 3600
    if return_recorded:
        day.add("afk", {"status": "not-afk"}, 100)
    for _ in range(3):
        day.edit("parser.py", "lexer")
        day.window("kitty", "make")
    left, back, *work = played(day)
    assert left.away and 3600 <= back.duration <= 3610
    assert sum(activity.text == PARSER for activity in work) >= 2


def test_a_renamed_host_counts_but_another_machine_does_not(day, told):
    day.window("kitty", "before")
    day.host = "desk.local"
    day.add("afk", {"status": "not-afk"}, 10)
    day.window("kitty", "after")
    day.host, day.clock = "desk-synced-from-other", day.clock - 10
    day.add("afk", {"status": "afk"}, 11)
    day.window("kitty", "other machine", 11)
    assert told(day) == ["Used the terminal: before", "Used the terminal: after"]


def test_android_has_apps_and_no_titles(day, told):
    for app in ("Maps", "Pixel Launcher", "Bitwarden", "WhatsApp", "Chrome"):
        day.add("window", {"app": app, "package": "com.example", "classname": "Main"}, 10)
        day.clock += 10
    assert told(day) == ["Used Maps", "Read or wrote messages", "Used Chrome"]


ANY_TEXT = st.text(st.characters(), max_size=20) | st.sampled_from(
    [
        "Code",
        "firefox",
        "kitty",
        "a.py - b",
        "\ud83d",
        "\u200b",
        "*",
        "ﷺ" * 3000,
        "http://[",
        "x." * 2000,
    ]
)
ANY_DATA = st.dictionaries(
    st.sampled_from(["app", "title", "url", "file", "project", "status"]),
    ANY_TEXT | st.sampled_from([None, 1, [], "afk", "not-afk", "https://bing.com/search?q=%00"]),
)
WATCHERS = st.sampled_from(["window", "window", "afk", "web-firefox", "vscode"])


@given(st.lists(st.tuples(WATCHERS, ANY_DATA, st.integers(-5, 400), st.integers(0, 400))))
def test_any_events_give_valid_activities_in_order(played, events):
    day = Recording(1_700_000_000)
    for watcher, data, seconds, offset in events:
        day.add(watcher, data, seconds, day.clock + offset)
    try:
        activities = played(day)
    except ProactiveError as error:
        assert "no activity" in str(error)
        return
    assert activities == [
        type(each).model_validate_json(each.model_dump_json()) for each in activities
    ]
    assert activities == sorted(activities, key=lambda activity: activity.time)
    assert len({activity.id for activity in activities}) == len(activities)
