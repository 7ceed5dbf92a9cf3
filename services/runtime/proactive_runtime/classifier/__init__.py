"""The ONNX classifiers that give `p_need` and `p_accept`. docs/classifiers.md has the contract."""

from proactive_runtime.classifier.contract import Role
from proactive_runtime.classifier.features import Features, describe
from proactive_runtime.classifier.loading import Classifier, ClassifierSource, personal_model

__all__ = ["Classifier", "ClassifierSource", "Features", "Role", "describe", "personal_model"]
