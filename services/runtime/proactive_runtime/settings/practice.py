"""The browser that practises, and uses what it learned."""

from proactive_runtime.settings.section import Section


class PracticeSettings(Section):
    pass
