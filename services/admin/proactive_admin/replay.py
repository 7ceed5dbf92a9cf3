"""Playing recorded activity through the real services, as fast as they can take it."""

import contextlib
import os
import shutil
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Collection,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from dataclasses import dataclass
from typing import get_args

import structlog

from proactive_admin.replacements import NONE, Replacements, Watch, replacing
from proactive_admin.scratch import scratch_home
from proactive_runtime.bus import Bus, read
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import (
    DEFAULT_USER,
    Content,
    Feedback,
    InvalidMessage,
    Message,
    Notice,
    Outcome,
    derive_id,
)
from proactive_toolkit import local_model
from proactive_toolkit.classifier import Role, personal_model
from proactive_toolkit.encoder_files import ensure_encoder
from proactive_toolkit.reranker import ensure_reranker
from proactive_toolkit.routine_files import own_folder

PIPELINE = ("agent", "reward", "notifier", "executor")
WITH_MEMORY = (*PIPELINE, "memory")

log = structlog.get_logger()


@dataclass(frozen=True)
class Pipeline:
    bus: Bus
    settings: Settings
    """Those of its processes, with the address of a model that it runs itself."""
    watch: Watch | None
    """On its replacements, if it has any."""


@contextlib.asynccontextmanager
async def scratch_pipeline(
    services: Collection[str] = PIPELINE,
    overrides: Mapping[str, str] | None = None,
    *,
    personal: bool = True,
) -> AsyncIterator[Bus]:
    """The services on a throw-away bus, with the user's settings and none of their history.

    `overrides` are `PROACTIVE_…` variables. `personal` brings along the classifiers that the user
    trained and the routines that they wrote, so that the services decide as theirs would.
    """
    async with running_pipeline(services, overrides, personal=personal) as pipeline:
        yield pipeline.bus


@contextlib.asynccontextmanager
async def running_pipeline(
    services: Collection[str],
    overrides: Mapping[str, str] | None = None,
    replacements: Replacements = NONE,
    *,
    personal: bool = True,
) -> AsyncIterator[Pipeline]:
    """As `scratch_pipeline`. Replacements run in place of ours, and serve only the user `me`."""
    environ = {"PROACTIVE_LOG_LEVEL": "warning", **os.environ, **(overrides or {})}
    environ |= {"PROACTIVE_USER": DEFAULT_USER} if replacements else {}
    services = [name for name in services if name not in replacements.commands]
    with scratch_home(environ | {"PROACTIVE_MODE": "replay"}) as scratch:
        _furnish(scratch.home, Home.find(), personal)
        ensure_encoder(scratch.settings)
        if "memory" in services:
            try_for_reranker(scratch.settings)
        servers = []
        if scratch.settings.local_model.enabled:
            local_model.prepare(scratch.settings, scratch.home)
            servers.append("model")
        async with (
            scratch.bus() as bus,
            scratch.running(servers),
            replacing(replacements, scratch, bus, services) as watch,
            scratch.running(services),
        ):
            yield Pipeline(bus, scratch.settings, watch)


def try_for_reranker(settings: Settings) -> None:
    """Before a recording is played, which does not wait for a download. Memory can do without."""
    try:
        ensure_reranker(settings)
    except ProactiveError as error:
        log.warning("memory will find fewer answers", cause=str(error))


def _furnish(scratch: Home, own: Home, personal: bool) -> None:
    copies = {own.config_file: scratch.config_file}
    if personal:
        copies |= {personal_model(own, r): personal_model(scratch, r) for r in get_args(Role)}
        copies |= {path: own_folder(scratch) / path.name for path in own_folder(own).glob("*")}
    for source, target in copies.items():
        try:
            if source.is_file():
                target.parent.mkdir(exist_ok=True)
                shutil.copyfile(source, target)
        except OSError as error:
            raise ProactiveError(f"Cannot copy {source} to {target}: {error.strerror}.") from None


async def play(
    bus: Bus,
    user: str,
    events: Iterable[Message],
    *,
    services: Collection[str] = PIPELINE,
    answer: Outcome | None = None,
    watch: Watch | None = None,
) -> AsyncGenerator[Message]:
    """Send each event once the services have drained, and yield every message in stream order.

    Without the wait, activity would outrun feedback. What the caller publishes between messages
    is handled, and yielded, before the next event. `answer` answers every notice.
    """

    async def drained() -> int:
        return await (watch.drained() if watch else bus.drained(user, services, jobs=False))

    await bus.enrol(user)
    done = await bus.last_sequence(user)
    async with contextlib.aclosing(bus.tail(user, done)) as stream:
        for together in _with_content(events) if "memory" in services else zip(events):
            for event in together:
                await bus.publish(event.model_copy(update={"user": user}))
            while done < (last := await drained()):
                while done < last:
                    raw = await anext(stream)
                    done = raw.metadata.sequence.stream
                    try:
                        message = read(raw)
                    except InvalidMessage:
                        continue  # a dead letter follows
                    yield message
                    if answer and isinstance(message, Notice):
                        await bus.publish(feedback_on(message, answer))


def _with_content(events: Iterable[Message]) -> Iterator[Sequence[Message]]:
    """An activity goes with its content, since a lead about a failure needs the output."""
    together: list[Message] = []
    for event in events:
        if together and not (isinstance(event, Content) and event.cause == together[0].id):
            yield together
            together = []
        together.append(event)
    yield together


def feedback_on(notice: Notice, outcome: Outcome) -> Feedback:
    """An answer given at the notice's own time."""
    return Feedback(
        id=derive_id(notice.id, outcome),
        user=notice.user,
        time=notice.time,
        cause=notice.id,
        offer=notice.offer,
        outcome=outcome,
        proposal_id=notice.proposal_id,
    )
