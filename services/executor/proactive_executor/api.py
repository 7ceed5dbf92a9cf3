"""All that the gym and admin use of the executor. The service itself never imports this."""

from proactive_executor import forgetting, reminders
from proactive_executor.browsing import learned, sign_ins, sites
from proactive_executor.browsing.attempt import Agent, Run, attempt
from proactive_executor.browsing.browser import HEIGHT, WIDTH, open_tab
from proactive_executor.browsing.careful import CarefulAgent
from proactive_executor.browsing.choices import choices
from proactive_executor.browsing.guard import Guard, origin_of
from proactive_executor.browsing.learned import Judge, Policy
from proactive_executor.browsing.matching import Features, Matching
from proactive_executor.browsing.meanings import SYNONYMS, finishes, kinds_of, purpose
from proactive_executor.browsing.outcome import Outcome, evidence
from proactive_executor.browsing.page import (
    INPUTS,
    MAX_STEPS,
    Action,
    Element,
    Kind,
    Move,
    Page,
    Record,
)
from proactive_executor.browsing.risks import has_password_field
from proactive_executor.browsing.session import Session
from proactive_executor.browsing.tab import BrowsingError, Tab
from proactive_executor.browsing.wording import (
    MAX_TASK,
    ORDINALS,
    VERBS,
    is_plain,
    read_task,
    stems,
)
from proactive_executor.checks import checks
from proactive_executor.fixing import applying, copies
from proactive_executor.fixing.checking import Check, check
from proactive_executor.fixing.confining import confinement
from proactive_executor.fixing.copy import Copy
from proactive_executor.fixing.failed import Failed
from proactive_executor.habits.looking import new_habits
from proactive_executor.habits.visits import visits_in
from proactive_executor.preparing.service import Preparer
from proactive_executor.preparing.state import PreparerState
from proactive_executor.state import ExecutorState
from proactive_executor.tool import Tool
from proactive_executor.toolbox import Toolbox
from proactive_executor.tools.everyday import TOOLS

__all__ = [
    "HEIGHT",
    "INPUTS",
    "MAX_STEPS",
    "MAX_TASK",
    "ORDINALS",
    "SYNONYMS",
    "TOOLS",
    "VERBS",
    "WIDTH",
    "Action",
    "Agent",
    "BrowsingError",
    "CarefulAgent",
    "Check",
    "Copy",
    "Element",
    "ExecutorState",
    "Failed",
    "Features",
    "Guard",
    "Judge",
    "Kind",
    "Matching",
    "Move",
    "Outcome",
    "Page",
    "Policy",
    "Preparer",
    "PreparerState",
    "Record",
    "Run",
    "Session",
    "Tab",
    "Tool",
    "Toolbox",
    "applying",
    "attempt",
    "check",
    "checks",
    "choices",
    "confinement",
    "copies",
    "evidence",
    "finishes",
    "forgetting",
    "has_password_field",
    "is_plain",
    "kinds_of",
    "learned",
    "new_habits",
    "open_tab",
    "origin_of",
    "purpose",
    "read_task",
    "reminders",
    "sign_ins",
    "sites",
    "stems",
    "visits_in",
]
