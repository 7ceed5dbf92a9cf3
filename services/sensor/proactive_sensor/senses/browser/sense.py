"""Serving the extension's endpoint."""

import asyncio
import time

from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.web_server import serving
from proactive_sensor.senses.browser import pairing
from proactive_sensor.senses.browser.endpoint import Endpoint
from proactive_sensor.senses.browser.reader import NOTE_SECONDS, Reader
from proactive_sensor.senses.errors import NotRunning, Unfinished
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.roster import Source
from proactive_sensor.windows.sentences import in_words

LONG_UNHEARD = 7 * 86_400


def sources(settings: Settings) -> dict[str, Source]:
    return {"browser extension": listen}


async def listen(outlet: Outlet) -> None:
    endpoint = Endpoint(Reader(outlet), pairing.address(outlet.home).token)
    with pairing.listen(outlet.home) as listener:
        async with serving(endpoint.app(), listener):
            await asyncio.Event().wait()


async def check(settings: Settings, home: Home) -> str:
    answers = await asyncio.to_thread(pairing.sensor_answers, home)
    if not answers:
        pairing.listen(home).close()
    if not (heard := pairing.last_heard(home)):
        raise Unfinished("No browser is paired.", "Run `proactive browser`.")
    ago = max(time.time() - heard.time, 0)
    when = f"within {in_words(NOTE_SECONDS)}" if ago < NOTE_SECONDS else f"{in_words(ago)} ago"
    paired = f"Paired with {heard.browser}, last heard {when}."
    if not answers:
        raise Unfinished(f"{paired} {NotRunning()}", "Start or restart `proactive up`.")
    if ago > LONG_UNHEARD:
        raise Unfinished(paired, "Run `proactive browser`, and load the extension again.")
    return paired
