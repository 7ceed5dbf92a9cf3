"""What the sensor reads, and what it must not."""

from typing import Literal, get_args
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator

from proactive_runtime.settings.lists import Exclusions, Names
from proactive_runtime.settings.section import Section, says_off

SensitiveKind = Literal["messages", "sign-in", "money", "health", "grades"]


class ActivityWatchSettings(Section):
    url: str = "http://127.0.0.1:5600"
    """The ActivityWatch server, or "none" to read no desktop activity."""
    api_key: SecretStr | None = None
    """The key, if the server wants one."""
    poll_seconds: float = Field(default=5, ge=0.05, le=30)
    """How often to ask the server what is new. While you are away, a third as often."""
    dwell_seconds: float = Field(default=5, ge=0, le=60)
    """How long a window must stay in front to be reported. A new search is reported at once."""
    catch_up_minutes: float = Field(default=15, ge=2, le=720)
    """How far back to read after a start, an outage or sleep. Anything older is skipped."""

    @field_validator("url")
    @classmethod
    def _server_address(cls, url: str) -> str:
        url = url.strip()
        if says_off(url):
            return "none"
        url = url if "://" in url else f"http://{url}"
        parts = urlsplit(url)
        is_host = parts.hostname and parts.hostname.isprintable() and " " not in parts.hostname
        if parts.scheme not in ("http", "https") or not is_host or parts.port == 0:
            raise ValueError('use an address such as "http://127.0.0.1:5600", or "none"')
        # People paste the dashboard's address, or the API's.
        return url.partition("#")[0].rstrip("/").removesuffix("/api/0").removesuffix("/api")

    @property
    def enabled(self) -> bool:
        return self.url != "none"


class PrivacySettings(Section):
    exclude: Exclusions = ()
    """Apps, sites and words. Whatever shows one of them never reaches the bus."""
    reduce: tuple[SensitiveKind, ...] = get_args(SensitiveKind)
    """The kinds of window and page that are reported by their kind alone."""
    trusted_browsers: Names = ()
    """Browsers in which you open no private windows, such as "Safari". Their pages are reported
    even where a private window cannot be told from another."""
