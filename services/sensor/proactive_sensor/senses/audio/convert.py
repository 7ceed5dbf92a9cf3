"""Whisper's published weights in whisper.cpp's format, without torch."""

import json
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors import safe_open

from proactive_runtime.errors import ProactiveError
from proactive_sensor.senses.weights import converted

_PARTS = ("config.json", "preprocessor_config.json", "vocab.json", "model.safetensors")
_FILE = "whisper.bin"
_MAGIC = b"lmgg"
_SIZES = (
    "vocab_size",
    *("max_source_positions", "d_model", "encoder_attention_heads", "encoder_layers"),
    *("max_target_positions", "d_model", "decoder_attention_heads", "decoder_layers"),
    "num_mel_bins",
)
# Applied in this order.
_RENAMED = {
    "model.": "",
    ".layers.": ".blocks.",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "attn_layer_norm": "attn_ln",
    "final_layer_norm": "mlp_ln",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}


def ensure_whisper(source: str) -> Path:
    if (path := Path(source).expanduser()).is_file():
        with path.open("rb") as file:
            if file.read(4) != _MAGIC:
                raise ProactiveError(f"{path} is not a whisper.cpp model. Download it again.")
        return path
    return converted(source, _PARTS, _convert) / _FILE


def _convert(folder: Path, target: Path) -> None:
    config, front, vocabulary = (json.loads((folder / part).read_bytes()) for part in _PARTS[:3])
    if config.get("model_type") != "whisper" or "mel_filters" not in front:
        raise ProactiveError(
            "Only openai/whisper-tiny, -base, -small and -medium are converted here. "
            "For another model, give `senses.audio.model` its whisper.cpp file."
        )
    filters = np.array(front["mel_filters"], "<f4")
    tokens = list(_tokens(vocabulary))
    with (target / _FILE).open("wb") as file:
        file.write(_MAGIC + _integers(*(config[size] for size in _SIZES), 1))  # 1: half precision
        file.write(_integers(*filters.shape) + filters.tobytes())
        file.write(_integers(len(tokens)))
        file.writelines(_integers(len(token)) + token for token in tokens)
        file.writelines(_tensors(folder / "model.safetensors"))


def _tokens(vocabulary: dict[str, int]) -> Iterator[bytes]:
    """The vocabulary writes each byte that is not printable as a character from U+0100 on."""
    printable = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    others = (byte for byte in range(256) if byte not in printable)
    table = dict(enumerate(others, 0x100))
    for token in sorted(vocabulary, key=vocabulary.__getitem__):
        yield token.translate(table).encode("latin-1")


def _tensors(path: Path) -> Iterator[bytes]:
    with safe_open(path, "numpy") as weights:
        for name in weights.keys():  # noqa: SIM118 (not a dict)
            if name == "proj_out.weight":  # the same as the token embedding
                continue
            tensor = weights.get_tensor(name)
            for old, new in _RENAMED.items():
                name = name.replace(old, new)
            half = tensor.ndim > 1 and "positional" not in name
            if ".conv" in name and tensor.ndim == 1:
                tensor = tensor.reshape(-1, 1)
            yield _integers(tensor.ndim, len(name), half, *tensor.shape[::-1]) + name.encode()
            yield tensor.astype("<f2" if half else "<f4").tobytes()


def _integers(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)
