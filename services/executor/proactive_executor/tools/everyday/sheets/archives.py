"""Opening a file in a zip archive, unless it would unpack out of all proportion."""

import zipfile
from typing import IO

from proactive_executor.tool import ToolError

MAX_RATIO = 200
"""Tables and XML pack to between a fifth and a fiftieth."""
SMALL_BYTES = 2**24

# Python unpacks the other methods without bound, whatever size the archive declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> IO[bytes]:
    if entry.compress_type not in _METHODS:
        raise ToolError(f"{name} is packed by an unusual method. Unpack it, or zip it again.")
    if entry.file_size > max(SMALL_BYTES, MAX_RATIO * entry.compress_size):
        raise ToolError(
            f"{name} would unpack to over {MAX_RATIO} times its size. Unpack it if you trust it."
        )
    return archive.open(entry)
