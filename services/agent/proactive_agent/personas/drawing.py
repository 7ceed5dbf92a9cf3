"""What an activity suggests about the person. A clue is not yet a persona."""

import re
from dataclasses import dataclass
from typing import Literal

from proactive_agent.deed import Deed
from proactive_schemas import PersonaKind

HABIT_DAYS = 3

_AM = r"(?:I['’]m|I am)"
_SAYINGS: tuple[tuple[PersonaKind, str, str], ...] = (
    ("fact", "Is {}", rf"{_AM} ((?:allergic|intolerant) to .+|(?:lactose|gluten)[ -]intolerant)"),
    ("fact", "Is {}", rf"{_AM} (?:a )?(vegetarian|vegan|diabetic|asthmatic|co?eliac|teetotal)\b"),
    ("fact", "Has {}", r"I have ((?:type \w+ )?diabetes|asthma|high \w+(?: pressure)?|.+ allergy)"),
    ("fact", "Does not {}", r"I (?:don['’]t|do not|can['’]t|cannot|never) ((?:eat|drink) .+)"),
    ("fact", "Works {}", r"I work ((?:as|at|for) .+)"),
    ("fact", "Lives in {}", r"I live in (.+)"),
    ("fact", "Likes {}", r"I (?:really |absolutely )?(?:love|enjoy) (.+)"),
    ("goal", "Is {}", rf"{_AM} ((?:training for|saving (?:up )?for|learning|studying) .+)"),
    ("goal", "Wants to {}", rf"(?:my goal is to|{_AM} trying to(?= lose|\W(?:quit|cut|eat))) (.+)"),
)
# The saying must open its clause: "if I live in Rome" and "she said I love jazz" tell nothing.
_OPENING = r"(?:(?:and|but|so|well|actually|oh|yes|yeah|no|sorry|you know) )*"
_PATTERNS = [(kind, text, re.compile(_OPENING + said, re.I)) for kind, text, said in _SAYINGS]
_SENTENCE = re.compile(r"[^.!?]+[.!?]?")
_CLAUSE_END = re.compile(r"[,;:.!]| (?=(?:but|because|so|and I|though|actually|too)\b)")
_OF_THE_MOMENT = re.compile(
    r"\b(it|this|that|these|those|you|your|him|her|them|how|what|when|today|now|another)\b", re.I
)
_LONGEST = 8
"""In words. A longer saying is a story, not a fact."""


@dataclass(frozen=True)
class Clue:
    text: str
    origin: Literal["history", "conversation"]
    evidence: str
    kind: PersonaKind = "fact"

    @property
    def days(self) -> int:
        """On how many days it must be seen."""
        return HABIT_DAYS if self.origin == "history" else 1


def clues(deed: Deed) -> list[Clue]:
    activity = deed.activity
    if activity.source == "audio":
        return _said(activity.title or activity.text)
    if not deed.is_work:
        return []
    habits = {"Works on the project {}": deed.project, "Often reads {}": deed.site}
    return [Clue(f.format(name), "history", activity.text) for f, name in habits.items() if name]


def _said(transcript: str) -> list[Clue]:
    statements = [s.strip() for s in _SENTENCE.findall(transcript) if not s.endswith("?")]
    return [
        Clue(text.format(match[1]), "conversation", f"Heard: “{statement}”", kind)
        for statement in statements
        for clause in _CLAUSE_END.split(statement)
        for kind, text, pattern in _PATTERNS
        if (match := pattern.match(clause.strip()))
        and len(match[1].split()) <= _LONGEST
        and not _OF_THE_MOMENT.search(match[1])
    ]
