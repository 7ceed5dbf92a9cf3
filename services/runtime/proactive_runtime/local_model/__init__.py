"""A private language model: llama.cpp's server, and the weights that it serves."""

from proactive_runtime.local_model.server import prepare

__all__ = ["prepare"]
