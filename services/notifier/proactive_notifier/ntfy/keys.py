"""The topics, and the signature that makes an answer ours.

Whoever reads a notification can press its buttons, so the topic is as hard to guess as a key and
is never chosen by hand. Whoever can only write to the answers' topic can do nothing.
"""

import hmac
from dataclasses import dataclass
from typing import NamedTuple

from proactive_runtime.home import Home
from proactive_runtime.process.address import address_of


class Answer(NamedTuple):
    sequence: int
    """The place in the stream of the notice or the request for consent."""
    fingerprint: str
    """Of that message, since a stream that is made again counts from 1."""
    choice: str


@dataclass(frozen=True)
class Keys:
    secret: str

    @classmethod
    def of(cls, home: Home) -> "Keys":
        return cls(address_of(home, "ntfy").token)

    @property
    def offers_topic(self) -> str:
        return f"proactive-offers-{self._digest('offers')}"

    @property
    def answers_topic(self) -> str:
        return f"proactive-answers-{self._digest('answers')}"

    def sign(self, answer: Answer) -> str:
        words = ".".join(map(str, (1, *answer)))
        return f"{words}.{self._digest(words)}"

    def verify(self, text: str) -> Answer | None:
        words, _, signature = text.rpartition(".")
        if not (text.isascii() and hmac.compare_digest(signature, self._digest(words))):
            return None
        match words.split("."):
            case ["1", sequence, fingerprint, choice]:
                return Answer(int(sequence), fingerprint, choice)
        return None

    def _digest(self, text: str) -> str:
        return hmac.new(self.secret.encode(), text.encode(), "sha256").hexdigest()[:32]
