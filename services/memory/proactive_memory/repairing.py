"""Replacing a damaged file with all that can be read of it, and saying so.

| Code | Meaning |
| --- | --- |
| `memory_damaged` | Its file was damaged, and was rebuilt from what could be read |
"""

import structlog

from proactive_memory.store import Damaged, Store
from proactive_schemas import MAX_LINE, Decision

log = structlog.get_logger()


def repair(store: Store, damage: Damaged) -> str:
    """It blocks. Returns what to tell the person."""
    saved = store.salvage()
    account = f"{damage} It was rebuilt from the {saved:,} entries that could be read."[-MAX_LINE:]
    log.error(account)  # a command that meets the damage shows nothing slighter
    return account


def report_of(user: str, account: str) -> Decision:
    return Decision(user=user, service="memory", code="memory_damaged", reason=account)
