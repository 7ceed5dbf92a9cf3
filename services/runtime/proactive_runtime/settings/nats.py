"""Which bus to join."""

from pydantic import field_validator

from proactive_runtime.settings.section import Section


class NatsSettings(Section):
    url: str | None = None
    """A server with JetStream, as nats://TOKEN@HOST:PORT. Unset or "own", we run one."""

    @field_validator("url")
    @classmethod
    def _own_is_unset(cls, url: str | None) -> str | None:
        return None if url == "own" else url
