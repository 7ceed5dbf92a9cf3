"""Servers and programs that never stop sending, each read under a cap on memory."""

import contextlib
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

ENTITIES = b'<!DOCTYPE a [<!ENTITY b "' + b"c" * 9999 + b'">]><a>' + b"&b;" * 99_999 + b"</a>"


def endless():
    yield b'{"a": "'
    while True:
        yield b"a" * 2**16


def packed():
    """A thousand times what is sent. After a full flush, a block can be sent again and again."""
    gzip = zlib.compressobj(wbits=31)
    yield gzip.compress(b'{"a": "') + gzip.flush(zlib.Z_FULL_FLUSH)
    block = gzip.compress(b"a" * 2**20) + gzip.flush(zlib.Z_FULL_FLUSH)
    while True:
        yield block * 256


BODIES = {
    "endless": endless,
    "gzip": packed,
    "failing": endless,
    "deep": lambda: [b"[" * 2**19],
    "tags": lambda: [b"<a>" * 2**20],
    "entities": lambda: [ENTITIES],
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        kind = self.path.split("/")[1]
        self.send_response(500 if kind == "failing" else 200)
        self.send_header("Content-Type", "application/json")
        if kind == "gzip":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with contextlib.suppress(OSError):
            for chunk in BODIES[kind]():
                self.wfile.write(chunk)

    do_POST = do_PROPFIND = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


SAID = {
    "page": "more than 5 MiB",
    "model": "more than 4 MiB",
    "caldav": "over 32 MiB",
    "activitywatch": "(more than 32 MiB|as ActivityWatch does)",  # it unpacks nothing
    "mcp": "more than 16 MiB",
    "ntfy": "No ntfy answers",
}


@pytest.mark.parametrize(
    ("client", "body", "said"),
    [
        *((client, body, said) for client, said in SAID.items() for body in ("endless", "gzip")),
        ("model", "failing", "more than 4 MiB"),
        ("model", "deep", "does not answer as an OpenAI-compatible"),
        ("activitywatch", "deep", "does not answer as ActivityWatch"),
        ("ntfy", "deep", "No ntfy answers"),
        ("caldav", "tags", "500,000 XML tags"),
        ("caldav", "entities", "does not speak CalDAV"),
    ],
)
def test_an_answer_over_the_limit_is_refused(capped, server, client, body, said):
    outcome = capped(client, f"{server}/{body}", mib=96)
    assert re.match(f"refused: .*{said}", outcome), outcome


def test_an_mcp_program_that_prints_an_endless_line_is_stopped(capped, tmp_path):
    (tmp_path / "server.py").write_text("while True: print('a' * 2**16, end='')")
    outcome = capped("mcp program", tmp_path / "server.py", mib=96)
    assert re.match("refused: .*more than 16 MiB", outcome), outcome
