"""The gym's own files. A fault in reading or writing one is an error that names it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import write_private
from proactive_runtime.textfile import read_text
from proactive_schemas import explain

Stored = TypeVar("Stored", bound=BaseModel)

MAX_BYTES = 256 * 2**20


def save(path: Path, content: str | bytes) -> None:
    """In one step, and for the user alone: most of them hold activity, or what it taught."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(path, content)
    except OSError as error:
        raise _unwritable(path, error) from None


def load(path: Path, shape: type[Stored], fix: str) -> Stored:
    try:
        return shape.model_validate_json(read_text(path, MAX_BYTES))
    except ValidationError as error:
        raise ProactiveError(
            f"{path} is damaged or from a newer release ({explain(error)}). {fix}"
        ) from None


def save_lines(path: Path, lines: Iterable[BaseModel]) -> None:
    save(path, "".join(f"{line.model_dump_json()}\n" for line in lines))


def load_lines(path: Path | None, shape: type[Stored], fix: str) -> list[Stored]:
    """What an earlier run kept, if there was one."""
    if not (path and path.exists()):
        return []
    lines = filter(str.strip, read_text(path, MAX_BYTES, "utf-8").split("\n"))
    try:
        return [shape.model_validate_json(line) for line in lines]
    except ValidationError as error:
        raise ProactiveError(
            f"{path} was not written by this command, or is damaged ({explain(error)}). {fix}"
        ) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def new_folder(path: Path) -> Path:
    """For output that takes long to make: a folder that will not do is refused beforehand."""
    make_folder(path)
    if any(path.iterdir()):
        raise ProactiveError(f"{path} is not empty. Name a new folder with --out.")
    return path


def _unwritable(path: Path, error: OSError) -> ProactiveError:
    return ProactiveError(
        f"Cannot write {path}: {error.strerror}. Check the path, and that the disk has room."
    )
