"""All that the gym and admin use of memory. The service itself never imports this."""

from proactive_memory import forgetting
from proactive_memory.checks import checks
from proactive_memory.entries import activity_of, entry_of
from proactive_memory.folder import folder_of, users_in
from proactive_memory.lookup import choosing, weights
from proactive_memory.models import Models
from proactive_memory.passages import split
from proactive_memory.recall import Recall
from proactive_memory.repairing import repair, report_of
from proactive_memory.requests import Responder
from proactive_memory.search.query import literal as literal_query
from proactive_memory.service import IDLE_SECONDS
from proactive_memory.state import MemoryState, current_steering
from proactive_memory.store import Damaged, Store
from proactive_memory.store.skimming import Skimmed
from proactive_schemas.memory import Entry, Scope
from proactive_toolkit.entries import AWAY

__all__ = [
    "AWAY",
    "IDLE_SECONDS",
    "Damaged",
    "Entry",
    "MemoryState",
    "Models",
    "Recall",
    "Responder",
    "Scope",
    "Skimmed",
    "Store",
    "activity_of",
    "checks",
    "choosing",
    "current_steering",
    "entry_of",
    "folder_of",
    "forgetting",
    "literal_query",
    "repair",
    "report_of",
    "split",
    "users_in",
    "weights",
]
