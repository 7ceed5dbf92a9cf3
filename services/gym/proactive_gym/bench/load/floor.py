"""The floor: the hops and encoder calls that the agent and reward made, and nothing else."""

import asyncio
import contextlib
import json
import os
import sys
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import nats.errors
import numpy as np

from proactive_gym.bench.load import relay
from proactive_gym.bench.load.rig import scratch_rig
from proactive_reward.api import SHIPPED, Scorer
from proactive_runtime.bus import Bus
from proactive_runtime.consumer.attachment import attached
from proactive_runtime.errors import ProactiveError
from proactive_runtime.process.lifetime import PARENT_VARIABLE
from proactive_schemas import Content, Lead, Message, Proposal, derive_id, encode
from proactive_toolkit.classifier.loading import default_classifier
from proactive_toolkit.encoder import Encoder, Floats
from proactive_toolkit.encoder_files import EncoderFiles


class _Listener(Encoder):
    """Notes the texts that the real encoder would not have found in its cache."""

    def __init__(self, files: EncoderFiles) -> None:
        self.missed: list[str] = []
        super().__init__(files)

    def _encode(self, texts: Sequence[str]) -> list[Floats]:
        self.missed += texts
        return [np.full(self.width, self.width**-0.5, dtype=np.float32) for _ in texts]


class Floor:
    def __init__(self, bus: Bus, files: EncoderFiles, *, prepares: bool = False) -> None:
        """Unless it `prepares`, a stand-in answers the leads on both sides."""
        self.bus, self._prepares = bus, prepares
        self.encoded = 0
        self._listener = _Listener(files)
        classifier = default_classifier("accept", self._listener, SHIPPED)
        self._scorer = Scorer(self._listener, lambda: classifier)

    async def rehearse(self, stream: Sequence[Message]) -> None:
        """Tell the relays what the services did with each of these messages."""
        for message in stream:
            answers = [answer for answer in stream if _is_answer(answer, message)]
            if isinstance(message, Lead):
                name = "preparer"
            else:
                name = "reward" if isinstance(message, Proposal) else "agent"
            if not answers or (name == "preparer" and not self._prepares):
                continue
            outputs = [(a.subject, _header(a), encode(a).decode()) for a in answers]
            script = {_header(message): (self._texts(message), outputs)}
            await self.bus.nats.request(f"script.{name}", json.dumps(script).encode(), timeout=30)

    def _texts(self, message: Message) -> list[str]:
        if isinstance(message, Lead):
            steps = message.offers[0].plan
            return [str(step.args["question"]) for step in steps if step.tool == "recall_answer"]
        self._listener.missed = []
        if isinstance(message, Proposal):
            self._scorer.assess(message)
        self.encoded += len(self._listener.missed)
        return self._listener.missed


def _is_answer(answer: Message, message: Message) -> bool:
    return answer.cause == message.id and not isinstance(answer, Content)


def _header(message: Message) -> str:
    return derive_id(message.subject, message.id)


@contextlib.asynccontextmanager
async def running_floor(files: EncoderFiles, memory: Path | None = None) -> AsyncIterator[Floor]:
    """Two relays on a bus of their own, with the consumers that the services have.

    Given a `memory`, a third answers each lead, having searched that and reranked.
    """
    relays = {"agent": [], "reward": [files.tokenizer, files.model]}
    relays |= {"preparer": [memory]} if memory else {}
    async with contextlib.AsyncExitStack() as running:
        bus = await running.enter_async_context(running.enter_context(scratch_rig()).bus())
        bus.spares_disk = True
        for name, paths in relays.items():
            await running.enter_async_context(_relay(bus, name, *map(str, paths)))
            await running.enter_async_context(attached(bus, name, f"deliver.{name}", None))
        yield Floor(bus, files, prepares=bool(memory))


@contextlib.asynccontextmanager
async def _relay(bus: Bus, name: str, *paths: str) -> AsyncIterator[None]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", relay.__name__, name, *paths),
        env=os.environ | {PARENT_VARIABLE: str(os.getpid()), relay.URL_VARIABLE: bus.url},
    )
    try:
        while True:
            if process.returncode is not None:
                raise ProactiveError("The floor's relay failed; its reason is printed above.")
            with contextlib.suppress(nats.errors.NoRespondersError):
                await bus.nats.request(f"script.{name}", b"{}", timeout=30)
                break
            await asyncio.sleep(0.05)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
