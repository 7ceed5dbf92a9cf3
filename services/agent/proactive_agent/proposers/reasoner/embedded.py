"""The back end that needs no language model: two small ONNX models over the text encoder.

Ridge regression gives the score and chooses among the chains seen in training, and a linear ranker
picks the arguments from the scene's own words. So it cannot write what the scene does not say.
`proactive gym train-reasoner` rebuilds the weights, from `examples.toml` (model-labelled) and the
training samples of ContextAgentBench (MIT, labelled by its authors), without their summaries.
"""

import asyncio
import bisect
import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from proactive_agent.proposers.reasoner import arguments, features
from proactive_agent.proposers.reasoner.scene import Reasoning, Scene
from proactive_agent.proposers.reasoner.spans import Slot, spans_of
from proactive_runtime.errors import ProactiveError
from proactive_toolkit.encoder import Encoder
from proactive_toolkit.inference import open_session
from proactive_toolkit.phrasing import listing

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

SHIPPED = Path(__file__).parent
VERSION_KEY = "proactive.reasoner"
CHAINS_KEY = "proactive.chains"

_SCORE_STEPS = (0.35, 0.5, 0.55, 0.9)
"""The need from which the score is 2, 3, 4 and 5."""
_MARGIN = 0.1
"""How near to the need for a 3 it is unsure. Chosen inside the training split."""


@dataclass(frozen=True)
class Weights:
    scene: bytes
    """Gives the `need` for help, and each known chain's `worth`, which ranks them."""
    spans: bytes
    """Gives the `merit` of each run of words as an argument."""

    @classmethod
    def shipped(cls) -> "Weights":
        return cls(*((SHIPPED / f"{name}.onnx").read_bytes() for name in ("scene", "spans")))


class Choice(NamedTuple):
    score: int
    chain: list[str]
    unsure: bool


class Chooser:
    """The score and the tools, which cost far less than their arguments."""

    def __init__(self, encoder: Encoder, model: bytes) -> None:
        self._encoder, self._session = encoder, _open(model)
        chains = self._session.get_modelmeta().custom_metadata_map[CHAINS_KEY]
        self._chains: list[list[str]] = json.loads(chains)

    def choose(self, scene: Scene) -> tuple[int, list[str]]:
        return self.weigh(scene)[:2]

    def weigh(self, scene: Scene) -> Choice:
        inputs = features.describe(self._encoder, scene)
        feed = {each.name: inputs[each.name][None] for each in self._session.get_inputs()}
        need, worth = self._session.run(["need", "worth"], feed)
        score = 1 + bisect.bisect(_SCORE_STEPS, need.item())
        chain = self._chains[worth.argmax()] if score > 1 else []
        return Choice(score, chain, abs(need.item() - _SCORE_STEPS[1]) < _MARGIN)


class EmbeddedReasoner:
    def __init__(self, encoder: Encoder, weights: Weights) -> None:
        self._encoder = encoder
        self._chooser, self._spans = Chooser(encoder, weights.scene), _open(weights.spans)

    async def reason(self, scene: Scene, now: datetime) -> Reasoning:
        return await asyncio.to_thread(self._reason, scene, now)

    def _reason(self, scene: Scene, now: datetime) -> Reasoning:
        score, chain, unsure = self._chooser.weigh(scene)
        calls = arguments.fill(chain, scene, now, self._pick)
        thoughts = f"Scenes like this one call for {listing(chain, 5) or 'no help'}."
        return Reasoning(score, calls, thoughts, unsure=unsure)

    def _pick(self, scene: Scene, slot: Slot) -> str:
        spans = spans_of(self._encoder, scene, slot)
        if not spans.texts:
            return ""
        [merit] = self._spans.run(["merit"], {"spans": spans.features})
        return spans.best(merit)


def _open(model: bytes) -> "InferenceSession":
    session = open_session(model)
    if session.get_modelmeta().custom_metadata_map.get(VERSION_KEY) not in features.READABLE:
        raise ProactiveError(
            "The reasoner's weights are for another release of Proactive. Reinstall it, or "
            "rebuild them with `proactive gym train-reasoner`."
        )
    return session
