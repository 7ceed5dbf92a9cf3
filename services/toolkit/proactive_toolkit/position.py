"""The sentence in which a phone tells where the person is. Some senders give no other fields."""

import re

_SAID = "Is at "
_COORDINATES = re.compile(r"[-\d., ]+")


def sentence(where: str) -> str:
    return _SAID + where


def place_in(text: str) -> str:
    """A name, or a latitude and a longitude. Empty for any other sentence."""
    return text.removeprefix(_SAID).strip(" .") if text.startswith(_SAID) else ""


def is_coordinates(text: str) -> bool:
    return bool(_COORDINATES.fullmatch(place_in(text)))
