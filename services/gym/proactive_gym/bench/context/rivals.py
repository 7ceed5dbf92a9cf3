"""What the reasoner has to beat: fixed rules, and textbook classifiers fitted on its samples."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from proactive_agent.api import Example, Reasoning, Scene, gist
from proactive_gym.bench.context.scores import set_f1
from proactive_schemas import Step
from proactive_toolkit.encoder import Encoder

FOLDS = 5
THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)
"""Of those that do equally well, the first is taken."""

Flags = NDArray[np.bool_]
Chances = NDArray[np.float64]
Design = tuple[Any, Any]
"""A scikit-learn classifier, and its rows: the training samples, then the scenes to answer."""


def answers(
    encoder: Encoder, train: Sequence[Example], scenes: Sequence[Scene]
) -> dict[str, list[Reasoning]]:
    """Each rival's answer to each scene. No label but those of `train` is in reach."""
    every, known = [*(example.scene for example in train), *scenes], len(train)
    texts = [scene.text for scene in every]
    gists = np.stack([gist(encoder, scene) for scene in every])
    vectors = encoder.embed(texts)
    bayes: list[Design] = []
    logistic: list[Design] = []
    for longest in (1, 2):
        counter = CountVectorizer(ngram_range=(1, longest)).fit(texts[:known])
        counts = counter.transform(texts)
        weighted = TfidfTransformer(sublinear_tf=True).fit(counts[:known]).transform(counts)
        both = sparse.hstack([vectors, weighted], format="csr")
        bayes += [(MultinomialNB(alpha=alpha), counts) for alpha in (1.0, 0.3, 0.1)]
        logistic += [
            (LogisticRegression(C=c, solver="liblinear", random_state=0), both)
            for c in (1, 10, 100)
        ]
    return {
        "never_help": [Reasoning(1) for _ in scenes],
        "always_help": [Reasoning(5) for _ in scenes],
        "help_unless_only_seen": [
            Reasoning(5 if scene.heard or scene.phone or scene.personas else 1) for scene in scenes
        ],
        "nearest_sample": [
            train[at].answer for at in (gists[known:] @ gists[:known].T).argmax(axis=1)
        ],
        "naive_bayes": _learned(bayes, train),
        "plain_logistic": _learned(logistic, train),
    }


def _learned(designs: Sequence[Design], train: Sequence[Example]) -> list[Reasoning]:
    """One classifier for whether to help, and one for each tool. It gives no arguments."""
    helps = np.array([[example.answer.helps] for example in train])
    (model, every), bar = _chosen(designs, helps, lambda p, at: ((p >= at) == helps).mean())
    rows, new = every[: len(train)], every[len(train) :]
    speaks = _chances(model, rows, helps, new)[:, 0] >= bar

    planned = [at for at, example in enumerate(train) if example.answer.calls]
    if not planned:
        return [Reasoning(5 if speak else 1) for speak in speaks]
    plans = [{call.tool for call in train[at].answer.calls} for at in planned]
    tools = sorted({tool for plan in plans for tool in plan})
    used = np.array([[tool in plan for tool in tools] for plan in plans])

    def chain(chances: Chances, at: float) -> set[str]:
        least = min(at, chances.max())
        return {tool for tool, chance in zip(tools, chances, strict=True) if chance >= least}

    def tool_f1(chances: Chances, at: float) -> float:
        return sum(set_f1(plan, chain(row, at)) for plan, row in zip(plans, chances, strict=True))

    _, bar = _chosen([(model, rows[planned])], used, tool_f1)
    return [
        Reasoning(5, [Step(tool=tool) for tool in sorted(chain(row, bar))])
        if speak
        else Reasoning(1)
        for speak, row in zip(speaks, _chances(model, rows[planned], used, new), strict=True)
    ]


def _chosen(
    designs: Sequence[Design], labels: Flags, merit: Callable[[Chances, float], float]
) -> tuple[Design, float]:
    """The design and the threshold that do best in folds of the training rows."""
    folds = np.arange(len(labels)) % FOLDS
    tried: list[tuple[float, Design, float]] = []
    for model, every in designs:
        rows, chances = every[: len(labels)], np.zeros(labels.shape)
        for held in (folds == fold for fold in set(folds)):
            chances[held] = _chances(model, rows[~held], labels[~held], rows[held])
        tried += [(merit(chances, bar), (model, every), bar) for bar in THRESHOLDS]
    _, design, bar = max(tried, key=lambda each: each[0])
    return design, bar


def _chances(model: Any, rows: Any, labels: Flags, new: Any) -> Chances:
    """For each new row, the chance of each column of `labels`."""
    return np.column_stack(
        [
            model.fit(rows, column).predict_proba(new)[:, 1]
            if column.any() and not column.all()
            else np.full(new.shape[0], float(column.any()))
            for column in labels.T
        ]
    )
