"""On a desktop: which of the person's routines and classifiers go to the replicas, and as what."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.textfile import decode_text, read_bytes
from proactive_schemas import derive_id, sendable
from proactive_schemas.own_files import (
    MAX_OWN_BYTES,
    MAX_OWN_ROUTINE_BYTES,
    MAX_OWN_ROUTINES,
    OWN_ACCEPT_KEY,
    OWN_NEED_KEY,
    OWN_ROUTINES_KEY,
    OwnRoutines,
)
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.routine_files import own_folder, routine_files

PARTS = {
    OWN_ROUTINES_KEY: "routines",
    OWN_NEED_KEY: "need classifier",
    OWN_ACCEPT_KEY: "accept classifier",
}
_MAX_NAME = 200


@dataclass(frozen=True)
class OwnFile:
    key: str
    path: Path
    stamp: str
    """It changes whenever the file is saved."""
    mark: Path
    """`forget` makes this file, and the copy then stays off the bus."""

    def read(self) -> bytes:
        most = MAX_OWN_ROUTINE_BYTES if self.key == OWN_ROUTINES_KEY else MAX_OWN_BYTES
        try:
            content = read_bytes(self.path, most)
        except OSError as error:
            raise ProactiveError(f"It cannot be read: {error.strerror}.") from None
        if not content:
            raise ProactiveError(f"It is empty, or over a shared bus's {most // 1024:,} KiB.")
        return content

    def text(self) -> str:
        """Most are UTF-8, and the tables that tell other encodings are large."""
        content = self.read()
        with contextlib.suppress(UnicodeError):
            if "\0" not in content.decode():
                return decode_text(content, "utf-8-sig")
        return decode_text(content)


def sends_files(settings: Settings) -> bool:
    return settings.live and settings.nats.in_force.role == "desktop"


def own_files(settings: Settings, home: Home) -> list[OwnFile]:
    """Found without opening any."""
    found, marks = [], home.folder("withheld")
    for key, path in _paths(settings, home):
        with contextlib.suppress(OSError):  # there is none, or an editor is replacing it
            stat = path.stat()
            stamp = derive_id(path, stat.st_mtime_ns, stat.st_size)
            if path.is_file():
                found.append(OwnFile(key, path, stamp, marks / stamp))
    return found


def packed(files: Sequence[OwnFile], excluded: Excluded) -> tuple[bytes | None, list[str]]:
    """The value for the key of these files, and why any of them is left out."""
    value, texts, faults = None, dict[str, str](), []
    for file in files:
        try:
            if file.mark.exists():
                raise ProactiveError("`proactive forget` took it off. Save it again to send it.")
            if file.key != OWN_ROUTINES_KEY:
                value = file.read()
                continue
            if len(texts) == MAX_OWN_ROUTINES:
                raise ProactiveError(f"A shared bus takes {MAX_OWN_ROUTINES} routines of yours.")
            if len(name := sendable(file.path.name)) > _MAX_NAME:
                raise ProactiveError(f"Its name has over {_MAX_NAME} characters.")
            if excluded.found_in(name, text := file.text()):
                raise ProactiveError("It shows a word or site that you exclude.")
            texts[name] = text
        except ProactiveError as error:
            faults.append(f"{file.path} is not sent. {error}")
    return OwnRoutines(files=texts).model_dump_json().encode() if texts else value, faults


def _paths(settings: Settings, home: Home) -> Iterator[tuple[str, Path]]:
    routines = {p.stem: p for p in routine_files(*settings.routines.folders, own_folder(home))}
    for name, path in routines.items():
        if name not in settings.routines.off:
            yield OWN_ROUTINES_KEY, path
    trained = home.data / "models"  # as `personal_model`, whose package would bring in numpy
    yield OWN_NEED_KEY, settings.classifiers.need or trained / "need.onnx"
    yield OWN_ACCEPT_KEY, settings.classifiers.accept or trained / "accept.onnx"
