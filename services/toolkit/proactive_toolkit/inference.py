"""onnxruntime, set up to stay small and to tell nobody."""

import importlib
import os
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from proactive_runtime.errors import UnloadableLibrary
from proactive_toolkit.model_host import Held, are_apart

if TYPE_CHECKING:
    from onnxruntime import InferenceSession, SessionOptions


def open_session(model: Path | bytes) -> "InferenceSession":
    """In a service it is a stand-in, which can `run` and describe its inputs and outputs."""
    return _HostedSession(model) if are_apart() else open_here(model)


class _HostedSession:
    def __init__(self, model: Path | bytes) -> None:
        self._held = Held(open_here, model)
        inputs, outputs, metadata = self._held.call(_describe)
        self.get_inputs, self.get_outputs = lambda: inputs, lambda: outputs
        self.get_modelmeta = lambda: SimpleNamespace(custom_metadata_map=metadata)

    def run(self, outputs: list[str] | None, feed: dict[str, Any]) -> Any:
        return self._held.call(_run, outputs, feed)


def _describe(session: "InferenceSession") -> tuple[Any, Any, dict[str, str]]:
    inputs, outputs = (
        [SimpleNamespace(name=end.name, type=end.type, shape=end.shape) for end in ends]
        for ends in (session.get_inputs(), session.get_outputs())
    )
    return inputs, outputs, dict(session.get_modelmeta().custom_metadata_map)


def _run(session: "InferenceSession", outputs: list[str] | None, feed: dict[str, Any]) -> Any:
    return session.run(outputs, feed)


def open_here(model: Path | bytes) -> "InferenceSession":
    return _start(model, _lean_options())


def open_tokenizer(path: Path, max_tokens: int) -> Any:
    tokenizers = _library("tokenizers")
    tokenizer: Any = tokenizers.Tokenizer.from_file(str(path))
    if not hasattr(tokenizer, "compile"):  # transformers, in the finetune extra, holds it below 1.0
        tokenizer.enable_truncation(max_tokens)
        tokenizer.no_padding()
        return tokenizer
    tokenizer.truncation = tokenizers.Truncation(max_length=max_tokens)
    tokenizer.padding = None
    return tokenizer.compile()


def save_optimised(model: Path, target: Path) -> None:
    """Write a copy with its weights in a file beside it, which processes then map and share."""
    options = _lean_options()
    options.optimized_model_filepath = str(target)
    entry = "session.optimized_model_external_initializers_file_name"
    options.add_session_config_entry(entry, f"{target.stem}.weights")
    _start(model, options)


def runtime_version() -> str:
    return str(_onnxruntime().__version__)


def _onnxruntime() -> ModuleType:
    # Read at import: without it, importing writes a device id and queues events for upload.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return _library("onnxruntime")


def _library(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnloadableLibrary(error) from None


def _lean_options() -> "SessionOptions":
    onnxruntime = _onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # The level above this one ties a saved model to the processor it was made on.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.log_severity_level = 4  # failures are raised, and reported by the caller
    return options


def _start(model: Path | bytes, options: "SessionOptions") -> "InferenceSession":
    return _onnxruntime().InferenceSession(model, options, providers=["CPUExecutionProvider"])
