"""A throw-away bus with one program on it, and a record of all that the program says."""

import asyncio
import contextlib
import json
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from nats.aio.msg import Msg

from proactive_admin.contract.candidate import Candidate
from proactive_admin.scratch import scratch_home, without_settings
from proactive_runtime.bus import Bus
from proactive_runtime.bus.nats_server import client_variables
from proactive_runtime.bus.streams import stream_name
from proactive_runtime.finding import Finding
from proactive_runtime.process.lifetime import GRACE_SECONDS
from proactive_runtime.settings import Settings
from proactive_schemas import DEFAULT_USER, InvalidMessage, Message, decode, new_id

M = TypeVar("M", bound=Message)
T = TypeVar("T")

USER = DEFAULT_USER
OTHER_USER = "other"
SETTLE_SECONDS = 0.3
CONNECT = "Connect to $NATS_URL, to {url}, or to $NATS_SERVER with the token $NATS_TOKEN"
MAX_HEARD = 10_000
UNNAMED = "unnamed-"
"""How the id of a message that came without one begins."""
_OURS = "Proactive-Check"


class Ended(Exception):
    """Nothing more can be learned of the program."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass
class Trial:
    bus: Bus
    candidate: Candidate
    patience: float
    heard: list[Message] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What was wrong with each thing that it sent and that was no message."""

    async def send(self, *messages: Message, **extra: Any) -> None:
        for message in messages:
            payload = json.dumps(message.to_json() | extra).encode()
            await self.send_bytes(message.subject, payload)

    async def send_bytes(self, subject: str, payload: bytes) -> None:
        await self.bus.js.publish(subject, payload, headers={_OURS: "1"})

    def said(self, kind: type[M], **fields: Any) -> list[M]:
        return [
            message
            for message in self.heard
            if isinstance(message, kind)
            and all(getattr(message, name) == value for name, value in fields.items())
        ]

    async def until(self, found: Callable[[], T], seconds: float | None = None) -> T:
        """What `found` gives, once that is true, the time is up or the program has ended."""
        deadline = time.monotonic() + (self.patience if seconds is None else seconds)
        while not found() and time.monotonic() < deadline:
            if self.candidate.status is not None:
                await self.settle()
                break
            await asyncio.sleep(0.02)
        return found()

    async def settle(self) -> None:
        """Leaves time for an acknowledgement, or for an answer that should not come."""
        await asyncio.sleep(SETTLE_SECONDS)
        await self.bus.nats.flush()

    async def consumers_have(self, fact: str) -> bool:
        listed = await self.bus.api(f"CONSUMER.LIST.{stream_name(USER)}")
        return any(consumer.get(fact) for consumer in filter(None, listed["consumers"] or []))

    async def kill_between_messages(self) -> None:
        """A message in flight at the kill would rightly come twice, or half a minute late."""
        await self._outwait("num_ack_pending")
        self.candidate.kill()
        await self._outwait("push_bound")

    async def _outwait(self, fact: str) -> None:
        deadline = time.monotonic() + min(self.patience, GRACE_SECONDS)
        while await self.consumers_have(fact) and time.monotonic() < deadline:
            await asyncio.sleep(0.05)

    async def overhear(self, raw: Msg) -> None:
        if _OURS in (raw.headers or {}) or len(self.heard) + len(self.faults) >= MAX_HEARD:
            return
        try:
            name, now = UNNAMED + new_id(), datetime.now(UTC)
            self.heard.append(decode(raw.subject, raw.data, stored_as=name, stored_at=now))
        except InvalidMessage as error:
            self.faults.append(f"On {raw.subject}: {error}.")


def rule(
    part: str, holds: object, ok: str, bad: str, fix: str, level: Literal["warn", "fail"] = "fail"
) -> Finding:
    return Finding(part, "ok", ok) if holds else Finding(part, level, bad, fix)


def filled_in(command: Sequence[str], bus: Bus) -> list[str]:
    return [word.replace("{url}", bus.url).replace("{user}", USER) for word in command]


@contextlib.asynccontextmanager
async def staged(
    service: str, command: Sequence[str], settings: Settings, patience: float
) -> AsyncIterator[Trial]:
    """With no command, our own service is on trial."""
    with scratch_home(_environment(service, settings)) as scratch:
        async with scratch.bus(patient=False) as bus:
            words = filled_in(command, bus)
            candidate = Candidate(
                words or [sys.executable, "-P", "-m", "proactive_admin.launch", service],
                scratch.environ | client_variables(bus.url),
                scratch.home.data / "candidate.log",
            )
            await bus.enrol(OTHER_USER)
            trial = Trial(bus, candidate, patience)
            await bus.nats.subscribe("proactive.>", cb=trial.overhear)
            await bus.last_sequence(USER)  # a round trip: the subscription is in place
            try:
                candidate.start()
                yield trial
            finally:
                candidate.kill()


def _environment(service: str, settings: Settings) -> dict[str, str]:
    watch, key = settings.activitywatch, settings.activitywatch.api_key
    return without_settings("PROACTIVE_ACTIVITYWATCH__") | {
        "PROACTIVE_USER": USER,
        # In a replay our notifier raises no toasts, but our executor asks for no consent.
        "PROACTIVE_MODE": "live" if service in ("sensor", "executor", "memory") else "replay",
        "PROACTIVE_TOOLS__ONLINE": "false",
        "PROACTIVE_MODEL__BASE_URL": "none",
        "PROACTIVE_LOG_LEVEL": "error",
        "PROACTIVE_ACTIVITYWATCH__URL": watch.url,
        "PROACTIVE_ACTIVITYWATCH__API_KEY": key.get_secret_value() if key else "",
        "PROACTIVE_PRIVACY__EXCLUDE": json.dumps(settings.privacy.exclude),
        "PROACTIVE_ENCODER__FOLDER": str(settings.encoder.folder or ""),
        "PROACTIVE_ENCODER__MULTILINGUAL": json.dumps(settings.encoder.multilingual),
        "PROACTIVE_CLASSIFIERS__NEED": str(settings.classifiers.need or ""),
        "PROACTIVE_CLASSIFIERS__ACCEPT": str(settings.classifiers.accept or ""),
    }
