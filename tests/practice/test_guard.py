"""Both servers here are the test's own: the site, and another origin that must hear nothing."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_executor.browsing.browser import open_tab
from proactive_executor.browsing.guard import Guard, origin_of
from proactive_executor.browsing.page import Action, Page
from proactive_executor.browsing.tab import BrowsingError, Tab
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings.practice import PracticeSettings
from tests.executor.site import Site

REMOTE = "https://wiki.example.org"


async def press(tab, page, label):
    number = [element.label for element in page.elements].index(label)
    return await tab.act(page, Action(kind="click", element=number))


def paths(site):
    return [path for path, _ in site.requests if path != "/favicon.ico"]


@pytest.mark.parametrize(
    ("urls", "options", "writable"),
    [
        ([REMOTE], {}, ()),
        ([REMOTE, "https://cdn.example.org"], {"test_copy": True}, (REMOTE,)),
        (["http://localhost:81/a", REMOTE], {}, ("http://localhost:81",)),
        (["http://[::1]:81"], {}, ("http://[::1]:81",)),
        (["http://127.0.0.1"], {"read_only": True}, ()),
        (["http://localhost.example.org", "http://127.0.0.1.example.org"], {}, ()),
    ],
)
def test_data_may_change_only_on_this_machine_or_on_a_test_copy(urls, options, writable):
    assert Guard.around(urls, **options).writable == writable


@pytest.mark.parametrize(
    ("method", "url", "sent"),
    [
        ("GET", "https://WIKI.example.org:443/search?q=tea", True),
        ("GET", f"{REMOTE}/deleted-scenes", True),
        ("POST", f"{REMOTE}/search", False),
        ("DELETE", f"{REMOTE}/page", False),
        ("GET", f"{REMOTE}/page?do=%64elete", False),
        ("GET", "http://wiki.example.org/", False),
        ("GET", f"{REMOTE}:8443/", False),
        ("GET", f"{REMOTE}@other.example.org/", False),
    ],
)
def test_a_remote_site_is_only_read(method, url, sent):
    assert (Guard.around([REMOTE]).refusal(method, url) is None) == sent


@pytest.mark.parametrize(
    "url", ["file:///etc", "http://", "http://a;b", "http://*", "http://me:pw@a.test", "http://a:x"]
)
def test_what_is_not_a_plain_web_address_is_refused(url):
    with pytest.raises(ProactiveError):
        Guard.around([url])


@given(st.text("ab1.:/@[]\\;*% é", max_size=14))
def test_an_origin_is_its_own_origin_and_cannot_widen_the_proxys_rules(rest):
    origin = origin_of(f"http://{rest}")
    assert origin is None or (origin_of(origin) == origin and not set(origin) & set(";*@\\ "))


async def test_actions_are_paced():
    tab, began = Tab(None, Guard.around([REMOTE]), pause=0.05), time.monotonic()
    for _ in range(3):
        await tab.act(Page(url=REMOTE), Action(kind="back"))
    assert time.monotonic() - began >= 0.1


@pytest.mark.usefixtures("chromium")
async def test_nothing_reaches_another_origin_and_nothing_is_downloaded_or_remembered():
    with Site() as site, Site() as other:
        away = other.add("/", "elsewhere")
        site.add("/bounce", status=302, location=away)
        site.add("/file", "data", content_disposition="attachment; filename=a.txt")
        site.add("/next", "<h1>Next</h1>")
        url = site.add(
            "/",
            f"""<img src="{away}"><iframe src="{away}"></iframe><a href="{away}">Away</a>
            <a href="/bounce">Bounce</a> <a href="/file">File</a> <a href="/file" download>Keep</a>
            <a href="/next" target="_blank">Next</a>
            <button onclick="location = '{away}'">Jump</button>
            <button onclick="window.open('{away}'); fetch('{away}');
              navigator.sendBeacon('{away}');
              new WebSocket('{away.replace("http", "ws")}')">Leak</button>
            <script>document.title = localStorage.seen || "new"; localStorage.seen = "old"</script>
            """,
            set_cookie="login=1",
        )
        async with open_tab(Guard.around([url]), PracticeSettings()) as tab:
            downloads = []
            tab.driver.on("download", lambda download: downloads.append(download))
            page = await tab.open(url)
            assert [e.label for e in page.elements] == ["Bounce", "File", "Next", "Jump", "Leak"]
            for label in ("Leak", "Bounce", "Jump", "File"):
                page = await press(tab, page, label)
                assert page.url == url
                assert ("off the site" in page.complaint) == (label in ("Bounce", "Jump"))
            assert [bool(await download.failure()) for download in downloads] == [True]

            page = await press(tab, page, "Next")
            assert page.heading == "Next"
            assert (await tab.act(page, Action(kind="back"))).title == "old"
            site.requests.clear()
            assert (await tab.open(url)).title == "new"
            assert "cookie" not in site.requests[0][1]
            with pytest.raises(BrowsingError, match="--allow"):
                await tab.open(url + "bounce")
    assert other.requests == []


@pytest.mark.usefixtures("chromium")
async def test_a_site_that_may_not_change_is_searched_and_sent_nothing_else():
    with Site() as site:
        site.add("/old", status=302, location="/delete")
        site.add("/find?q=tea", "<h1>Found</h1>")
        url = site.add(
            "/",
            """<form method="post" action="/save"><button>Save</button></form>
            <button onclick="fetch('/api', {method: 'PUT'}); new WebSocket('/live')">Sync</button>
            <button onclick="confirm('Sure?') && fetch('/sure')">Go on</button>
            <a href="/7">Delete</a> <a href="/item?do=remove">Tidy</a>
            <form action="/find"><input name="q" placeholder="Search"></form><a href="/old">Old</a>
            <script>onpagehide = () => {
              navigator.sendBeacon("/bye"); fetch("/bye", {method: "POST", keepalive: true}) }
            </script>""",
        )
        async with open_tab(Guard.around([url], read_only=True), PracticeSettings()) as tab:
            page = await tab.open(url)
            for label in ("Sync", "Go on", "Save", "Delete", "Tidy", "Old"):
                page = await press(tab, page, label)
                assert ("not allowed" in page.complaint) == (label not in ("Sync", "Go on"))
            page = await tab.act(page, Action(kind="type", element=5, text="tea"))
            assert page.heading == "Found"
            assert not tab.sent_changes
    assert paths(site) == ["/", "/old", "/find?q=tea"]
