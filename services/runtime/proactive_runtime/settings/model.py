"""The language model."""

from pydantic import SecretStr

from proactive_runtime.settings.section import Section


class ModelSettings(Section):
    base_url: str | None = None
    """An OpenAI-compatible endpoint, or "none". Unset, a server on this machine is looked for."""
    name: str | None = None
    """The model's name. Unset, the first chat model that the server lists."""
    api_key: SecretStr | None = None
    """The key, if the endpoint wants one."""
