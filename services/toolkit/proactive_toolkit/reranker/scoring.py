"""Running the reranker."""

from collections.abc import Sequence
from pathlib import Path

from proactive_runtime.errors import ProactiveError, UnloadableLibrary
from proactive_schemas.base import sendable
from proactive_toolkit.model_host import Held
from proactive_toolkit.reranker.files import GRAPH, TOKENIZER
from proactive_toolkit.text_models import PairModel

MAX_TOKENS = 256
MAX_CHARACTERS = 2_000


class Reranker:
    """ms-marco-MiniLM-L6-v2 under onnxruntime. Safe to call from several threads."""

    def __init__(self, folder: Path) -> None:
        try:
            self._model = Held(PairModel, folder / TOKENIZER, folder / GRAPH, MAX_TOKENS)
        except UnloadableLibrary:
            raise
        except Exception as error:  # both libraries raise plain Exceptions
            raise ProactiveError(
                f"Cannot load the reranker in {folder}: {error}\n"
                "Delete that folder to have it made again."
            ) from None

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        """From about -11 (unrelated) to 11 (it answers). A pair's first 256 tokens count."""
        return [self._score(question, passage) for passage in passages]

    def _score(self, *texts: str) -> float:
        pair = tuple(sendable(text[:MAX_CHARACTERS]) for text in texts)
        return self._model.call(PairModel.score, pair)
