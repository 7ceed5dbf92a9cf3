"""The ONNX classifiers that give `p_need` and `p_accept`. `contract` says what one must be."""

from proactive_toolkit.classifier.contract import Role
from proactive_toolkit.classifier.features import Features, describe
from proactive_toolkit.classifier.loading import Classifier, ClassifierSource, personal_model
from proactive_toolkit.classifier.rater import Rater

__all__ = [
    "Classifier",
    "ClassifierSource",
    "Features",
    "Rater",
    "Role",
    "describe",
    "personal_model",
]
