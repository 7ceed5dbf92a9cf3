"""What waits for the person's answer, and the message that an answer becomes."""

from datetime import UTC, datetime
from typing import Any

from proactive_runtime.errors import ProactiveError
from proactive_schemas import (
    Confirm,
    Consent,
    Feedback,
    Message,
    Notice,
    Outcome,
    Result,
    derive_id,
)

Question = Notice | Confirm

ANSWERS: dict[str, Outcome] = {"accept": "accepted", "reject": "rejected", "never": "never"}
MAX_WAITING = 20


class Waiting:
    def __init__(self) -> None:
        self.questions: dict[str, Question] = {}
        """Oldest first, by the short code that the person types to pick one."""

    def note(self, message: Message) -> None:
        if isinstance(message, Notice | Confirm):
            self.questions[code_of(message)] = message
        kept = [item for item in self.questions.items() if not _settles(message, item[1])]
        self.questions = dict(kept[-MAX_WAITING:])

    def answer(self, word: str, code: str | None, time: datetime | None = None) -> Message:
        """Answer the question with this code, or else the latest."""
        if not self.questions:
            raise ProactiveError("Nothing waits for an answer. `proactive now` asks for help.")
        question = self.questions.get(code or next(reversed(self.questions)))
        if question is None:
            raise ProactiveError(f"Nothing waits under {code}. Try {', '.join(self.questions)}.")
        common: dict[str, Any] = {
            "user": question.user,
            "cause": question.id,
            "time": time or datetime.now(UTC),
        }
        if isinstance(question, Notice):
            return Feedback(
                offer=question.offer,
                outcome=ANSWERS[word],
                proposal_id=question.proposal_id,
                **common,
            )
        if code is None and word == "accept":  # it may have arrived after the person last looked
            raise ProactiveError(
                f"This step changes something. Read it, then add its code: {code_of(question)}."
            )
        return Consent(
            offer_id=question.offer_id,
            step=question.step,
            args_hash=question.args_hash,
            granted=word == "accept",
            **common,
        )


def code_of(question: Question) -> str:
    return derive_id(question.id)[:4]


def _settles(message: Message, question: Question) -> bool:
    if isinstance(question, Notice):  # an ignored or unseen offer can still be taken up
        return (
            isinstance(message, Feedback)
            and message.outcome in ANSWERS.values()
            and message.offer.id == question.offer.id
        )
    if isinstance(message, Consent):
        return (message.offer_id, message.step) == (question.offer_id, question.step)
    return isinstance(message, Result) and message.offer_id == question.offer_id
