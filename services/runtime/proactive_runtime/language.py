"""The language that this machine is set to."""

import locale
import os

_LANGUAGES = {
    **{"ar": "Arabic", "de": "German", "es": "Spanish", "fr": "French", "hi": "Hindi"},
    **{"it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish"},
    **{"pt": "Portuguese", "ru": "Russian", "sv": "Swedish", "tr": "Turkish", "zh": "Chinese"},
}
"""A small model knows a language by its name, and not by its code."""


def system_language() -> str | None:
    """The name of the locale's language. None for English, which prompts are in."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    code = name.partition(".")[0].partition("_")[0].lower()
    if code in ("c", "posix", "en", "english", "utf-8", ""):
        return None
    return _LANGUAGES.get(code, f"that of the locale {name}")
