"""Settings: one TOML file, overridden by `PROACTIVE_…` variables. Everything has a default."""

from proactive_runtime.settings.load import load_settings
from proactive_runtime.settings.root import Settings

__all__ = ["Settings", "load_settings"]
