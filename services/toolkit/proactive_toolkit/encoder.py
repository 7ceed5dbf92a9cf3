"""Text as unit vectors, so that closeness in meaning is a dot product."""

import functools
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from proactive_runtime.caches import forgetful_cache
from proactive_runtime.errors import ProactiveError, UnloadableLibrary
from proactive_runtime.files import patiently
from proactive_runtime.home import cache_folder
from proactive_runtime.settings import Settings
from proactive_schemas.base import derive_id, sendable
from proactive_toolkit.encoder_files import EncoderFiles, ensure_encoder
from proactive_toolkit.encoder_identity import PROBES, SHIPPED_IDENTITY, identity_of, same_encoder
from proactive_toolkit.encoder_layers import first_layers
from proactive_toolkit.inference import runtime_version, save_optimised
from proactive_toolkit.model_host import Held, beside_models
from proactive_toolkit.text_models import SentenceModel

__all__ = [
    "DIMENSIONS",
    "Encoder",
    "Floats",
    "ensure_encoder",
    "load_encoder",
    "with_shipped_encoder",
]

DIMENSIONS = 384
"""The shipped encoder's width. Ask any other for its `width`."""
MAX_WIDTH = 4_096
MAX_TOKENS = 128
MAX_CHARACTERS = 1_000
REMEMBERED_TEXTS = 512
LOWER_LAYERS = 3
_AT_ONCE = 16
"""Texts in one trip to the model, so that a search need not wait long behind indexing."""

Floats = NDArray[np.float32]


class Encoder:
    """A sentence encoder under onnxruntime. Safe to call from several threads."""

    def __init__(self, files: EncoderFiles, remembered: int = REMEMBERED_TEXTS) -> None:
        self._slot = forgetful_cache(remembered)(_empty_slot)
        self._files, self._remembered = files, remembered
        self.folder = files.tokenizer.parent
        try:
            self._model = _open(files)
            self.width = self._model.call(SentenceModel.width)
            if self.width > MAX_WIDTH:
                raise ValueError(f"its vectors are over the limit of {MAX_WIDTH:,} numbers")
        except UnloadableLibrary:
            raise
        except Exception as error:  # both libraries raise plain Exceptions
            raise ProactiveError(
                f"Cannot load the text encoder in {files.tokenizer.parent}: {error}\n"
                "Correct the setting encoder.folder. If we downloaded it, delete that folder."
            ) from None

    @functools.cached_property
    def identity(self) -> str:
        """To store beside whatever is made from its vectors. Compare it with `made`."""
        return identity_of(np.array(self._run(PROBES)))

    @functools.cached_property
    def lower(self) -> "Encoder":
        """Its first layers alone. Raises `ProactiveError` if it is no BERT model."""
        return Encoder(first_layers(self._files, LOWER_LAYERS, self.width), self._remembered)

    def made(self, identity: str) -> bool:
        """Whether vectors of the encoder with that identity may be compared with this one's."""
        return same_encoder(identity, self.identity)

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit row for each text. Only its first 128 tokens count."""
        cut = [text[:MAX_CHARACTERS] for text in texts]
        slots = {text: self._slot(text) for text in cut}
        new = [text for text, slot in slots.items() if not slot]
        for at in range(0, len(new), _AT_ONCE):
            some = new[at : at + _AT_ONCE]
            for text, vector in zip(some, self._encode(some), strict=True):
                slots[text].append(vector)
        rows = [slots[text][0] for text in cut]
        return np.array(rows, dtype=np.float32).reshape(len(texts), self.width)

    def forget(self) -> None:
        """Drop the texts that are remembered with their vectors."""
        self._slot.cache_clear()
        if "lower" in vars(self):
            self.lower.forget()

    def _encode(self, texts: Sequence[str]) -> list[Floats]:
        return self._run(texts)

    def _run(self, texts: Sequence[str]) -> list[Floats]:
        return self._model.call(SentenceModel.vectors, [*map(sendable, texts)])


def _empty_slot(text: str) -> list[Floats]:
    """Remembered for the text, and filled once its vector has been made."""
    return []


def load_encoder(settings: Settings) -> Encoder:
    """The process's one copy of the encoder that the settings name."""
    return _shared(ensure_encoder(settings))


def with_shipped_encoder(settings: Settings) -> Settings:
    """For the weights that only all-MiniLM-L6-v2 suits. A folder that holds it still serves."""
    own = settings.encoder
    if not own.folder or (not own.multilingual and load_encoder(settings).made(SHIPPED_IDENTITY)):
        return settings
    shipped = own.model_copy(update={"folder": None, "multilingual": False})
    return settings.model_copy(update={"encoder": shipped})


@functools.cache
def _shared(files: EncoderFiles) -> Encoder:
    return Encoder(files)


def _open(files: EncoderFiles) -> Held[SentenceModel]:
    try:
        return Held(SentenceModel, files.tokenizer, _optimised(files.model), MAX_TOKENS)
    except Exception:  # a read-only or damaged cache only costs memory; a bad model fails again
        return Held(SentenceModel, files.tokenizer, files.model, MAX_TOKENS)


def _optimised(model: Path) -> Path:
    """The model as this onnxruntime wants it, made once and then shared by every process."""
    stat, version = model.stat(), beside_models(runtime_version)
    root = cache_folder("encoder")
    folder = root / f"optimised-{derive_id(model, stat.st_size, stat.st_mtime, version)}"
    with FileLock(root / "optimise.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=root) as scratch:
                draft = Path(scratch, "draft")
                draft.mkdir()
                beside_models(save_optimised, model, draft / "model.onnx")
                patiently(lambda: draft.rename(folder))
    return folder / "model.onnx"
