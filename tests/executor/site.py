"""A real web server on loopback, with five pages about sourdough."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ARTICLES = {
    "Feeding a sourdough starter": [
        "A sourdough starter is a culture of wild yeast and lactic bacteria in flour and water.",
        "Feed the starter equal weights of flour and water every twelve hours.",
        "Rye flour wakes a tired culture sooner than white flour does.",
    ],
    "Sourdough starter temperature": [
        "A sourdough starter is most active between 24 and 27 degrees Celsius.",
        "Below 18 degrees the yeast slows and the taste turns sharper.",
        "An oven with only its lamp on makes a steady warm place.",
    ],
    "Sourdough starter smells": [
        "A sourdough starter that smells of acetone is hungry and needs feeding more often.",
        "Grey liquid on top is harmless alcohol and can be poured away.",
        "Pink streaks mean mould, and the whole jar must be thrown out.",
    ],
    "Storing a sourdough starter": [
        "A sourdough starter keeps for two weeks in the fridge without feeding.",
        "Dried flakes last for a year in a sealed jar.",
        "Give it two feeds at room warmth before baking again.",
    ],
    "When a sourdough starter is ready": [
        "A sourdough starter is ready when it doubles within six hours of feeding.",
        "A spoonful should float in a glass of water.",
        "A rubber band round the jar shows how far it has risen.",
    ],
}


def article(title, sentences):
    paragraphs = "".join(f"<p>{sentence}</p>" for sentence in sentences)
    return (
        f"<html><head><title>{title} - The Bakehouse</title></head><body>"
        '<nav><a href="/">Home</a> <a href="/shop">Visit our shop for baskets</a></nav>'
        f"<article><h1>{title}</h1>{paragraphs}</article>"
        "<footer>Subscribe to the newsletter for weekly offers.</footer></body></html>"
    )


class Site:
    def __init__(self):
        self.requests = []
        """Each request's path and headers."""
        self._replies = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, path, body="", status=200, **headers):
        """Serve this, after anything added for the path before. Returns the address."""
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        content = body.encode() if isinstance(body, str) else body
        reply = status, {"content-type": "text/html", **named}, content
        self._replies.setdefault(path, []).append(reply)
        return f"http://127.0.0.1:{self.port}{path}"

    def add_articles(self):
        """Each article's address, by its title."""
        return {
            title: self.add(f"/guide/{number}", article(title, sentences))
            for number, (title, sentences) in enumerate(ARTICLES.items())
        }

    def answer(self, path, headers):
        self.requests.append((path, {name.lower(): value for name, value in headers.items()}))
        replies = self._replies.get(path, [(404, {}, b"")])
        return replies.pop(0) if len(replies) > 1 else replies[0]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.site.answer(self.path, self.headers)
        self.send_response(status)
        for name, value in {**headers, "content-length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
