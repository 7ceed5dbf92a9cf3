"""How offers are filtered."""

from proactive_runtime.settings.section import Section


class RewardSettings(Section):
    learning: bool = True
    """Whether your answers change what is offered. Off, only Never and muting have an effect."""
