"""The ONNX classifiers that give `p_need` and `p_accept`. docs/classifiers.md has the contract."""

from proactive_runtime.classifier.contract import Role
from proactive_runtime.classifier.features import Features, describe
from proactive_runtime.classifier.loading import Classifier, ClassifierSource, personal_model
from proactive_runtime.classifier.rater import Rater

__all__ = [
    "Classifier",
    "ClassifierSource",
    "Features",
    "Rater",
    "Role",
    "describe",
    "personal_model",
]
