"""What becomes of the extension's reports: tabs go to the timeline, and text to the outlet."""

import time

from proactive_schemas import MAX_TEXT, Activity, Content
from proactive_sensor.privacy.content import mask_text
from proactive_sensor.scenes import same, scene_of
from proactive_sensor.senses.browser.pairing import Heard, note_heard
from proactive_sensor.senses.browser.reports import Front, Text
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.watchers.sight import Sight

NOTE_SECONDS = 1800
"""The note for `proactive doctor` is a write to disk."""


class Reader:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet, self._tabs = outlet, outlet.tabs
        self._noted = 0.0

    async def see(self, front: Front) -> bool:
        """Whether the page's text is wanted. Until then it stays in the page."""
        now = time.time()
        self._tabs.note_presence(front.presence, now)
        self._tabs.note_front(front.profile, front.visit, front.sight, now)
        if front.password and front.visit:
            self._tabs.take_back(front.visit)
        if abs(now - self._noted) >= NOTE_SECONDS:
            self._noted = now
            note_heard(self._outlet.home, Heard(browser=front.browser, time=now))
        page = await self._page(front.sight)
        told = self._told(page)
        if not told or front.presence != "active":
            self._tabs.changed.set()
        return bool(told and not told.query)

    async def keep(self, report: Text) -> bool:
        page = await self._page(report.sight)
        told = self._told(page)
        # A selection was asked for, however briefly its page has been in front.
        if not page or (report.form == "page" and (not told or told.query)):
            return False
        text = mask_text(report.text) if len(report.text) > MAX_TEXT else report.text
        details = {"app": page.app} if page.app else None  # a selection may have no activity
        content = Content(
            form=report.form, text=text, title=page.title, url=page.url, details=details
        )
        return bool(await self._outlet.share(content, seen_in=told))

    async def _page(self, sight: Sight) -> Activity | None:
        """Its activity, unless it is paused, hidden, reduced or a call."""
        await self._outlet.catch_up()
        if not sight.url or self._outlet.paused():
            return None
        scene = scene_of(sight, self._outlet.privacy)
        return scene if isinstance(scene, Activity) and scene.url else None

    def _told(self, page: Activity | None) -> Activity | None:
        return self._tabs.told if page and same(self._tabs.told, page) else None
