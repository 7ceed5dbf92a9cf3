"""When the agent thinks."""

from proactive_runtime.settings.section import Section


class AgentSettings(Section):
    daily_calls: int = 60
    """The most language-model calls in a day."""
