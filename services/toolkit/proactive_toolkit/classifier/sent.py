"""A classifier that a person's desktop has sent to a replica."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from proactive_runtime.errors import ProactiveError
from proactive_toolkit.classifier.contract import Role
from proactive_toolkit.classifier.features import Features
from proactive_toolkit.classifier.loading import Classifier, OtherEncoder
from proactive_toolkit.encoder import Encoder, Floats

_OVERHEAD_BYTES = 32 * 1024


class SentClassifier(Classifier):
    """Once it has failed on somebody's real moment, the `default` answers in its place."""

    def __init__(
        self, content: bytes, role: Role, encoder: Encoder, default: Callable[[], Classifier]
    ) -> None:
        self._content = content
        self._default: Callable[[], Classifier] | None = None
        self.refused: list[str] = []
        try:
            super().__init__(Path(f"{role}.onnx"), role, encoder)
        except OtherEncoder:  # whose words name the replica's folders
            raise self._refusal("it was fitted on another encoder than the replicas'") from None
        self._content, self._default = b"", default
        self.size: int = _OVERHEAD_BYTES + self._session.size

    def _open(self) -> tuple[Any, bytes]:
        from proactive_toolkit.classifier.arithmetic import Arithmetic  # onnx is slow to import

        return Arithmetic(self._content), self._content

    def probability(self, rows: Sequence[Features]) -> Floats:
        return self._or_default(Classifier.probability, rows)

    def familiarity(self, rows: Sequence[Features]) -> Floats:
        return self._or_default(Classifier.familiarity, rows)

    def _or_default(
        self, ask: Callable[[Classifier, Sequence[Features]], Floats], rows: Sequence[Features]
    ) -> Floats:
        if self._default is None:  # it is being tried
            return ask(self, rows)
        if not self.refused:
            try:
                return ask(self, rows)
            except ProactiveError as error:
                self.refused.append(str(error))
        return ask(self._default(), rows)

    def _refusal(self, cause: str | None) -> ProactiveError:
        return ProactiveError(f"Your {self.role} classifier is not used: {cause}.")
