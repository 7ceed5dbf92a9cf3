"""The copies of a person's routines and classifiers on a shared bus. The files themselves stay."""

import contextlib
from collections.abc import Iterator

from proactive_admin.erasing.files import Erasure
from proactive_admin.erasing.trail import Trail
from proactive_admin.shared_bus.own_files import PARTS, own_files, sends_files
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas.own_files import OWN_KEY, OWN_ROUTINES_KEY

SENT_KEYS = (OWN_KEY, *PARTS)
"""They follow the files, so `forget` changes those, and has them sent again."""


def withheld(settings: Settings, home: Home, trail: Trail) -> Iterator[Erasure]:
    """A mark for each copy that goes. A trained classifier needs none, as its file is erased."""
    for file in own_files(settings, home) if sends_files(settings) else ():
        goes = bool(trail.order.everything)
        with contextlib.suppress(ProactiveError, OSError):  # one that is not sent
            if file.key == OWN_ROUTINES_KEY:
                goes |= trail.shown_by(None, file.path.name, file.text())
            elif file.path.is_relative_to(home.data / "models"):
                continue
            if goes and not file.mark.exists():
                yield Erasure("sent file", file.mark, b"\n", file.path.name)
