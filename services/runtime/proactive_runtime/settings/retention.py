"""How long history is kept."""

from proactive_runtime.settings.section import Section


class RetentionSettings(Section):
    pass
