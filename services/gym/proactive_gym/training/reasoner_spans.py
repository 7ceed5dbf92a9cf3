"""Fitting the ranker that picks the embedded reasoner's arguments."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import optimize, sparse

from proactive_agent.api import (
    SPAN_BUCKETS,
    Example,
    Spans,
    arguments,
    spans_of,
)
from proactive_gym.bench.context.scores import word_f1
from proactive_gym.datasets.context import NOW
from proactive_gym.training.reasoner_files import Matrix, graph_model, saved
from proactive_toolkit.encoder import Encoder

SPAN_RIDGE = 3.0
SHARPNESS = 4
"""A span's share of the target is its word F1 with the right argument, to this power."""

_SPANS_GRAPH = """
spans (int64[rows, traits] spans) => (float[rows] merit) {
    each = Gather(weights, spans)
    merit = ReduceSum<keepdims=0>(each, across)
}"""


def fit_spans(encoder: Encoder, examples: Sequence[Example]) -> bytes:
    """A softmax over each scene's spans, drawn towards those most like the right argument."""
    lists = list(_span_lists(encoder, examples))
    rows = sparse.vstack([_counted(spans) for spans, _ in lists], format="csr")
    target = np.concatenate([shares for _, shares in lists])
    sizes = [len(shares) for _, shares in lists]
    starts = np.cumsum([0, *sizes[:-1]])
    trust = np.add.reduceat(target, starts)

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        merit = rows @ weights
        merit -= np.repeat(np.maximum.reduceat(merit, starts), sizes)
        log_p = merit - np.repeat(np.log(np.add.reduceat(np.exp(merit), starts)), sizes)
        slope = rows.T @ (np.repeat(trust, sizes) * np.exp(log_p) - target)
        return SPAN_RIDGE / 2 * weights @ weights - target @ log_p, slope + SPAN_RIDGE * weights

    start = np.zeros(SPAN_BUCKETS)
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    model = graph_model(
        _SPANS_GRAPH, weights=found.x.astype(np.float32), across=np.array([1], np.int64)
    )
    return saved(model, {})


def _span_lists(encoder: Encoder, examples: Sequence[Example]) -> Iterator[tuple[Spans, Matrix]]:
    """An argument that no span comes near teaches little, so its shares add up to little."""
    for example in examples:
        chain = [call.tool for call in example.answer.calls]
        for call in example.answer.calls:
            if phrase := arguments.phrase_of(call.tool, chain):
                right = str(call.args.get(phrase.name, ""))
                right = "" if right.startswith("$RESULT(") else right
                scene = arguments.searched(example.scene, phrase.slot, NOW)
                spans = spans_of(encoder, scene, phrase.slot)
                f1 = np.array([word_f1(right, phrase.around(text)) for text in spans.texts])
                if f1.any():
                    yield spans, f1.max() * f1**SHARPNESS / (f1**SHARPNESS).sum()


def _counted(spans: Spans) -> sparse.csr_array:
    rows, columns = spans.features.nonzero()
    places = (rows, spans.features[rows, columns])
    return sparse.csr_array((np.ones(len(rows)), places), (len(spans.texts), SPAN_BUCKETS))
