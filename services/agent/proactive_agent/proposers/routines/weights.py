"""All that perception has learned. `proactive gym train-routines` rebuilds it."""

import functools
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from proactive_runtime.errors import ProactiveError
from proactive_toolkit.encoder import Floats

SHIPPED = Path(__file__).with_name("weights.npz")
VERSION = 1


@dataclass(frozen=True)
class Weights:
    habit: Floats
    """For the features in `tracking`: which step comes next, before the text is read."""
    text: Floats
    """For the features in `matching`."""
    trust: float
    """How far the first counts beside the second."""
    binding: Floats
    """Two thin matrices, which take a caption and a step into a space where they meet."""
    knowing: Floats | None = None
    """For a belief's `signs`: from them to its `evidence`."""

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Weights":
        with np.load(path) as stored:
            if stored["version"] != VERSION:
                raise ProactiveError(f"{path} is from another release. Install Proactive again.")
            binding = stored["binding"].astype(np.float32)
            trust, knowing = float(stored["trust"]), stored.get("knowing")
            return cls(stored["habit"], stored["text"], trust, binding, knowing)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        knowing: dict[str, Any] = {} if self.knowing is None else {"knowing": self.knowing}
        np.savez(
            file,
            version=VERSION,
            habit=self.habit,
            text=self.text,
            trust=self.trust,
            binding=self.binding.astype(np.float16),
            **knowing,
        )
        return file.getvalue()


@functools.cache
def shipped_weights() -> Weights:
    """One copy for all the people that a replica serves."""
    return Weights.load()
