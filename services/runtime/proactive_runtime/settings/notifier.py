"""When and how offers are put before the person."""

from proactive_runtime.settings.section import Section


class NotifierSettings(Section):
    toasts: bool = True
    """Whether to raise desktop notifications."""


class InboxSettings(Section):
    port: int = 0
    """The inbox's port on loopback. With 0, a free one is chosen and kept."""
