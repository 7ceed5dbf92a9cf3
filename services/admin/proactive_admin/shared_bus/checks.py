"""What `proactive doctor` and `status` can learn of a shared bus, as a desktop or a replica."""

import asyncio
from typing import Any

import nats.errors

from proactive_admin.shared_bus.expiry import expiring
from proactive_admin.shared_bus.own_files import sends_files
from proactive_admin.shared_bus.sending import Sender
from proactive_runtime.bus import Bus, stream_name
from proactive_runtime.bus.access import place
from proactive_runtime.bus.nats_server import join_bus
from proactive_runtime.consumer.roster import ROSTER, has_roster
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.process.roles import ROLES
from proactive_runtime.settings import Settings
from proactive_schemas import Tick

NEARLY_FULL = 0.9
STATUS_SECONDS = 5


async def check_shared_bus(settings: Settings, home: Home) -> list[Finding]:
    async with await join_bus(settings, home) as bus:
        if settings.nats.role == "replica":
            found = await _as_replica(bus)
        else:
            found = await _as_person(bus, settings)
        if sends_files(settings):
            found += await Sender(bus, settings, home).findings()
        return found + (await expiring(bus.url.split(",")) if bus.access.authority else [])


async def replica_states(settings: Settings, home: Home) -> dict[str, str]:
    """For agent and reward: `serving` this person, `absent`, or `unknown` with no bus to ask."""
    try:
        async with asyncio.timeout(STATUS_SECONDS), await join_bus(settings, home) as bus:
            return await _serving(bus, settings.user)
    except (ProactiveError, TimeoutError, nats.errors.Error):
        return dict.fromkeys(ROLES["replica"], "unknown")


async def _serving(bus: Bus, user: str) -> dict[str, str]:
    return {
        name: "serving" if await bus.is_served(user, name) else "absent"
        for name in ROLES["replica"]
    }


async def _as_replica(bus: Bus) -> list[Finding]:
    joined = Finding("bus", "ok", f"Joined {place(bus.url)} as a replica.")
    if not bus.access.credentials:
        await bus.people()
        return [joined]
    if not await has_roster(bus):
        return [joined, Finding("people", "warn", "Nobody is enrolled.", "proactive people enrol")]
    return [joined, *_copies(await bus.api(f"STREAM.INFO.{ROSTER}"))]


async def _as_person(bus: Bus, settings: Settings) -> list[Finding]:
    user = settings.user
    await bus.enrol(user)
    await bus.publish(Tick(user=user))  # the account has no room for a stream to try things in
    stream = await bus.api(f"STREAM.INFO.{stream_name(user)}")
    findings = [Finding("bus", "ok", f"{place(bus.url)} stored a message for {user}.")]
    used, limit = stream["state"]["bytes"], stream["config"]["max_bytes"]
    if 0 < NEARLY_FULL * limit < used:
        fix = "Shorten `retention`, or ask the operator for `proactive people resize`."
        findings.append(Finding("storage", "warn", f"{used / limit:.0%} is in use.", fix))
    if settings.nats.role == "desktop":
        states = await _serving(bus, user)
        if absent := [name for name, state in states.items() if state == "absent"]:
            detail = f"No {' and no '.join(absent)} is serving you, so nothing will be offered."
            findings.append(Finding("replicas", "fail", detail, "Ask the operator to start one."))
        else:
            findings.append(Finding("replicas", "ok", "An agent and a reward are serving you."))
    return findings + _copies(stream)


def _copies(stream: dict[str, Any]) -> list[Finding]:
    if not (followers := stream.get("cluster", {}).get("replicas")):
        return []
    # The server calls a node offline only after minutes; `active` is nanoseconds of silence.
    lost = [node["name"] for node in followers if node.get("offline") or node["active"] > 10e9]
    if lost:
        detail = f"No word from {', '.join(lost)}; one more failure would stop the bus."
        return [Finding("copies", "warn", detail, "The operator should start that node again.")]
    return [Finding("copies", "ok", f"{len(followers) + 1} nodes hold a copy.")]
