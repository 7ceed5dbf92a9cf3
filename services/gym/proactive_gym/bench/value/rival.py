"""The simple rival: at every search and failure, show BM25's best passage of what was seen."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from proactive_gym.bench.memory.rig import Bm25
from proactive_gym.bench.value.playing import Played, Shown
from proactive_memory.api import split
from proactive_schemas import Activity, Content
from proactive_toolkit.error_line import error_line

THRESHOLD = 5.0
"""The score with the best F1 on the development scenes other than `more-*`."""
PREVIEW = 600
RECENT = timedelta(hours=1)

Sensed = Activity | Content
Guess = tuple[float, Shown]


def guesses(messages: Sequence[Sensed]) -> list[Guess]:
    found = []
    for place, message in enumerate(messages):
        if question := _question(message):
            passages = [*dict.fromkeys(_passages(messages[:place], message.time))]
            for best, score in Bm25(passages).scored(question)[:1]:
                text = passages[best][:PREVIEW]
                found.append((score, Shown(time=message.time, kind="bm25", text=text)))
    return found


def speaking(guessed: Sequence[Guess], threshold: float) -> Played:
    """It does not say the same thing twice."""
    shown: dict[str, Shown] = {}
    for score, each in guessed:
        if score >= threshold:
            shown.setdefault(each.text, each)
    return Played(shown=[*shown.values()])


def _question(message: Sensed) -> str | None:
    if isinstance(message, Activity):
        return message.query
    return error_line(message.text) if message.form == "output" else None


def _passages(seen: Sequence[Sensed], now: datetime) -> Iterator[str]:
    """An older error stands with the commands and commits that followed it, as its likely fix."""
    for place, content in enumerate(seen):
        if not isinstance(content, Content):
            continue
        if content.form == "page":
            yield from (passage.text for passage in split(content.text))
        elif now - content.time < RECENT:
            continue  # their own work in hand
        elif content.form == "output":
            soon = (m for m in seen[place + 1 :] if m.time - content.time < RECENT)
            done = (m.title for m in soon if isinstance(m, Activity) and m.source == "shell")
            yield "\n".join([error_line(content.text), *filter(None, done)])
        else:
            yield from (passage.text for passage in split(content.text, markdown=False))
