"""Everything that memory keeps, in a private folder: one SQLite file, and what waits for it."""

from proactive_memory.store.database import FORMAT, Damaged
from proactive_memory.store.store import Store

__all__ = ["FORMAT", "Damaged", "Store"]
