"""A service with nothing in it: `python -m proactive_gym.bench.load.relay NAME [PATH…]`.

It is handed a script, which says for each message what the real service encoded and published,
and does just that. It keeps no state, validates nothing and decides nothing.
"""

import asyncio
import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import nats
from nats.aio.msg import Msg

from proactive_memory.api import Models, Recall, Store
from proactive_runtime.home import Home
from proactive_runtime.process.lifetime import die_with_parent
from proactive_runtime.settings import load_settings
from proactive_toolkit.encoder import Encoder
from proactive_toolkit.encoder_files import EncoderFiles

URL_VARIABLE = "RELAY_URL"
"""The address holds a token, which a command line would show to every user of the machine."""


class Searcher:
    """Memory's search and reranking, called as a function, in place of a request to a service."""

    def __init__(self, folder: Path) -> None:
        self._recall = Recall(Store(folder), Models(load_settings(Home.find())))

    def embed(self, questions: list[str]) -> None:
        for question in questions:
            self._recall.answer(question, datetime.now(UTC), UTC, literal=True)


async def relay(url: str, name: str, encoder: Encoder | Searcher | None) -> None:
    connection = await nats.connect(url)
    stream = connection.jetstream()
    script: dict[str, Any] = {}

    async def learn(request: Msg) -> None:
        script.update(json.loads(request.data))
        await request.respond(b"")

    async def pass_on(raw: Msg) -> None:
        texts, outputs = script.pop((raw.headers or {})["Nats-Msg-Id"], ((), ()))
        if encoder and texts:
            encoder.embed(texts)
        for subject, message_id, payload in outputs:
            await stream.publish(subject, payload.encode(), headers={"Nats-Msg-Id": message_id})
        await raw.ack()

    await connection.subscribe(f"deliver.{name}", queue=name, cb=pass_on)
    await connection.subscribe(f"script.{name}", cb=learn)
    await asyncio.Event().wait()


if __name__ == "__main__":
    die_with_parent()
    name, *files = sys.argv[1:]
    encoder: Encoder | Searcher | None = None
    if name == "preparer":
        encoder = Searcher(Path(*files))
    elif files:
        encoder = Encoder(EncoderFiles(*map(Path, files)), remembered=0)
    asyncio.run(relay(os.environ[URL_VARIABLE], name, encoder))
