"""The sensor listens on 127.0.0.1 for the paired extension, and tells it nothing that it knows.

`proactive browser` writes the port and the token into the extension's `pairing.json`. Each request
is a `POST` of JSON with `Authorization: Bearer KEY`, and one from a web page is refused.

| `POST /v1/…` | `KEY` | Body | Reply |
| --- | --- | --- | --- |
| `hello` | The signature of `hello` | `Hello` | `{"proof": …}`, that of `proof CHALLENGE` |
| `front` | The token | `Front` | `{"wanted": …}`: whether to send the page's text |
| `content` | The token | `Text` | `{"kept": …}` |

A signature is the HMAC-SHA256 of those words under the token, in hexadecimal. The extension sends
nothing more until the proof is right. A refusal is `{"error": CAUSE}`.

`front` comes at each navigation or change of focus, and every half minute. A page's text comes
after 10 seconds in front, or once it is scrolled, and again when it has grown by a fifth, five
times at most. The extension stores nothing on disk, and drops what the sensor does not take.
"""

import asyncio
import hmac
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from proactive_runtime.http_body import TooLarge, read_body
from proactive_schemas import explain
from proactive_sensor.senses.browser.pairing import sign
from proactive_sensor.senses.browser.reader import Reader
from proactive_sensor.senses.browser.reports import Front, Hello, Text
from proactive_sensor.senses.listening import RateLimit, json_app

MAX_BODY_BYTES = 2**20
MAX_PER_MINUTE = 1200
UPLOAD_SECONDS = 10

_EXTENSIONS = ("chrome-extension://", "moz-extension://")
Report = TypeVar("Report", bound=BaseModel)


class Endpoint:
    def __init__(self, reader: Reader, token: str) -> None:
        self._reader, self._token = reader, token
        self._rate = RateLimit(MAX_PER_MINUTE)

    def app(self) -> Starlette:
        handlers = {"hello": self._hello, "front": self._front, "content": self._content}
        routes = [Route(f"/v1/{kind}", take, methods=["POST"]) for kind, take in handlers.items()]
        return json_app(routes)

    async def _hello(self, request: Request) -> JSONResponse:
        """The token itself is sent only to a listener that has shown that it knows it."""
        _admit(request, sign(self._token, "hello"))
        hello = await _read(request, Hello)
        return JSONResponse({"proof": sign(self._token, f"proof {hello.challenge}")})

    async def _front(self, request: Request) -> JSONResponse:
        return JSONResponse({"wanted": await self._reader.see(await self._take(request, Front))})

    async def _content(self, request: Request) -> JSONResponse:
        return JSONResponse({"kept": await self._reader.keep(await self._take(request, Text))})

    async def _take(self, request: Request, kind: type[Report]) -> Report:
        _admit(request, self._token)
        self._rate.count()
        return await _read(request, kind)


def _admit(request: Request, key: str) -> None:
    origin = request.headers.get("origin")
    if origin is not None and not origin.startswith(_EXTENSIONS):
        raise HTTPException(403, "Web pages cannot use this.")
    given = request.headers.get("authorization", "")
    if not hmac.compare_digest(given.encode(), f"Bearer {key}".encode()):
        raise HTTPException(401, "Not paired. Run `proactive browser`, and load the extension.")


async def _read(request: Request, kind: type[Report]) -> Report:
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            return kind.model_validate_json(await read_body(request.stream(), MAX_BODY_BYTES))
    except TooLarge as error:
        raise HTTPException(413, f"The extension {error}.") from None
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The report did not arrive whole.") from None
    except ValidationError as error:
        raise HTTPException(400, f"That is no report: {explain(error)}.") from None
