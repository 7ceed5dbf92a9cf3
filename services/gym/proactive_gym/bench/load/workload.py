"""Made-up work whose texts never repeat, so that no cache flatters a figure."""

import functools
import itertools
import json
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from proactive_gym.bench.month import ACTIVITIES_A_DAY, WORKING_DAY
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_schemas import Activity, Tick
from proactive_toolkit.encoder_files import ensure_encoder

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
GAP = WORKING_DAY / ACTIVITIES_A_DAY
TICK = timedelta(minutes=1)
QUIET_BETWEEN = 40
"""In ordinary work, this many activities pass between two troubles."""

Fields = dict[str, Any]


@functools.cache
def _plain_words() -> list[str]:
    """Real words, from the encoder's vocabulary: made-up ones would take it longer to read."""
    tokenizer = ensure_encoder(load_settings(Home.find())).tokenizer
    vocabulary = json.loads(tokenizer.read_bytes())["model"]["vocab"]
    return [word for word in vocabulary if word.isascii() and word.isalpha() and len(word) > 4]


class Workload:
    def __init__(self, seed: object) -> None:
        self._words = _plain_words()
        self._chance = random.Random(str(seed))

    def troubled(self, user: str, start: datetime = START) -> Iterator[Activity]:
        """Without end. Three activities in four are a search or a failure, and give a lead."""
        return _timed(self._work(quiet=1), user, start)

    def ordinary(self, user: str, start: datetime = START) -> Iterator[Activity]:
        """Without end, and at any point of the round between two troubles."""
        skipped = self._chance.randrange(QUIET_BETWEEN)
        return _timed(itertools.islice(self._work(QUIET_BETWEEN), skipped, None), user, start)

    def day(self, user: str, start: datetime) -> list[Activity | Tick]:
        activities = itertools.islice(self.ordinary(user, start), ACTIVITIES_A_DAY)
        ticks = (Tick(user=user, time=start + TICK * n) for n in range(WORKING_DAY // TICK))
        events: list[Activity | Tick] = [*activities, *ticks]
        return sorted(events, key=lambda event: event.time)

    def _work(self, quiet: int) -> Iterator[Fields]:
        for trouble in itertools.cycle((self._reworded_search, self._failing_command)):
            for _ in range(quiet):
                yield self._chance.choice((self._edit, self._edit, self._page))()
            yield from trouble()

    def _edit(self) -> Fields:
        file, project = f"{self.phrase(2, '_')}.py", self._chance.choice(self._words[:3])
        text = f"Edited {file} in the project {project}"
        return _fields("editor", text, "editing", app="Code", file=file, project=project)

    def _page(self) -> Fields:
        title, site = self.phrase(6).capitalize(), f"{self.phrase(1)}.example"
        url = f"https://{site}/{self.phrase(2, '-')}"
        text = f"Read “{title}” on {site}"
        return _fields("web", text, "reading", app="Firefox", title=title, url=url)

    def _reworded_search(self) -> Iterator[Fields]:
        matter = self.phrase(3)
        for _ in range(3):
            yield search(f"{matter} {self.phrase(1)}")

    def _failing_command(self) -> Iterator[Fields]:
        command = f"make {self.phrase(3, '-')}"
        for seconds in self._chance.sample(range(2, 60), 3):
            text = f"Ran “{command}”, which failed after {seconds} seconds"
            yield _fields("shell", text, "terminal", details={"command": command, "status": 2})

    def phrase(self, length: int, between: str = " ") -> str:
        return between.join(self._chance.sample(self._words, length))


def search(query: str) -> Fields:
    return _fields("web", f"Searched the web for “{query}”", "search", app="Firefox", query=query)


def _fields(source: str, text: str, category: str, **more: Any) -> Fields:
    return {"source": source, "text": text, "category": category, **more}


def _timed(work: Iterator[Fields], user: str, start: datetime) -> Iterator[Activity]:
    for count, fields in enumerate(work):
        yield Activity(user=user, time=start + GAP * count, **fields)
