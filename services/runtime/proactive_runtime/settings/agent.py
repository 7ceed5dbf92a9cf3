"""When the agent thinks."""

from datetime import time

from pydantic import Field

from proactive_runtime.settings.clock import EndOfDay
from proactive_runtime.settings.lists import Names
from proactive_runtime.settings.section import Section, UserPath


class AgentSettings(Section):
    hourly_calls: int = Field(default=8, ge=0, le=3600)
    """The most language-model calls in any hour, preparing's included. An unasked offer of the
    model's takes two. `proactive now` counts, but is never refused."""
    daily_calls: int = Field(default=60, ge=0)
    """The most language-model calls in a day."""
    daily_tokens: int = Field(default=150_000, ge=0)
    """No call is begun once this many tokens have been read and written in a day."""
    call_gap: float = Field(default=120, ge=0)
    """The fewest seconds between two calls. After calls that gave nothing that you wanted, the
    model is asked for an offer only after 3, 9, 27 or more times as long, up to 12 hours."""
    min_score: float = Field(default=3, ge=1, le=5)
    """The model's offers are dropped when it scores the need for help lower than this, of 5."""
    prompt_tools: int = Field(default=6, ge=0)
    """The most tools, of those that fit the activity, that the model is shown to plan with."""
    template: UserPath | None = None
    """A Jinja file that makes the model's prompt in place of ours. See docs/formats.md."""
    tuned_reasoner: bool = False
    """Ask about what is heard and seen as `gym export reasoner --short` teaches a model."""
    day_ends: EndOfDay = time(17)
    """From this time, turning to leisure brings the day's work log. On a Friday, the week's
    comes an hour earlier."""
    skills_off: Names = ()
    """Skills not to run, by name, such as "work_log"."""
