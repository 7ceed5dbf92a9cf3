"""Enrolling and removing people on the running bus. A step that was cut short can be run again."""

import json
import math
import time
from dataclasses import dataclass
from pathlib import Path

import nats.js.errors

from proactive_admin.shared_bus import claims
from proactive_admin.shared_bus.handouts import write_person_file
from proactive_admin.shared_bus.register import Account, Register
from proactive_runtime.bus import Bus, BusUnreachable
from proactive_runtime.bus.access import CertificateExpired
from proactive_runtime.bus.nkeys import Key
from proactive_runtime.bus.streams import HISTORY_SHARE, stream_name
from proactive_runtime.consumer.attachment import delivery_subject, make_consumer
from proactive_runtime.consumer.roster import Entry, write_entry
from proactive_runtime.errors import ProactiveError
from proactive_runtime.process.roles import ROLES

MEGABYTE = 2**20


@dataclass(frozen=True)
class Standing:
    name: str
    messages: int
    used_megabytes: float
    megabytes: int
    served_by: list[str]


@dataclass(frozen=True)
class Office:
    folder: Path
    register: Register

    async def enrol(self, name: str, megabytes: int, file: Path) -> None:
        """Also for somebody enrolled already, whose earlier credentials then stop working."""
        account = self.register.people.setdefault(name, Account(megabytes=megabytes))
        async with await self._enter(self.register.system) as system:
            await self._announce(system, name, account)
            async with await self._enter(account.key) as bus:
                await bus.enrol(name)
                for service in ROLES["replica"]:
                    await make_consumer(bus, service, name, delivery_subject(service, name))
            async with await self._enter(self.register.replicas) as bus:
                way_in = claims.credentials_for(account.key, "replica")
                await write_entry(bus, name, Entry(credentials=way_in.text))
            credentials = claims.credentials_for(account.key, name)
            write_person_file(file, name, self.register.access(credentials, "desktop"))
            if account.holder:
                account.revoked[account.holder] = int(time.time())
            account.holder = credentials.key.public
            await self._announce(system, name, account)
        if megabytes != account.megabytes:
            await self.resize(name, megabytes)

    async def resize(self, name: str, megabytes: int) -> None:
        """The server refuses a stream that does not fit its account, so the order matters."""
        account, stream = self.register.account_of(name), stream_name(name)
        limit = int(megabytes * MEGABYTE * HISTORY_SHARE)
        async with (
            await self._enter(self.register.system) as system,
            await self._enter(account.key) as bus,
        ):
            await bus.enrol(name)
            found = await bus.api(f"STREAM.INFO.{stream}")
            if (used := found["state"]["bytes"]) > limit:
                raise ProactiveError(
                    f"That would drop messages of {name}'s. They need at least "
                    f"{math.ceil(used / HISTORY_SHARE / MEGABYTE)} MiB."
                )
            grows = megabytes > account.megabytes
            account.megabytes = megabytes
            if grows:
                await self._announce(system, name, account)
            await bus.api(f"STREAM.UPDATE.{stream}", **found["config"] | {"max_bytes": limit})
            if not grows:
                await self._announce(system, name, account)

    async def remove(self, name: str) -> None:
        """They are shut out first, or their desktop would make the stream again."""
        account = self.register.account_of(name)
        async with await self._enter(self.register.system) as system:
            if account.holder:
                account.revoked[account.holder] = int(time.time())
            account.holder = None
            await self._announce(system, name, account)
            async with await self._enter(self.register.replicas) as bus:
                await write_entry(bus, name, Entry())
            async with await self._enter(account.key) as bus:
                for stream in (await bus.api("STREAM.NAMES"))["streams"] or []:
                    await bus.delete_stream(stream)
            closed = claims.closed_jwt(self.register.operator, account.key, at=account.next_issue())
            self.register.save(self.folder)
            await _push(system, closed)
        del self.register.people[name]
        self.register.save(self.folder)

    async def standing(self, name: str) -> Standing:
        account = self.register.people[name]
        if not account.holder:  # enrolling or removing was cut short
            return Standing(name, 0, 0, account.megabytes, [])
        async with await self._enter(account.key) as bus:
            states = {
                stream["config"]["name"]: stream["state"]
                for stream in (await bus.api("STREAM.LIST"))["streams"] or []
            }
            try:
                listed = (await bus.api(f"CONSUMER.LIST.{stream_name(name)}"))["consumers"] or []
            except nats.js.errors.NotFoundError:
                listed = []
        return Standing(
            name,
            messages=states.get(stream_name(name), {}).get("messages", 0),
            used_megabytes=round(sum(state["bytes"] for state in states.values()) / MEGABYTE, 1),
            megabytes=account.megabytes,
            served_by=sorted(c["name"] for c in filter(None, listed) if c.get("push_bound")),
        )

    async def _announce(self, system: Bus, name: str, account: Account) -> None:
        jwt = claims.person_jwt(
            self.register.operator,
            account.key,
            name,
            storage=account.megabytes * MEGABYTE * self.register.copies,
            revoked=account.revoked,
            at=account.next_issue(),
        )
        self.register.save(self.folder)  # first, so that no account outlives its key
        await _push(system, jwt)

    async def _enter(self, account: Key) -> Bus:
        access = self.register.access(claims.credentials_for(account, "operator"))
        assert access.url
        try:
            return await Bus.connect(access.url, access=access)
        except CertificateExpired:
            raise
        except BusUnreachable:
            raise BusUnreachable(
                f"No node answers at {', '.join(self.register.urls)}. Start each with "
                "`proactive people node FOLDER`."
            ) from None


async def _push(system: Bus, jwt: str) -> None:
    """Every node stores it, and the first to do so answers. The others are a moment behind."""
    reply = await system.persist(
        lambda: system.nats.request("$SYS.REQ.CLAIMS.UPDATE", jwt.encode(), timeout=5)
    )
    if error := json.loads(reply.data).get("error"):
        raise ProactiveError(f"The bus refused the account: {error['description']}")
