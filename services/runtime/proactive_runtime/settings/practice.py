"""The browser that practises, and uses what it learned."""

from pydantic import Field

from proactive_runtime.settings.section import Section, UserPath


class PracticeSettings(Section):
    chromium: UserPath | None = None
    """The browser's program. Unset, Chromium or Chrome on PATH, or else Playwright's own."""
    pause: float = Field(default=1.0, ge=0.1, le=10)
    """The least seconds between two actions, on a site that is not on this machine."""
