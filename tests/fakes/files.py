"""A file server on loopback, standing in for GitHub and the Hugging Face hub."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FakeFiles:
    """`files` maps a path to its bytes. `faults` are statuses to answer with first."""

    def __init__(self, files, faults=()):
        self.files = dict(files)
        self.faults = list(faults)
        self.fetched = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fake.fetched.append(self.path)
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        fake = self.server.fake
        status = fake.faults.pop(0) if fake.faults else 200 if self.path in fake.files else 404
        body = fake.files[self.path] if status == 200 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        if "/resolve/" in self.path:
            self.send_header("X-Repo-Commit", self.path.partition("/resolve/")[2].split("/")[0])
        self.end_headers()
        return body

    def log_message(self, *_):
        pass
