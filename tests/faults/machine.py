"""A clock that can be set and a disk that can be filled, neither of them the machine's own."""

import errno
import mmap
import os
import struct
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

ISOLATED = ["unshare", "--map-root-user", "--mount", "--pid", "--kill-child", "--mount-proc"]
"""Runs a command where it may mount, sees only its own processes, and takes them all with it."""


class Clock:
    """The wall clock of the processes that are given `env`."""

    def __init__(self, folder):
        library, file = folder / "shifted_clock.so", folder / "shift"
        source = Path(__file__).with_name("shifted_clock.c")
        subprocess.run(["cc", "-O1", "-shared", "-fPIC", "-o", library, source], check=True)
        file.write_bytes(bytes(8))
        with file.open("r+b") as opened:
            self._shared = mmap.mmap(opened.fileno(), 8)
        self.env = {"LD_PRELOAD": str(library), "SHIFTED_CLOCK": str(file)}
        self._shift = self._slept = 0

    def now(self):
        return datetime.fromtimestamp(time.time() + self._shift, UTC)

    def lived(self):
        """Seconds as the person feels them: sleep counts, and setting the clock does not."""
        return time.monotonic() + self._slept

    def jump(self, seconds):
        self._shift += seconds
        self._shared[:] = struct.pack("q", self._shift)

    def sleep(self, seconds):
        self._slept += seconds
        self.jump(seconds)


class Disk:
    """A small file system in memory. It needs `ISOLATED`."""

    def __init__(self, folder, mebibytes=96):
        folder.mkdir()
        options = f"size={mebibytes}m"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "small", folder], check=True)
        self.folder, self._filler = folder, folder / "filler"

    def fill(self):
        with self._filler.open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free(self):
        self._filler.unlink()

    def remove(self):
        subprocess.run(["umount", "--lazy", self.folder], check=True)


def is_isolated():
    return os.getpid() == 1
