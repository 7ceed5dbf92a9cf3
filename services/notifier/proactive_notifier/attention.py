"""What the person is doing, as far as timing cares: away, in a call, at work or at a break."""

import re
from datetime import datetime, timedelta

from pydantic import BaseModel

from proactive_runtime.settings.notifier import NotifierSettings
from proactive_schemas import DESKTOP_SOURCES, Activity

JUST_NOW = timedelta(seconds=30)
# A meeting's window that is left in front must not silence us for good.
LONGEST_CALL = timedelta(hours=3)

# The sensor names the category. Other programs may give only an app, a title or an address.
_CALL = re.compile(
    r"^(zoom(\.us|\.exe)?|facetime|webex|jitsi meet)\n|\bzoom (meeting|webinar)\b"
    r"|\bmeet\.google\.com/\w|\bmeet\.jit\.si/\w|\b(meeting|call)\b.*\| microsoft teams",
    re.IGNORECASE,
)
_HOST = re.compile(r"//([^/?#]+)")


class Attention(BaseModel):
    """The latest activity at the desktop."""

    since: datetime
    app: str | None = None
    topic: str | None = None
    """The project or site within the app."""
    switched: bool = False
    """It began with a change of app or task, or with a return."""
    editing: bool = False
    calling: bool = False
    away: bool = False

    def call_ends(self) -> datetime | None:
        return self.since + LONGEST_CALL if self.calling else None

    def lull_begins(self, settings: NotifierSettings) -> datetime:
        seconds = settings.editing_lull_seconds if self.editing else settings.lull_seconds
        return self.since + timedelta(seconds=seconds)

    def at_break(self, now: datetime, settings: NotifierSettings) -> bool:
        return (self.switched and now - self.since <= JUST_NOW) or now >= self.lull_begins(settings)


def at_desktop(activity: Activity) -> bool:
    return activity.source in DESKTOP_SOURCES


def shows_presence(activity: Activity) -> bool:
    """Whether someone must be at the desktop. A shell also reports what ends unattended."""
    if activity.away is not None:
        return not activity.away
    return at_desktop(activity) and activity.source not in ("shell", "afk")


def observe(before: Attention | None, activity: Activity, now: datetime) -> Attention | None:
    since = min(activity.time, now)
    if activity.away is not None:
        # Listening in a call looks like being away, so the call outlasts both. The app is
        # forgotten, so that taking it up again is still part of the return.
        calling = before is not None and before.calling
        return Attention(
            since=since, switched=not activity.away, calling=calling, away=activity.away
        )
    if not shows_presence(activity):
        return before
    after = Attention(
        since=since,
        app=_app(activity),
        topic=_topic(activity),
        editing=activity.category == "editing" or activity.source == "editor",
        calling=_is_call(activity),
    )
    after.switched = _switched(before, after)
    return after


def _app(activity: Activity) -> str:
    if activity.app:
        return activity.app.casefold()
    # With nothing but a sentence to go by, each new window or traced step is a new task.
    return activity.source if activity.source in ("editor", "web") else activity.text


def _topic(activity: Activity) -> str | None:
    host = _HOST.search(activity.url or "")
    return activity.project or (host[1] if host else None)


def _is_call(activity: Activity) -> bool:
    if activity.category:
        return activity.category == "call"
    return bool(_CALL.search(f"{activity.app or ''}\n{activity.title}\n{activity.url}"))


def _switched(before: Attention | None, after: Attention) -> bool:
    if before is None:
        return not after.editing
    if before.calling or before.app != after.app:
        return True
    return bool(before.topic and after.topic and before.topic != after.topic)
