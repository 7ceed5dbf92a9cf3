"""A small site on loopback that keeps a list of books."""

import html
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

FORM = (
    '<h1>Add book</h1><form method="post" action="/new">'
    '<label>Title <input name="title" required></label><button>Save</button></form>'
)


class Shelf(ThreadingHTTPServer):
    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.books, self.posts = [], 0
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        latest = html.escape(", ".join(self.server.books[-3:]))
        home = f'<h1>Shelf</h1><p><a href="/new">Add book</a> <a href="/about">About</a><p>{latest}'
        pages = {"/new": FORM, "/about": "<h1>About</h1><p>Open on weekdays.</p>"}
        body = f"<title>Shelf</title>{pages.get(self.path, home)}".encode()
        self.send_response(200)
        self.send_header("content-type", "text/html; charset=utf-8")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["content-length"])).decode())
        self.server.posts += 1
        self.server.books += form.get("title", [])
        self.send_response(303)
        self.send_header("location", "/")
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
