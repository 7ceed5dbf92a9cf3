"""How likely it is that the person needs help now, before any language model is asked."""

from collections.abc import Callable, Sequence
from pathlib import Path

from proactive_runtime.classifier import Classifier, ClassifierSource, describe
from proactive_runtime.encoder import Encoder, load_encoder
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity

SHIPPED = Path(__file__).with_name("need.onnx")


class Need:
    def __init__(self, encoder: Encoder, current: Callable[[], Classifier]) -> None:
        self._encoder = encoder
        self._current = current

    @property
    def classifier(self) -> Classifier:
        return self._current()

    def p_need(self, context: Sequence[Activity]) -> float:
        """The calibrated probability, at the last activity of `context` (oldest first)."""
        return float(self.classifier.probability([describe(self._encoder, context)])[0])


def load_need(settings: Settings, home: Home) -> Need:
    encoder = load_encoder(settings)
    named = settings.classifiers.need
    source = ClassifierSource("need", encoder, home, named=named, shipped=SHIPPED)
    return Need(encoder, source.current)
