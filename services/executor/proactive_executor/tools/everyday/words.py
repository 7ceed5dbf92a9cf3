"""The type of an argument that names something to look for."""

from typing import Annotated

from pydantic import AfterValidator, Field

MAX_CHARS = 300  # Wikipedia's limit on a search


def _named(words: str) -> str:
    # Models write "None" for what they do not know, and a search for it would find something.
    if words.strip().lower() in ("", "none", "null"):
        raise ValueError("it names nothing")
    return words.strip()


Words = Annotated[str, Field(max_length=MAX_CHARS), AfterValidator(_named)]
