"""What every table of the settings file has in common."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("names the home of an unknown user; write ~/ for your own") from None


UserPath = Annotated[Path, AfterValidator(_absolute)]


class Section(BaseModel):
    """A field's docstring is its comment in `config.toml` and its line in the reference."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )
