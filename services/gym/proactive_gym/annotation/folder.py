"""A labelling's folder: the sheet, a ballot for each annotator, and the rows made from them."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from proactive_gym.annotation.labels import rows_of
from proactive_gym.annotation.sheet import Ballot, Question, Sheet
from proactive_gym.files import load, save
from proactive_runtime.errors import ProactiveError
from proactive_schemas import derive_id

_FIX = "Mend it, or move it out of the folder."


class Folder:
    def __init__(self, path: Path, quorum: int) -> None:
        self.path = path
        self.sheet_file = path / "sheet.json"
        self.rows_file = path / "rows.jsonl"
        self._ballots = path / "ballots"
        self._quorum = quorum

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Two servers on one folder would each write over the other's answers."""
        lock = FileLock(self.path / ".lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise ProactiveError(
                f"{self.path} is being labelled already. Use that page, or stop its command."
            ) from None
        except OSError as error:
            raise ProactiveError(f"Cannot write in {self.path}: {error.strerror}.") from None
        try:
            yield
        finally:
            lock.release()

    def sheet(self) -> Sheet:
        return load(self.sheet_file, Sheet, _FIX)

    def begin(self, sheet: Sheet) -> None:
        save(self.sheet_file, sheet.model_dump_json(indent=1))

    def ballots(self) -> list[Ballot]:
        """One for each name, though a ballot has been copied in again under another file name."""
        by_name: dict[str, Ballot] = {}
        files = self._ballots.glob("[!.]*.json")  # a copy from a Mac brings `._NAME.json` along
        for file in sorted(files, key=lambda file: file.stat().st_mtime):
            ballot = load(file, Ballot, _FIX)
            if earlier := by_name.get(ballot.annotator.casefold()):
                ballot.answers = earlier.answers | ballot.answers
            by_name[ballot.annotator.casefold()] = ballot
        return [by_name[name] for name in sorted(by_name)]

    def ballot(self, annotator: str) -> Ballot:
        own = (b for b in self.ballots() if b.annotator.casefold() == annotator.casefold())
        return next(own, Ballot(annotator=annotator))

    def answer(self, annotator: str, question: Question, ticked: list[str]) -> None:
        ballot = self.ballot(annotator)
        ballot.answers[question.id] = ticked
        file = self._ballots / f"{derive_id(annotator.casefold())}.json"
        save(file, ballot.model_dump_json(indent=1))

    def write_rows(self, sheet: Sheet) -> int:
        """Returns how many there are."""
        ballots = self.ballots()
        rows = [row for each in sheet.questions for row in rows_of(each, ballots, self._quorum)]
        save(self.rows_file, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
        return len(rows)
