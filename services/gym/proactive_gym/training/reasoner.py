"""Fitting the embedded reasoner. Every constant was chosen inside the training split.

One encoder is enough: a second adds about 0.01 of tool F1 in folds. Wordings are not learned from
the gold queries, since those are padded with words that a search does not want.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.preprocessing import normalize

from proactive_agent.api import (
    CHAINS_KEY,
    Example,
    Weights,
    features,
)
from proactive_gym.bench.context.scores import set_f1
from proactive_gym.training.reasoner_files import Constants, Matrix, graph_model, saved
from proactive_gym.training.reasoner_spans import fit_spans
from proactive_toolkit.encoder import Encoder

SAY = {
    "gist": 1.0,
    "parts": 0.5,
    "lower_gist": 1.0,
    "lower_parts": 0.5,
    "bridges": 3.0,
    "present": 0.1,
    "cues": 0.6,
    "words": 2.0,
}
"""How much each input counts in the likeness of two scenes."""
NEED_RIDGE, WORTH_RIDGE = 1.5, 0.7
AXES, PAIRS_SAY = 64, 3.0
"""The need also reads products of two of so many principal axes, as of a diet and a meal."""
WORTH_POWER = 1.5
"""Above 1, so that a chain that is just right beats one that is half right more often."""
RANK = 32
"""The chains' worths are mixtures of this many, which keeps the file small."""
_SCENE_GRAPH = """
scene ({inputs}) => (float[rows, 1] need, float[rows, chains] worth) {{
    weighted = Mul(words, rarity)
    unit = LpNormalization<axis=1>(weighted)
    lower = Concat<axis=1>(lower_gist, lower_parts)
    texts = Reshape(lower, by_text)
    said = ReduceL2(texts, last)
    shift = Mul(said, usual)
    centred = Sub(texts, shift)
    apart = LpNormalization<axis=2>(centred)
    wording = Flatten(apart)
    given = Concat<axis=1>(gist, parts, wording, bridges, present, cues, unit)
    all = Mul(given, scale)
    direction = LpNormalization<axis=1>(all)

    axes = DequantizeLinear(axes_steps, axes_scale)
    place = MatMul(direction, axes)
    turned = MatMul(place, pair_weights)
    pairs = Mul(turned, place)
    together = ReduceSum(pairs, last)
    alone = Gemm(direction, need_weights, need_bias)
    need = Add(alone, together)

    factors = DequantizeLinear(factors_steps, factors_scale)
    mixture = MatMul(all, factors)
    worth = MatMul(mixture, mixing)
}}"""


def fit(encoder: Encoder, examples: Sequence[Example]) -> Weights:
    return Weights(fit_scene(encoder, examples), fit_spans(encoder, examples))


def for_live_use(samples: Sequence[Example], own: Sequence[Example]) -> list[Example]:
    """Live scenes come with no summary, and with personas that have no bearing on them.

    Our own examples are the more like them, and count twice.
    """
    unsummarised = [Example(replace(s.scene, summary=""), s.answer) for s in samples]
    personas = [example.scene.personas for example in own if example.scene.personas]
    bystanders = [
        Example(replace(example.scene, personas=personas[at % len(personas)]), example.answer)
        for at, example in enumerate(own)
        if not (example.scene.personas or example.scene.seen)
    ]
    return [*unsummarised, *own, *own, *bystanders]


def fit_scene(encoder: Encoder, examples: Sequence[Example]) -> bytes:
    """Ridge regression, on whether to help and on the tool F1 that each chain would earn."""
    described = [features.describe(encoder, example.scene) for example in examples]
    inputs = {name: np.stack([each[name] for each in described]) for name in SAY}
    rows, scaling = _scaled(inputs)
    helps = np.array([[example.answer.helps] for example in examples], np.float32)

    planned = [at for at, example in enumerate(examples) if example.answer.calls]
    plans = [frozenset(call.tool for call in examples[at].answer.calls) for at in planned]
    chains = sorted(set(plans), key=sorted)
    worth = np.array([[set_f1(plan, chain) for chain in chains] for plan in plans]) ** WORTH_POWER
    mixing = np.linalg.svd(worth, full_matrices=False)[2][:RANK]
    rated = rows[planned]
    factors = rated.T @ _shares(rated @ rated.T, worth @ mixing.T, WORTH_RIDGE)

    declared = ", ".join(f"float[rows, {each.shape[1]}] {name}" for name, each in inputs.items())
    model = graph_model(
        _SCENE_GRAPH.format(inputs=declared),
        **scaling,
        **_need_weights(rows, helps),
        **_quantised("factors", factors),
        mixing=mixing.astype(np.float32),
        last=np.array([-1], np.int64),
    )
    return saved(model, {CHAINS_KEY: json.dumps([sorted(chain) for chain in chains])})


def _scaled(inputs: dict[str, Matrix]) -> tuple[Matrix, Constants]:
    """The graph's `all` for each scene, and the constants that give it."""
    words, width = inputs["words"], inputs["lower_gist"].shape[1]
    rarity = 1 + np.log((1 + len(words)) / (1 + np.count_nonzero(words, axis=0)))
    # A lower layer's vectors all point much the same way. A part that is empty stays zero.
    texts = np.hstack([inputs["lower_gist"], inputs["lower_parts"]]).reshape(len(words), -1, width)
    said = np.linalg.norm(texts, axis=2, keepdims=True)
    usual = texts.sum(axis=0) / (said.sum(axis=0) + 1)
    wording = normalize((texts - said * usual).reshape(-1, width)).reshape(len(words), -1)
    given = inputs | {
        "lower_gist": wording[:, :width],
        "lower_parts": wording[:, width:],
        "words": normalize(words * rarity),
    }
    scale = np.concatenate([np.full(given[name].shape[1], SAY[name] ** 0.5) for name in SAY])
    return (np.hstack([given[name] for name in SAY]) * scale).astype(np.float32), {
        "rarity": rarity.astype(np.float32),
        "by_text": np.array([0, -1, width], np.int64),
        "usual": usual.astype(np.float32),
        "scale": scale.astype(np.float32),
    }


def _need_weights(rows: Matrix, helps: Matrix) -> Constants:
    """A quadratic kernel, kept to the principal axes so that the file need hold no example."""
    directions = normalize(rows)
    likeness = directions @ directions.T
    spread, mixes = (each[..., -AXES:] for each in np.linalg.eigh(likeness))
    axes = directions.T @ (mixes / np.sqrt(spread.clip(1e-4)))  # few examples span fewer axes
    places = directions @ axes
    ridge = NEED_RIDGE / float(np.linalg.norm(rows, axis=1).mean() or 1) ** 2
    shares = _shares(likeness + PAIRS_SAY * (places @ places.T) ** 2, helps - 0.5, ridge)
    return {
        "need_weights": directions.T @ shares,
        "need_bias": np.array([0.5], np.float32),
        "pair_weights": PAIRS_SAY * places.T @ (shares * places),
        **_quantised("axes", axes),
    }


def _shares(likeness: Matrix, targets: Matrix, ridge: float) -> Matrix:
    """Ridge regression solved over the examples, which are fewer than the features."""
    return np.linalg.solve(likeness + ridge * np.eye(len(likeness)), targets).astype(np.float32)


def _quantised(name: str, weights: Matrix) -> Constants:
    scale = (np.abs(weights).max(axis=0) / 127).clip(1e-12).astype(np.float32)
    return {f"{name}_steps": np.round(weights / scale).astype(np.int8), f"{name}_scale": scale}
