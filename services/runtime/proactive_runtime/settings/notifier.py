"""When and how offers are put before the person."""

from datetime import time

from pydantic import Field, field_validator

from proactive_runtime.settings.clock import read_span
from proactive_runtime.settings.section import Section

_DAY = 86_400


class NotifierSettings(Section):
    toasts: bool = True
    """Whether to raise desktop notifications."""
    toast_seconds: float = Field(default=30, gt=0, le=3600)
    """How long a toast stays up."""
    tray: bool = True
    """Whether to show an icon in the tray or menu bar. A demo or a replay has none."""
    quiet_hours: str | None = None
    """Hours in which nothing is raised, such as "22:00-07:30". Unset, there are none."""
    hold_for_microphone: bool = True
    """Whether offers wait while a program has the microphone open, as in a call."""
    hold_for_do_not_disturb: bool = True
    """Whether offers wait while the desktop's Do Not Disturb is on."""
    lull_seconds: float = Field(default=30, ge=0, le=_DAY)
    """How long without a new activity counts as a break."""
    editing_lull_seconds: float = Field(default=180, ge=0, le=_DAY)
    """The same while you are editing."""
    stale_seconds: float = Field(default=1800, gt=0, le=_DAY)
    """How long an offer waits for a break, unless it names its own expiry."""
    away_lag_seconds: float = Field(default=200, ge=0, le=3600)
    """How late your leaving is reported. An unanswered toast waits this long to be judged.
    Keep it above aw-watcher-afk's `timeout`."""

    @field_validator("quiet_hours")
    @classmethod
    def _readable_span(cls, text: str | None) -> str | None:
        if not text:
            return None
        read_span(text)
        return text

    @property
    def quiet_span(self) -> tuple[time, time] | None:
        """When the quiet hours start and end."""
        return read_span(self.quiet_hours) if self.quiet_hours else None


class InboxSettings(Section):
    port: int = Field(default=0, ge=0, le=65_535)
    """The inbox's port on loopback. With 0, a free one is chosen and kept."""
