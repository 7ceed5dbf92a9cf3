"""Runs an MCP server and passes on what it prints, up to a limit.

The client library would hold a line of any length in memory. This is run as a script, with the
standard library alone, so that it starts in a moment.
"""

import subprocess
import sys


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


if __name__ == "__main__":
    sys.exit(relay(int(sys.argv[1]), sys.argv[2:]))
