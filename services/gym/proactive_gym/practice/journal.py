"""Every attempt at a site, a line each, so that a later practice goes on from this one."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

import structlog
from pydantic import BaseModel, ValidationError

from proactive_gym.practice.records import Attempt
from proactive_gym.practice.report import write_attempt
from proactive_runtime.errors import ProactiveError

FILE = "attempts.jsonl"
MAX_ATTEMPTS = 5000
"""Only the latest are learned from."""

log = structlog.get_logger()


class _Versioned(BaseModel):
    v: int = 1


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.attempts = read_attempts(folder)

    def add(self, attempt: Attempt, screenshots: Sequence[bytes] = ()) -> Attempt:
        number = self.attempts[-1].number + 1 if self.attempts else 1
        attempt = attempt.model_copy(update={"number": number})
        self.attempts.append(attempt)
        # The line break comes first, and so also ends a line that a crash cut short.
        line = '\n{"v":1,' + attempt.model_dump_json(exclude_defaults=True)[1:]
        try:
            with (self.folder / FILE).open("a", encoding="utf-8") as file:
                file.write(line)
            write_attempt(self.folder, attempt, screenshots)
        except OSError as error:
            raise ProactiveError(f"Cannot write in {self.folder}: {error.strerror}.") from None
        return attempt


def read_attempts(folder: Path) -> list[Attempt]:
    path, attempts, damaged = folder / FILE, [], 0
    try:
        with path.open("rb") as file:
            lines = deque(filter(bytes.strip, file), MAX_ATTEMPTS)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise ProactiveError(f"Cannot read {path}: {error.strerror}.") from None
    for line in lines:
        try:
            if _Versioned.model_validate_json(line := line.removeprefix(b"\xef\xbb\xbf")).v > 1:
                raise ProactiveError(f"{path} comes from a newer release. Upgrade Proactive.")
            attempts.append(Attempt.model_validate_json(line))
        except ValidationError:
            damaged += 1
    if damaged:
        log.warning("Some attempts cannot be read, and are left out", file=str(path), lines=damaged)
    return attempts
