"""The private model that `proactive up --local-model` runs."""

from pydantic import Field

from proactive_runtime.settings.section import Section


class LocalModelSettings(Section):
    enabled: bool = False
    """Run llama.cpp's server and use it in place of `[model]`'s endpoint."""
    source: str = "Qwen/Qwen3-4B-GGUF:Q4_K_M"
    """A GGUF file, or a Hugging Face repository with an optional :QUANTISATION."""
    idle_seconds: int = Field(default=300, ge=1)
    """After this long unused, the model leaves memory until it is next needed."""
    context_tokens: int = Field(default=8192, ge=1024)
    """How much it can read at once. More takes more memory."""
