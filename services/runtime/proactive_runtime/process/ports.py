"""Loopback ports."""

import contextlib
import os
import socket


def free_port(preferred: int = 0) -> int:
    """The preferred port if nobody has it, else any free one."""
    with socket.socket() as probe:
        if os.name == "posix":  # a port that a dead server left in TIME_WAIT is free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_healthy(port: int, path: str) -> bool:
    import http.client

    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=2)) as server:
        try:
            server.request("GET", path)
            return server.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
