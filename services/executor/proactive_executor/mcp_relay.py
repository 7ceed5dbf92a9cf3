"""Runs an MCP server and passes on what it prints, up to a limit.

The client library would hold a line of any length in memory. This is run as a script, with the
standard library alone, so that it starts in a moment.
"""

import os
import signal
import subprocess
import sys
import threading
import time


def relay(max_bytes: int, command: list[str]) -> int | str:
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as server:
        assert server.stdout
        size = 0
        while chunk := server.stdout.read(2**16):
            size += len(chunk)
            if size > max_bytes:
                server.kill()
                return f"{command[0]} printed more than {max_bytes >> 20} MiB, and was stopped."
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    return server.returncode


def end_with(parent: int) -> None:
    """The server and whatever it started are in our process group, and nobody else will end it."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    if os.name == "posix" and os.getpgrp() == os.getpid():
        threading.Thread(target=end_with, args=(os.getppid(),), daemon=True).start()
    sys.exit(relay(int(sys.argv[1]), sys.argv[2:]))
