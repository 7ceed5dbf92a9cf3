"""What the sensor reads, and what it must not."""

from pydantic import SecretStr

from proactive_runtime.settings.section import Section


class ActivityWatchSettings(Section):
    url: str = "http://127.0.0.1:5600"
    """The ActivityWatch server, or "none" to read no desktop activity."""
    api_key: SecretStr | None = None
    """The key, if the server wants one."""


class PrivacySettings(Section):
    exclude: tuple[str, ...] = ()
    """Apps, sites and words. Whatever shows one of them never reaches the bus."""
