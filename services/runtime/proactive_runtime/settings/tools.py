"""The accounts, files and services behind the everyday tools."""

from proactive_runtime.settings.section import Section


class ToolSettings(Section):
    place: str | None = None
    """Where you are, as a place name."""
