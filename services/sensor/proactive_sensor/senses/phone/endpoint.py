"""A phone posts to the address that `proactive phone` prints, with `Authorization: Bearer TOKEN`.

```sh
curl "$URL/notification" -H "Authorization: Bearer $TOKEN" -d app=Parcels -d "text=Due by noon"
curl "$URL/image" -H "Authorization: Bearer $TOKEN" --data-binary @photo.jpg
```

| `POST /v1/…` | Body |
| --- | --- |
| `notification`, `location`, `health` | The fields below, as JSON or a form |
| `image`, `video` | The file itself. `senses.vision` must be on. |
| `audio` | The file itself. `senses.audio` must be on. |

The reply is `{"reported": [SENTENCE, …]}`, which shows what the privacy rules left, or
`{"error": CAUSE}`. A request over the limits gets 413, or 429 with `Retry-After`. The reply to an
upload waits for the model, and ffmpeg may buffer the upload in a temporary file. To change the
token, delete `run/phone.json` in the data folder and restart.

These two recipes have not been tried on a phone.

- In Tasker, add a profile with the event Notification. Put `%evtprm1` to `%evtprm3` through
  Variable Convert, URL Encode. Then add an HTTP Request to `ADDRESS/notification`, with the header
  and the body `app=%evtprm1&title=%evtprm2&text=%evtprm3`.
- Shortcuts on an iPhone cannot read notifications. Add an automation with Get Current Location or
  Find Health Samples, and then Get Contents of URL, with the header and a JSON body. Convert a
  photo to JPEG, and send it as a File.
"""

import asyncio
import hmac
from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from proactive_runtime.errors import ProactiveError
from proactive_runtime.http_body import TooLarge, read_body
from proactive_runtime.textfile import decode_text
from proactive_schemas import Activity, explain
from proactive_sensor.senses.errors import BadMedia
from proactive_sensor.senses.listening import RateLimit, json_app
from proactive_sensor.senses.media import perceive
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.phone.reports import REPORTS

MAX_FIELDS_BYTES = 16 * 1024
MAX_MEDIA_BYTES = 25 * 1024**2
MAX_UPLOADS = 3
UPLOAD_SECONDS = 120

_SENSES = {"audio": "audio", "image": "vision", "video": "vision"}


class Endpoint:
    def __init__(self, outlet: Outlet, token: str) -> None:
        self._outlet, self._token = outlet, token
        self._rate = RateLimit(outlet.settings.senses.phone.per_minute)
        self._uploads = asyncio.Semaphore(MAX_UPLOADS)
        self._model = asyncio.Lock()

    def app(self) -> Starlette:
        route = Route("/v1/{kind}", self._take, methods=["POST"])
        return json_app([route])

    async def _take(self, request: Request) -> JSONResponse:
        self._admit(request)
        kind = request.path_params["kind"]
        if kind in REPORTS:
            activities = [await _fields(request, kind)]
        elif kind in _SENSES:
            activities = await self._media(request, _SENSES[kind])
        else:
            raise HTTPException(404, f"Send one of: {', '.join([*REPORTS, *_SENSES])}.")
        reported = await self._outlet.report(*activities)
        return JSONResponse({"reported": [activity.text for activity in reported]})

    def _admit(self, request: Request) -> None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        known = hmac.compare_digest(token.strip().encode(), self._token.encode())
        if scheme.lower() != "bearer" or not known:
            advice = "Send `Authorization: Bearer TOKEN`. `proactive phone` shows the token."
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
        self._rate.count()

    async def _media(self, request: Request, sense: str) -> list[Activity]:
        settings = self._outlet.settings
        if not getattr(settings.senses, sense).enabled:
            raise HTTPException(409, f"That sense is off. Set `senses.{sense}.enabled` to true.")
        if self._uploads.locked():
            raise HTTPException(429, "Earlier uploads are being read.", {"Retry-After": "30"})
        async with self._uploads:
            recording = await _body(request, MAX_MEDIA_BYTES)
            await self._outlet.catch_up()
            if self._outlet.paused():
                return []
            async with self._outlet.perceiving(), self._model:
                try:
                    return await perceive(sense, recording, settings)
                except BadMedia as error:
                    raise HTTPException(400, str(error)) from None
                except ProactiveError as error:
                    raise HTTPException(503, str(error)) from None


async def _fields(request: Request, kind: str) -> Activity:
    """JSON or a form, told apart by the body, since apps often name the wrong type."""
    text = decode_text(await _body(request, MAX_FIELDS_BYTES)).strip()
    try:
        if text.startswith(("{", "[")):
            return REPORTS[kind].model_validate_json(text).activity()
        return REPORTS[kind].model_validate(dict(parse_qsl(text))).activity()
    except ValidationError as error:
        raise HTTPException(400, f"That is no {kind} report: {explain(error)}.") from None


async def _body(request: Request, limit: int) -> bytes:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise HTTPException(415, "Send the file, JSON or form as the whole body, not in parts.")
    too_large = HTTPException(413, f"That is over {limit // 1024:,} KiB. Send less.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            return await read_body(request.stream(), limit)
    except TooLarge:
        raise too_large from None
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The upload did not finish. Send it again.") from None
