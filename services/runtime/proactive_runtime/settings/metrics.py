"""Where Prometheus finds the services."""

from proactive_runtime.settings.section import Section


class MetricsSettings(Section):
    pass
