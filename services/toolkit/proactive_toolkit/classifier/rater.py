"""What the trigger and the filter share: an encoder, and a classifier that may be replaced."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_toolkit.classifier.contract import Role
from proactive_toolkit.classifier.loading import Classifier, ClassifierSource
from proactive_toolkit.classifier.sent import SentClassifier
from proactive_toolkit.encoder import Encoder, load_encoder


class Rater:
    def __init__(self, encoder: Encoder, current: Callable[[], Classifier]) -> None:
        self._encoder = encoder
        self._current = current

    @classmethod
    def load(
        cls, role: Role, settings: Settings, home: Home, *, named: Path | None, shipped: Path
    ) -> Self:
        encoder = load_encoder(settings)
        source = ClassifierSource(role, encoder, home, named=named, shipped=shipped)
        return cls(encoder, source.current)

    def with_classifier(self, classifier: Classifier) -> Self:
        return type(self)(self._encoder, lambda: classifier)

    def open_sent(self, role: Role, content: bytes) -> SentClassifier:
        """A person's own, with this one's to fall back on."""
        return SentClassifier(content, role, self._encoder, self._current)

    @property
    def classifier(self) -> Classifier:
        return self._current()
