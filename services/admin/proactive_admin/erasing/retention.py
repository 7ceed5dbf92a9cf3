"""Erasing what is older, or more, than the settings allow. What was learned from it stays."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from datetime import datetime, timedelta

from proactive_admin.erasing import files, places, sites, states
from proactive_admin.erasing.history import Entry, History
from proactive_admin.erasing.keys import Keys
from proactive_admin.erasing.offers import offer_ids, step_keys
from proactive_admin.erasing.remembered import RESULT, Memories
from proactive_admin.erasing.standing import catch_up, restate, restated, standing
from proactive_admin.erasing.tally import counted
from proactive_memory.api import Store, folder_of
from proactive_runtime.bus import Bus
from proactive_runtime.first_run import memory_days
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.settings.retention import RetentionSettings
from proactive_schemas import Control, Feedback, Verdict
from proactive_schemas.work import holds_content

CLAIM_MARGIN = timedelta(days=30)
"""A claim outlasts its job by this much. With no job, no consent can lead to its step."""

_BULK = ("activity", "tick", "content", "lead", "decision")
_MAY_OFFER = re.compile(rb"offer|\\u00|\0")
_ABOUT_OFFERS = ("notice", "feedback", "confirm", "consent", "result", "control")


def expired(
    entries: Sequence[Entry], limits: RetentionSettings, now: datetime, over: Set[str] = frozenset()
) -> list[Entry]:
    """Age counts from when a message was stored, so a sender's wrong clock changes nothing.

    The offers in `over` go whatever their age.
    """
    kept, lasting = standing(entries), _lasting(entries)
    size, going = sum(len(entry.payload) for entry in entries), []
    ages = {False: timedelta(limits.activity_days), True: timedelta(limits.offer_days)}

    def is_old(entry: Entry) -> bool:
        is_over = not over.isdisjoint(offer_ids(entry.message))
        return is_over or now - entry.stored_at > ages[entry.sequence in lasting]

    for entry in sorted(entries, key=lambda e: (not is_old(e), e.sequence in lasting, e.sequence)):
        if not (is_old(entry) or size > limits.max_mib * 2**20):
            break
        if entry.sequence not in kept:
            going.append(entry)
            size -= len(entry.payload)
    return going


def _in_question(
    history: History, limits: RetentionSettings, now: datetime, remembered_from: datetime
) -> tuple[list[Entry], set[str]]:
    """All that `expired` needs to see, and its `over`. The young bulk is not parsed."""
    records = history.records.values()
    old = max(remembered_from, now - timedelta(min(limits.activity_days, limits.offer_days)))
    young_ns = (old.timestamp() + 1) * 1e9
    is_full = sum(len(record.payload) for record in records) > limits.max_mib * 2**20
    chosen = {r.sequence for r in records if is_full or r.time_ns < young_ns or r.kind not in _BULK}
    if over := _made_from_content(history.entries_at(chosen), remembered_from):
        chosen.update(record.sequence for record in records if _MAY_OFFER.search(record.payload))
    return history.steering_and(chosen), over


def _made_from_content(entries: Sequence[Entry], before: datetime) -> set[str]:
    """The offers that would keep a passage for longer than memory may."""
    return {
        offer_id
        for entry in entries
        if entry.stored_at < before and entry.message and holds_content(entry.message)
        for offer_id in offer_ids(entry.message)
    }


def _lasting(entries: Sequence[Entry]) -> set[int]:
    messages = [entry.message for entry in entries]
    answered = {
        message.offer.id
        for message in messages
        if isinstance(message, Feedback)
        and message.outcome not in ("ignored", "unseen")
        and message.weight  # nothing is learned from a request
    }
    shown = {m.cause for m in messages if isinstance(m, Verdict) and m.kept}
    return {
        entry.sequence
        for entry in entries
        if entry.message
        and (
            (entry.kind in _ABOUT_OFFERS and entry.action != "forgotten")
            or (entry.kind in ("verdict", "shadow") and entry.message.cause in shown)
            or (entry.kind == "proposal" and not answered.isdisjoint(offer_ids(entry.message)))
        )
    }


async def sweep_memory(settings: Settings, home: Home, user: str, now: datetime) -> Counter[str]:
    """An entry counts from its own time, since an imported one was stored long after it."""
    store, days = Store(folder_of(home, user)), memory_days(settings, home)
    before, filed_before = now - timedelta(days), now - timedelta(settings.retention.file_days)

    def expire() -> int:
        results = [entry.id for entry in store.entries(before, filed_before, [RESULT])]
        return store.erase(results) + store.expire(before, int(settings.memory.max_mib * 2**20))

    erased = await Memories([store]).run(expire) if store.exists() else 0
    return Counter({"entry of memory": erased})


async def sweep(bus: Bus, settings: Settings, home: Home, now: datetime) -> Counter[str]:
    user, limits = settings.user, settings.retention
    history, keys, bucket = History(bus, user), Keys(bus, user), await bus.bucket(user)
    await history.refresh()
    values, before = await keys.values(), now - timedelta(memory_days(settings, home))
    entries, over = _in_question(history, limits, now, before)
    going = expired(entries, limits, now, over)
    muted = restated(entries, going)
    await restate(bus, user, muted)
    ids = {(entry.kind, entry.message.id) for entry in going if entry.message}

    def edit(record: states.Record) -> None:
        record.drop_letters(lambda entry: (entry.kind, entry.message and entry.message.id) in ids)
        if record.rules:
            record.rules.expire(record.state, now - timedelta(limits.activity_days))
        catch_up(record, entries, going, muted)

    for key in states.records(values):
        await states.change(bucket, key, edit)
    oldest, jobs = now - timedelta(limits.offer_days), list(states.jobs(values))
    in_use = {job.offer_id for _, job in jobs if job.written >= oldest} - over
    for stored, job in jobs:
        if job.offer_id not in in_use:
            await keys.remove(stored)
    claimed = {f"claim.{key}" for key in step_keys(in_use)}
    for key, stored in values.items():
        spent = key.startswith("claim.") and key not in claimed
        if spent and stored.written < oldest - CLAIM_MARGIN:
            await keys.remove(stored)
    days = dict.fromkeys(("result file", "mail draft"), limits.file_days)
    days[places.DAMAGED] = days[places.MCP_CALL] = limits.activity_days
    days[places.COPY] = days[places.APPLIED] = min(
        limits.activity_days, memory_days(settings, home)
    )
    days[sites.SIGN_IN] = memory_days(settings, home)
    erasures = [
        files.Erasure(what, path)
        for what, path in places.personal_files(home, user)
        if what in days and now - places.written(path) > timedelta(days[what])
    ]
    erasures += [files.Erasure(sites.ATTEMPTS, path) for path in sites.old_records(home, before)]
    for erasure in erasures:
        erasure.apply()
    await history.erase(going)
    await keys.shed_former_values(home, history.records)
    await bus.publish(Control(user=user, action="forgotten", value="history" if going else "state"))
    return counted(going, erasures) + await sweep_memory(settings, home, user, now)
