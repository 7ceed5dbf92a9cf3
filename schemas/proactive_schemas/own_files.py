"""A person's own routines and classifiers, as their desktop hands them to the replicas."""

from typing import Literal

from pydantic import Field

from proactive_schemas.base import Line, Name, Part

OWN_KEY = "own"
"""Where a desktop on a shared bus lists the files that it has sent, as an `OwnIndex`."""
OWN_ROUTINES_KEY = "own.routines"
"""The person's routine files, as `OwnRoutines`. An `OwnReport` is kept at `own.routines.report`."""
OWN_NEED_KEY = "own.need"
"""Their need classifier, as an ONNX file. Its report is at `own.need.report`."""
OWN_ACCEPT_KEY = "own.accept"
"""Their accept classifier, as an ONNX file. Its report is at `own.accept.report`."""

MAX_INDEX_BYTES = 4_096
MAX_OWN_BYTES = 2**20
"""For the value of any of those keys."""
MAX_OWN_ROUTINES = 20
MAX_OWN_ROUTINE_BYTES = 16 * 1024


class OwnIndex(Part):
    """It is written after the files, so a replica reads them only when it has changed."""

    v: Literal[1] = 1
    """The format's version, which is also that of the keys that it lists."""
    stamps: dict[Name, Name] = Field(default_factory=dict)
    """For each key, a text that changes whenever its value does."""


class OwnRoutines(Part):
    files: dict[Name, str] = Field(default_factory=dict, max_length=MAX_OWN_ROUTINES)
    """The text of each file, by its name."""


class OwnReport(Part):
    """What a replica made of one key, for `proactive doctor`."""

    v: Literal[1] = 1
    stamp: Name
    """The one in the index when the key was read."""
    refused: list[Line] = Field(default_factory=list)
    """A reason for each file that is not used."""


def report_key(key: str) -> str:
    return f"{key}.report"
