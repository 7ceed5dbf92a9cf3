"""The text encoder and the classifiers built on it."""

from proactive_runtime.settings.section import Section, UserPath


class EncoderSettings(Section):
    folder: UserPath | None = None
    """A folder that holds the text encoder. Unset, it is downloaded from Hugging Face once."""


class ClassifierSettings(Section):
    need: UserPath | None = None
    """An ONNX file that gives `p_need`, in place of ours."""
    accept: UserPath | None = None
    """An ONNX file that gives `p_accept`, in place of ours."""
