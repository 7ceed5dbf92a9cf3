"""A tokenizer and its ONNX model, run as one. It imports little, for the sake of `model_host`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from proactive_toolkit.inference import open_here, open_tokenizer
from proactive_toolkit.pooling import pooling_in

_POOLED = "sentence_embedding"


class SentenceModel:
    def __init__(self, tokenizer: Path, model: Path, max_tokens: int) -> None:
        self._pool = pooling_in(tokenizer.parent)
        self._tokenizer = open_tokenizer(tokenizer, max_tokens)
        self._session = open_here(model)
        self._inputs = {
            found.name: np.int32 if found.type == "tensor(int32)" else np.int64
            for found in self._session.get_inputs()
        }
        outputs = [found.name for found in self._session.get_outputs()]
        self._output = _POOLED if _POOLED in outputs else outputs[0]

    def width(self) -> int:
        sample = self._vector("")
        if sample.ndim != 1 or not np.isfinite(sample).all():
            raise ValueError(f"its output {self._output!r} is no vector for a text or a token")
        return len(sample)

    def vectors(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        return [*map(self._vector, texts)]

    def _vector(self, text: str) -> NDArray[np.float32]:
        # One text a run: the model quantises per batch, so neighbours would change its vector.
        # A tokenizer that adds no special tokens gives none at all for an empty text.
        ids = np.array([self._tokenizer.encode(text).ids or [0]], dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size)[None],
        }
        if unknown := self._inputs.keys() - known.keys():
            raise ValueError(f"it needs the input {min(unknown)!r}; there are {', '.join(known)}")
        feed = {name: known[name].astype(kind) for name, kind in self._inputs.items()}
        given = np.asarray(self._session.run([self._output], feed)[0][0], dtype=np.float32)
        vector = self._pool(given) if given.ndim == 2 else given
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float32)


class PairModel:
    def __init__(self, tokenizer: Path, model: Path, max_tokens: int) -> None:
        self._tokenizer = open_tokenizer(tokenizer, max_tokens)
        self._session = open_here(model)

    def score(self, pair: Sequence[str]) -> float:
        before_1_0 = hasattr(self._tokenizer, "enable_truncation")
        tokens = self._tokenizer.encode(*pair) if before_1_0 else self._tokenizer.encode(pair)
        inputs = {"ids": tokens.ids, "types": tokens.type_ids}
        given = {name: np.array(values, np.int64) for name, values in inputs.items()}
        return float(self._session.run(None, given)[0].item())
