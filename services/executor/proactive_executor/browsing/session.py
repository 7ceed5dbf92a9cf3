"""A sign-in in use. Its pages are the person's own, and come under their privacy rules."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from proactive_executor.browsing.page import Element, Page
from proactive_executor.browsing.risks import asks_to_sign_in
from proactive_executor.browsing.sign_ins import SignedOut, SignIn, file_of, own_part
from proactive_runtime.bus import BusUnreachable
from proactive_runtime.bus.nats_server import join_bus
from proactive_runtime.caches import forgetful_cache
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Control
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.masks.written import mask_code
from proactive_toolkit.model.withholding import stored
from proactive_toolkit.steering import Steering

LOOK_SECONDS = 5
"""Between tasks, a pause or a new exclusion is looked for at most this often."""


class Session:
    def __init__(
        self,
        sign_in: SignIn,
        home: Home,
        settings: Settings,
        steering: Steering | None = None,
        *,
        records: bool = False,
    ) -> None:
        """One that `records` pages stops at a pause. Accepted work goes on."""
        self.sign_in, self._home, self._settings = sign_in, home, settings
        self._records, self._looked, self._read_to = records, -float("inf"), 0
        self._steer(steering or Steering())

    async def check(self) -> None:
        """Raises if the person has paused, excluded the site, or taken the sign-in away."""
        url = self.sign_in.url
        if not file_of(self._home, url).exists():
            raise SignedOut("The sign-in has been removed.", url)
        if time.monotonic() - self._looked > LOOK_SECONDS:
            await self._read_steering()
        if self._excluded.found_in(url):
            raise ProactiveError(f"You have excluded {url}, so it is not opened as you.")
        if self._records and self._steering.is_paused(datetime.now(UTC)):
            raise ProactiveError(
                "Proactive is paused, and practice would record your pages. Run: proactive resume"
            )

    def hides(self, page: Page) -> bool:
        return bool(self._excluded.names) and self._excluded.found_in(*page.texts)

    def keep(self, profile: Any) -> None:
        """Sites renew their cookies. A sign-in that was removed or made anew is left as it is."""
        kept = SignIn.find(self._home, self.sign_in.url)
        if kept and kept.time == self.sign_in.time:
            kept.model_copy(update={"profile": own_part(profile, kept.url)}).save(self._home)

    def _steer(self, steering: Steering) -> None:
        self._steering = steering
        self._excluded = Excluded([*self._settings.privacy.exclude, *steering.excluded])

    async def _read_steering(self) -> None:
        user = self._settings.user
        with suppress(BusUnreachable):  # nothing is running, so nothing can have been ordered
            async with await join_bus(self._settings, self._home) as bus:
                await bus.enrol(user)
                last = await bus.last_sequence(user)
                goes_on = 0 < self._read_to <= last  # else the stream is unread, or was made again
                steering, after = (self._steering, self._read_to) if goes_on else (Steering(), 0)
                async for _, control in stored(bus, user, Control, after, last):
                    steering.apply(control)
            self._read_to = last
            self._steer(steering)
        self._looked = time.monotonic()


def is_signed_out(page: Page, status: int, gate: str) -> bool:
    """For the site's first page, which a signed-in person can always see."""
    return status in (401, 403) or urlsplit(page.url).path == gate or asks_to_sign_in(page)


def masked(page: Page) -> Page:
    """Without the keys and passwords that it shows. What an agent typed stays."""

    def bare(element: Element) -> Element:
        value = element.value
        if element.role == "field" and value and not element.changed:
            label = element.label.replace("=", " ")
            named = _masked(f"{label}={value}").partition("=")[2]
            value = "" if element.format == "password" else named
        context = tuple(map(_masked, element.context))
        words = {"name": _masked(element.name), "value": value, "context": context}
        return element.model_copy(update=words)

    elements = tuple(map(bare, page.elements))
    return page.model_copy(update={"text": _masked(page.text), "elements": elements})


@forgetful_cache(2000)
def _masked(text: str) -> str:
    return mask_code(text)
