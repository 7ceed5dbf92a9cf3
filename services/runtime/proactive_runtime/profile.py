"""A person's own settings, carried from their desktop to wherever they are served."""

import asyncio
import contextlib
from datetime import datetime, time
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import nats.errors
from nats.aio.msg import Msg
from pydantic import Field

from proactive_runtime.bus import Bus
from proactive_runtime.bus.streams import NoStream, bucket_stream_name
from proactive_runtime.consumer.attachment import CREATED
from proactive_runtime.consumer.turn import Turn
from proactive_runtime.language import system_language
from proactive_runtime.settings import Settings
from proactive_schemas import Eagerness
from proactive_schemas.base import Part

PROFILE_KEY = "profile"
"""Where the desktop puts the person's `Profile` when it starts, for replicas to read."""
MAX_PROFILE_BYTES = 65_536

_Word = Annotated[str, Field(max_length=200)]


class Profile(Part):
    """Budgets, models and folders are not in it: they stay with whoever runs the replica."""

    v: Literal[1] = 1
    timezone: _Word = "UTC"
    eagerness: Eagerness = "balanced"
    language: _Word = "English"
    day_ends: time = time(17)
    skills_off: tuple[str, ...] = ()
    routines_off: tuple[str, ...] = ()
    learning: bool = True

    @classmethod
    def of(cls, settings: Settings) -> "Profile":
        return cls(
            timezone=_zone_name(settings),
            eagerness=settings.eagerness,
            language=(settings.language or system_language() or "English")[:200],
            day_ends=settings.agent.day_ends,
            skills_off=settings.agent.skills_off,
            routines_off=settings.routines.off,
            learning=settings.reward.learning,
        )

    def over(self, host: Settings) -> Settings:
        agent = {"day_ends": self.day_ends.replace(tzinfo=None), "skills_off": self.skills_off}
        changes = {
            "timezone": self.timezone or "UTC",
            "eagerness": self.eagerness,
            "language": self.language or "English",
            "agent": host.agent.model_copy(update=agent),
            "routines": host.routines.model_copy(update={"off": self.routines_off}),
            "reward": host.reward.model_copy(update={"learning": self.learning}),
        }
        # Not a copy, which would keep the host's cached zone.
        kept = {name: getattr(host, name) for name in Settings.model_fields}
        return Settings.model_validate(kept | changes)


def is_hosts_own(user: str, host: Settings) -> bool:
    """Whether the settings and files of this machine are that person's."""
    return user == host.user and host.nats.in_force.role != "replica"


async def settings_for(turn: Turn[Any], host: Settings) -> Settings:
    """The host's settings, with this person's own in place of the host's."""
    if is_hosts_own(turn.message.user, host):
        return host
    stored = await turn.read(PROFILE_KEY)
    if stored and len(stored) <= MAX_PROFILE_BYTES:
        with contextlib.suppress(ValueError):  # damaged, or a zone that this host does not know
            return Profile.model_validate_json(stored).over(host)
    return Profile().over(host) if host.nats.in_force.role == "replica" else host


async def write_profile(bus: Bus, settings: Settings) -> None:
    profile = Profile.of(settings).model_dump_json().encode()
    bucket = await bus.bucket(settings.user)
    if await bucket.get(PROFILE_KEY) != profile:
        await bucket.put(PROFILE_KEY, profile)


async def keep_profile(bus: Bus, settings: Settings) -> None:
    """Write it again whenever the bucket may have been made afresh."""
    doubtful = asyncio.Event()

    async def remade(_: Msg) -> None:
        doubtful.set()

    await bus.nats.subscribe(f"{CREATED}.{bucket_stream_name(settings.user)}", cb=remade)
    bus.on_change.add(doubtful.set)
    while await doubtful.wait():
        doubtful.clear()
        with contextlib.suppress(NoStream, nats.errors.Error):
            await write_profile(bus, settings)


def _zone_name(settings: Settings) -> str:
    if isinstance(settings.zone, ZoneInfo) and settings.zone.key not in (None, "local"):
        return settings.zone.key
    offset = datetime.now(settings.zone).utcoffset()
    return f"Etc/GMT{-round(offset.total_seconds() / 3600):+d}" if offset else "UTC"
