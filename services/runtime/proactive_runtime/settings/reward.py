"""How offers are filtered."""

from proactive_runtime.settings.section import Section, UserPath


class RewardSettings(Section):
    learning: bool = True
    """Whether your answers change what is offered. Off, only Never and muting have an effect."""
    shadow: UserPath | None = None
    """A second ONNX file that gives `p_accept`. `proactive shadow` compares it; nothing shows."""
