"""How long history is kept."""

from pydantic import Field

from proactive_runtime.settings.section import Section


class RetentionSettings(Section):
    activity_days: float = Field(default=14, gt=0, le=3650)
    """How long to keep activity, model calls, the reasons for silence and unanswered proposals."""
    offer_days: float = Field(default=90, gt=0, le=3650)
    """How long to keep offers and their answers and results. An answered offer keeps the activity
    that it was made in, which `gym train` learns from."""
    file_days: float = Field(default=365, gt=0, le=3650)
    """How long to keep the files in `results` and `drafts`."""
    max_mib: float = Field(default=200, gt=0, le=2048)
    """The most history to keep. Above it the oldest activity goes first, then the oldest offers."""
