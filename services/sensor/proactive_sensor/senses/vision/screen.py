"""Screenshots, kept only when the window in front is known, and is one that may be reported."""

import asyncio
import contextlib
import time
from collections.abc import Sequence

from PIL import ImageGrab

from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import Activity
from proactive_sensor.live import SETTLE
from proactive_sensor.privacy import Privacy
from proactive_sensor.privacy.sensitive import SENTENCES
from proactive_sensor.scenes import scenes
from proactive_sensor.senses.vision.frames import Frame
from proactive_sensor.watchers.buckets import Bucket
from proactive_sensor.watchers.lags import MEMORY
from proactive_sensor.watchers.server import Server, Trouble

AROUND = 2.0
"""Seconds on each side of a screenshot, since the watchers time a switch only roughly."""


async def screenshot(settings: Settings, privacy: Privacy) -> Frame | None:
    if not settings.activitywatch.enabled:
        raise ProactiveError(
            "Screenshots need ActivityWatch, which tells when a private window is in front. "
            "Set `activitywatch.url`."
        )
    taken = time.time()
    frame = await asyncio.to_thread(_grab)
    await asyncio.sleep(AROUND + SETTLE)
    with contextlib.closing(Server(settings.activitywatch)) as server:
        try:
            buckets = await asyncio.to_thread(server.read, taken - MEMORY, time.time())
        except Trouble as trouble:
            raise ProactiveError(f"{trouble.cause} {trouble.fix}") from None
    return frame if may_be_seen(buckets, privacy, taken) else None


def may_be_seen(buckets: Sequence[Bucket], privacy: Privacy, taken: float) -> bool:
    shown = scenes(buckets, privacy, taken - AROUND, taken + AROUND)
    return any(span.start <= taken <= span.end for span in shown) and all(
        isinstance(span.what, Activity) and span.what.category not in (*SENTENCES, "call")
        for span in shown
    )


def _grab() -> Frame:
    try:
        return Frame.of(ImageGrab.grab())
    except OSError as error:
        raise ProactiveError(
            f"The screen cannot be captured ({error}). Run Proactive in your desktop session, "
            "and allow it to record the screen."
        ) from None
