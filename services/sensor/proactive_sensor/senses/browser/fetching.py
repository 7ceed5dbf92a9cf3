"""Without the extension: asking a public site for a page that was visited, as a stranger would."""

import asyncio
import re
import time
from collections import deque
from urllib.parse import unquote

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.power import on_battery
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Content
from proactive_sensor.privacy import Privacy
from proactive_sensor.scenes import scene_of
from proactive_sensor.senses.outlet import SENSED, Outlet
from proactive_sensor.senses.roster import Source
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.windows.sites import split_url
from proactive_toolkit import addresses, main_text, web
from proactive_toolkit.masks.secrets import SECRET
from proactive_toolkit.tool_error import ToolError

MAX_AN_HOUR = 60
AGAIN_SECONDS = 86_400
PARSE_SECONDS = 60

# Opening such an address can do something, or use up a link that works once.
_ACTS = re.compile(
    r"(?:un)?subscribe|(?:log|sign|opt)[-_]?(?:out|off)|confirm|verify|activate|reset|delete|remove"
    r"|cancel|approve|accept|decline|invite|redeem|callback",
    re.IGNORECASE,
)
_PASSWORD_FIELD = re.compile(r"<input\b[^<>]{0,2000}\btype\s*=\s*[\"']?password", re.IGNORECASE)


def sources(settings: Settings) -> dict[str, Source]:
    return {"page fetcher": follow}


async def follow(outlet: Outlet) -> None:
    """On battery the latest pages wait, in RAM, for the first activity on mains power."""
    tried: dict[int, float] = {}
    waiting = deque[Activity](maxlen=MAX_AN_HOUR)
    async for latest in outlet.activities:
        if latest.url and not outlet.tabs.showed(latest) and may_fetch(latest, outlet.privacy):
            waiting.append(latest)
        while waiting and not on_battery():
            activity, now = waiting.popleft(), time.time()
            tried = {page: at for page, at in tried.items() if now - at < AGAIN_SECONDS}
            busy = sum(now - at < 3600 for at in tried.values()) >= MAX_AN_HOUR
            if busy or hash(activity.url) in tried or not await _is_still_due(activity, outlet):
                continue
            tried[hash(activity.url)] = now
            if content := await _fetch(activity, outlet.privacy):
                await outlet.share(content, seen_in=activity)
            else:
                SENSED.labels("page", "unfetched").inc()


async def _is_still_due(activity: Activity, outlet: Outlet) -> bool:
    await outlet.catch_up()
    is_withheld = outlet.paused() or outlet.is_forgotten(activity)
    return not is_withheld and may_fetch(activity, outlet.privacy)


def may_fetch(activity: Activity, privacy: Privacy) -> bool:
    """That the host is public is settled on connecting, since only then is its address known."""
    url, title = activity.url or "", activity.title or ""
    parts = split_url(url)
    if activity.category != "reading" or parts.scheme not in ("http", "https") or parts.query:
        return False
    if not title or SECRET in unquote(url) + title or parts.username is not None:
        return False
    acts = any(_ACTS.fullmatch(step.partition(".")[0]) for step in parts.path.split("/"))
    return not (acts or addresses.is_loopback(parts.hostname or "")) and _read(url, title, privacy)


def is_same_page(seen: str, fetched: str) -> bool:
    """By their titles. Without cookies or its query, an address often gives another page."""
    one, other = (set(re.findall(r"\w+", title.casefold())) for title in (seen, fetched))
    return bool(one) and len(one & other) >= 0.75 * len(one | other)


def _read(url: str, title: str, privacy: Privacy) -> bool:
    """Whether the rules in force let it be told in full, as something read."""
    scene = scene_of(Sight(url=url, page=title), privacy)
    return isinstance(scene, Activity) and scene.category == "reading"


async def _fetch(activity: Activity, privacy: Privacy) -> Content | None:
    try:
        reply = await web.fetch(
            activity.url or "", headers={"Accept": "text/html"}, public_except=()
        )
        if "html" not in reply.headers.get("content-type", "").lower():
            return None
        if _PASSWORD_FIELD.search(html := reply.html):
            return None
        async with asyncio.timeout(PARSE_SECONDS):
            [(title, text)] = await main_text.extract([html])
    except (ToolError, TimeoutError):  # its words would name the site
        return None
    if not (is_same_page(activity.title or "", title) and _read(str(reply.url), title, privacy)):
        return None
    return Content(text=text, title=activity.title, url=activity.url, details={"fetched": True})


async def check(settings: Settings, home: Home) -> str:
    sentence = "A page that was visited is asked for once more, and its text is read like this."
    [(_, text)] = await main_text.extract([f"<html><body><article><p>{sentence}</p></article>"])
    if sentence not in text:
        raise ProactiveError("Cannot read a page's text. Install Proactive again.")
    return "Reads a sample page. It needs addresses, as from ActivityWatch's browser extension."
