"""memory-requests.md: each request that memory answers, and its reply."""

from collections.abc import Iterator

from proactive_cli.reference.fields import fields, parts
from proactive_cli.reference.markdown import page
from proactive_schemas.memory_requests import REQUESTS

_OPENING = """\
NATS request and reply on `memory.<verb>.<user>`, in JSON. No stream stores them, and they never \
travel on a [shared bus](people.md). Fields in **bold** are needed. A request that \
cannot be answered gets `{"error": "the cause and the fix"}`.

```sh
nats request memory.search.me '{"words": "partitioning last week", "limit": 3}'
```"""


def text() -> str:
    return page("Memory's requests", [_OPENING, *_requests()])


def _requests() -> Iterator[str]:
    schemas = []
    for verb, kind in REQUESTS.items():
        asked, reply = kind.model_json_schema(), kind.REPLY.model_json_schema()
        schemas += [asked, reply]
        yield from (f"## {verb}", asked["description"], fields(asked), "The reply:", fields(reply))
    yield from parts(schemas)
