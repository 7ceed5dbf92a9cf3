"""What the endpoints of the browser's extension and of the phone have in common."""

import math
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route


def json_app(routes: Sequence[Route]) -> Starlette:
    return Starlette(routes=routes, exception_handlers={HTTPException: _refusal})


class RateLimit:
    """Count only requests that have the token, so that others cannot use it up."""

    def __init__(self, per_minute: int) -> None:
        self._taken: deque[float] = deque(maxlen=per_minute)

    def count(self) -> None:
        now, taken = time.monotonic(), self._taken
        if len(taken) == taken.maxlen and (wait := math.ceil(taken[0] + 60 - now)) > 0:
            advice = f"Over {taken.maxlen:,} requests in a minute. Send fewer."
            raise HTTPException(429, advice, {"Retry-After": str(wait)})
        taken.append(now)


def _refusal(request: Request, error: Any) -> JSONResponse:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
