"""The notifier: is now a good time? Wires the timing policy to the bus, toasts and the inbox."""

from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from proactive_notifier.busy.lookout import Lookout
from proactive_notifier.forgetting import withdraw_toasts
from proactive_notifier.moment import is_left_alone
from proactive_notifier.policy import Step, due, event_time, live_time, spare_the_clock
from proactive_notifier.state import NotifierState
from proactive_runtime.bus import Bus
from proactive_runtime.consumer import Turn, consume
from proactive_runtime.home import Home
from proactive_runtime.process.presence import announce
from proactive_runtime.settings import Settings
from proactive_runtime.settings.tools import OFF
from proactive_schemas import (
    Activity,
    Confirm,
    Consent,
    Control,
    Feedback,
    Message,
    Notice,
    Proposal,
    Result,
    Tick,
    Verdict,
    new_id,
)

if TYPE_CHECKING:
    from proactive_notifier.toasts.courier import Courier

KINDS = (Activity, Tick, Proposal, Verdict, Feedback, Control, Confirm, Consent, Result)


async def serve(bus: Bus, settings: Settings, home: Home) -> None:
    if settings.mode == "replay":
        await _time_offers(bus, settings, None)
        return
    # A replay starts sooner without the web server and the desktop's libraries.
    from proactive_notifier.inbox.health import Health
    from proactive_notifier.inbox.mirror import Mirror
    from proactive_notifier.inbox.server import running_inbox
    from proactive_notifier.toasts.courier import Courier
    from proactive_notifier.tray.keeper import in_the_tray

    mirror = Mirror(bus, settings)
    async with (
        running_inbox(bus, settings, home, mirror) as address,
        in_the_tray(mirror, Health(bus, mirror, home), address) as tray,
        _on_the_phone(bus, settings, home),
    ):
        announce(inbox_url=address.url())
        courier = Courier(bus, settings, address, lambda: tray.is_up)
        try:
            await courier.look_around()
            await _time_offers(bus, settings, courier)
        finally:
            await courier.close()


def _on_the_phone(bus: Bus, settings: Settings, home: Home) -> AbstractAsyncContextManager[None]:
    if settings.ntfy.url == OFF or not settings.live:
        return nullcontext()
    from proactive_notifier.ntfy.channel import pushing

    return pushing(bus, settings, home)


async def _time_offers(bus: Bus, settings: Settings, courier: "Courier | None") -> None:
    run = new_id()
    lookout = Lookout(settings) if settings.live else None

    async def handle(message: Message, turn: Turn[NotifierState]) -> None:
        offered = isinstance(message, Verdict) and message.kept
        scheduled = isinstance(message, Result) and message.standing_id is not None
        if courier and offered:
            await courier.look_around()
        if lookout:
            waits = offered or scheduled or bool(turn.state.held)
            turn.state.busy = await lookout.look(datetime.now(UTC), waits)
        if settings.live:
            now = live_time(datetime.now(UTC), message)
        else:
            now = event_time(turn.state.now, message)
        if isinstance(message, Control) and message.action == "forget":
            withdraw_toasts(turn.state)
        channel = courier.channel if courier else "replay"
        before = turn.state.now
        Step(turn.state, now, settings, channel, run, turn.emit).take(message)
        if settings.live:
            spare_the_clock(turn.state, before, settings, run)
        if courier:
            notices = [sent for sent in turn.outbox if isinstance(sent, Notice)]
            # Nobody is waiting for a standing job's result, and its toast may show it to a call.
            is_hushed = scheduled and is_left_alone(turn.state, now, settings)
            for news in notices if is_hushed else (message, *notices):
                # An effect costs a write. Only a demo's toasts go by the time of these.
                if not (settings.live and isinstance(news, Activity | Tick)):
                    turn.after(partial(courier.deliver, news, now))

    alarm = partial(due, settings=settings, run=run) if settings.live else None
    await consume(
        bus, "notifier", NotifierState, handle, kinds=KINDS, user=settings.user, due=alarm
    )
