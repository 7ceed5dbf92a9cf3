"""Train an accept classifier of your own: python own_classifier.py ROWS.jsonl accept.onnx

It needs the `train` extra. Name the file in the setting `classifiers.accept`.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from proactive_gym.datasets.reward_rows import moments_of, read_rows
from proactive_gym.training.examples import examples_of, training_encoder
from proactive_gym.training.export import export
from proactive_gym.training.fit import Fitted, signal_matrix, vector_matrix
from proactive_gym.training.recipes import Recipe
from proactive_runtime.settings import load_settings

VECTOR = "offer"
SIGNALS = ("fit_latest", "fit_recent", "common_latest", "search", "trouble", "length")


def main(row_file: str, out: str) -> None:
    encoder = training_encoder(load_settings())
    examples = examples_of("accept", moments_of(read_rows(Path(row_file))), encoder)
    traces = [example.moment.trace for example in examples]
    if len(set(traces)) < 2:
        sys.exit(f"{row_file} needs judged offers from two traces or more, to hold one out.")
    # The numbers in a recipe are priors for our own `fit`. Here it only names the inputs.
    recipe = Recipe("accept", vectors={VECTOR: 1}, signals=dict.fromkeys(SIGNALS, 1))
    features = [example.features for example in examples]
    rows = np.hstack([signal_matrix(recipe, features), vector_matrix(VECTOR, features)])
    labels = [example.label for example in examples]
    model = LogisticRegression(max_iter=500)

    # Rows of one trace are alike, so a random split would flatter the model.
    unseen = cross_val_predict(
        model, rows, labels, groups=traces, cv=LeaveOneGroupOut(), method="predict_proba"
    )
    print(f"AUC with each trace held out: {roc_auc_score(labels, unseen[:, 1]):.3f}")

    model.fit(rows, labels)
    of_signals, of_vector = np.split(model.coef_[0], [len(SIGNALS)])
    fitted = Fitted(recipe, float(model.intercept_[0]), of_signals, {VECTOR: of_vector}, {})
    Path(out).write_bytes(export(fitted, examples))
    print(f"Fitted on {len(examples):,} offers, and written to {out}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
