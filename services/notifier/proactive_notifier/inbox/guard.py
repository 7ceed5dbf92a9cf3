"""Who may use the inbox: the holder of its token, at its own address, from its own pages."""

import hmac
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from proactive_notifier.inbox.address import Address

COOKIE_SECONDS = 365 * 86_400

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._token = address.token
        self._hosts = {f"{host}:{address.port}" for host in ("127.0.0.1", "localhost")}
        # Browsers share cookies between ports, so each home's cookie has a name of its own.
        self._cookie = f"proactive-{self._derive('name')[:12]}"
        self._session = self._derive("session")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        has_token = _same(request.query_params.get("token"), self._token)
        refusal = self._refuse(request, has_token)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if has_token and not refusal:
                    headers.append(
                        "Set-Cookie",
                        f"{self._cookie}={self._session}; Max-Age={COOKIE_SECONDS}; Path=/; "
                        "HttpOnly; SameSite=Strict",
                    )
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refuse(self, request: Request, has_token: bool) -> str | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return "The inbox answers only at 127.0.0.1 and localhost."
        reading = request.method in ("GET", "HEAD")
        followed_link = reading and has_token and headers.get("sec-fetch-mode") == "navigate"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link
        if foreign or headers.get("origin") not in (None, f"http://{host}"):
            return "The inbox takes no requests from other sites."
        # Browsers name the origin of every form, so a request that names none is a script's.
        if not has_token and not _same(request.cookies.get(self._cookie), self._session):
            return "The inbox needs its token. Open the address that `proactive status` prints."
        return None

    def _derive(self, purpose: str) -> str:
        return hmac.new(self._token.encode(), purpose.encode(), sha256).hexdigest()


def _same(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), secret.encode())
