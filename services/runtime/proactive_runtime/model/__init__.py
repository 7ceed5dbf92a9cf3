"""The client for OpenAI-compatible language models."""

from proactive_runtime.model.client import LanguageModel
from proactive_runtime.model.completion import Completion
from proactive_runtime.model.errors import ModelError

__all__ = ["Completion", "LanguageModel", "ModelError"]
