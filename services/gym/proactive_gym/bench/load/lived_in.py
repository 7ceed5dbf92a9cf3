"""A home with days of made-up history, which the services take for already handled."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from proactive_admin.erasing.janitor import sweep_stamp
from proactive_admin.replay import PIPELINE, feedback_on
from proactive_gym.bench.load.reading import content_of
from proactive_gym.bench.load.rig import Rig
from proactive_gym.bench.load.stand_in import FINDS_ONE_IN, with_finding
from proactive_gym.bench.load.workload import Workload
from proactive_gym.bench.month import ACTIVITIES_A_DAY
from proactive_memory.api import Store, entry_of, folder_of
from proactive_runtime.bus import stream_name
from proactive_runtime.bus.internals.layout import folder_for, set_progress
from proactive_runtime.consumer.attachment import delivery_subject, make_consumer
from proactive_schemas import (
    Activity,
    Content,
    Decision,
    Lead,
    Message,
    Notice,
    Offer,
    Proposal,
    Source,
    Verdict,
    encode,
    new_id,
)
from proactive_toolkit.encoder import Floats

CONSUMERS = (*PIPELINE, "preparer", "memory")
CONTEXT = 10
TEXT_ONE_IN = 3
"""Of the pages."""
DIMENSIONS = 384


@dataclass(frozen=True)
class Page:
    site: str = field(default_factory=lambda: f"www-{new_id()[:12]}.example")
    content_id: str = field(default_factory=new_id)
    in_text: str = field(default_factory=lambda: f"text{new_id()[:12]}")
    in_offer: str = field(default_factory=lambda: f"offer{new_id()[:12]}")

    @property
    def words(self) -> tuple[str, ...]:
        return self.site, self.in_text, self.in_offer


async def live_in(rig: Rig, messages: int, pages: int) -> list[Page]:
    """With about so many messages in the stream. Returns pages that lie in the middle of them."""
    user, planted = rig.settings.user, [Page() for _ in range(pages)]
    history = made_up_history(user, messages, planted)
    async with rig.bus() as bus:
        for count, message in enumerate(each for each in history if not isinstance(each, Content)):
            headers = {"Nats-Msg-Id": message.id}
            if count % 200:
                await bus.nats.publish(message.subject, encode(message), headers=headers)
            else:  # so that the server keeps up
                await bus.publish(message)
        last = await bus.publish(Decision(user=user, code="quiet"))
        for name in CONSUMERS:
            await make_consumer(bus, name, user, delivery_subject(name, user))
    consumers = folder_for(rig.home.data / "bus", stream_name(user)) / "obs"
    for name in CONSUMERS:
        set_progress(consumers / name, last, last)
    store = Store(folder_of(rig.home, user))
    store.add(filter(None, map(entry_of, history)))
    while store.embed(_random_vectors, 5_000):
        pass
    sweep_stamp(rig.home).touch()
    return planted


def made_up_history(user: str, messages: int, planted: Sequence[Page]) -> list[Message]:
    """It ends before today."""
    days = messages // ACTIVITIES_A_DAY + 2
    first = datetime.now(UTC).replace(hour=9) - timedelta(days)
    work, history, left = Workload("lived in"), list[Message](), [*planted]
    context, leads, in_stream = deque[Activity](maxlen=CONTEXT), 0, 0
    prose = Workload("prose")
    events = (event for day in range(days) for event in work.day(user, first + timedelta(day)))
    for count, event in enumerate(events):
        made: list[Message] = [event]
        if isinstance(event, Activity):
            is_due = in_stream >= messages * (0.5 - 0.03 * len(left))
            page = left.pop() if left and event.url and is_due else None
            if page:
                event = event.model_copy(update={"url": f"https://{page.site}/guide"})
            context.append(event)
            made = [event, Decision(**_about(event), service="agent", code="quiet")]
            if page or (event.url and count % TEXT_ONE_IN == 0):
                content = content_of(event, prose)
                made.append(_planted(content, page) if page else content)
            if page or event.category in ("search", "terminal"):
                leads += 1
                made += _prepared([*context], page, finds=bool(page) or leads % FINDS_ONE_IN == 0)
        history += made
        in_stream += sum(not isinstance(message, Content) for message in made)
        if in_stream >= messages and not left:
            break
    return history


def _planted(content: Content, page: Page) -> Content:
    text = f"{content.text} {page.in_text}"
    return content.model_copy(update={"id": page.content_id, "text": text})


def _prepared(context: list[Activity], page: Page | None, *, finds: bool) -> Iterator[Message]:
    latest = context[-1]
    offer = Offer(title=page.in_offer if page else f"Look into it: {latest.text}")
    yield (lead := Lead(**_about(latest), offers=[offer], context=context, proposer="skill:recall"))
    if not finds:
        yield Decision(**_about(lead), service="executor", code="nothing_found")
        return
    sources = [Source(id=page.content_id if page else latest.id)]
    offer = with_finding(offer, context).model_copy(update={"sources": sources})
    proposal = Proposal(**_about(lead), offers=[offer], context=context, proposer=lead.proposer)
    verdict = Verdict(**_about(proposal), show=True, offer=offer)
    notice = Notice(**_about(verdict), offer=offer, proposal_id=proposal.id)
    yield from (proposal, verdict, notice, feedback_on(notice, "ignored"))


def _about(cause: Message) -> dict[str, Any]:
    return {"user": cause.user, "time": cause.time, "cause": cause.id}


def _random_vectors(texts: Sequence[str]) -> Floats:
    return np.random.default_rng(0).standard_normal((len(texts), DIMENSIONS), np.float32)
