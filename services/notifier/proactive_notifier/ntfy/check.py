"""For the doctor: push a real notification."""

import contextlib

from proactive_notifier.ntfy.client import Ntfy
from proactive_notifier.ntfy.keys import Keys
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.settings.senses import NtfySettings
from proactive_runtime.urls import without_credentials


async def check_ntfy(settings: Settings, home: Home) -> Finding:
    keys = Keys.of(home)
    as_the_phone = NtfySettings(url=without_credentials(settings.ntfy.url))
    async with (
        contextlib.aclosing(Ntfy(settings.ntfy)) as ntfy,
        contextlib.aclosing(Ntfy(as_the_phone)) as phone,
    ):
        try:
            await ntfy.publish(keys.offers_topic, "Proactive can reach you", "Offers come here.")
            async for _ in ntfy.subscribe(keys.answers_topic, wait=False):
                pass
        except ProactiveError as error:
            return Finding("ntfy", "fail", str(error), 'Or set `ntfy.url` to "none".')
        try:
            await phone.publish(keys.answers_topic, "", "A test.")
        except ProactiveError:
            fix = "On the server: ntfy access everyone 'proactive-answers-*' write-only"
            return Finding("ntfy", "fail", "Offers arrive, but their buttons are refused.", fix)
    return Finding("ntfy", "ok", "One was pushed. `proactive phone` shows the topic for your app.")
