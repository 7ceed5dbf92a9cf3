"""A step's `seen`: the person's own regular expression, tried on titles that others wrote."""

import contextlib
import math
import re
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextvars import ContextVar

import regex
import structlog

MAX_REPEATS = 1_000
"""Each repeat that a `{n}` or a `+` demands is compiled out in full."""
MAX_SECONDS = 0.25

log = structlog.get_logger()
_allowance: ContextVar["Allowance | None"] = ContextVar("allowance", default=None)


class Allowance:
    """What one person's patterns may take together, on a replica that serves others too."""

    def __init__(self, size: int, seconds: float) -> None:
        """`size` is in bytes, and `seconds` are of this thread's time for compiling."""
        self.size, self._until = size, time.thread_time() + seconds
        self.begin_message()

    @contextlib.contextmanager
    def in_force(self) -> Iterator[None]:
        """For the patterns that are made meanwhile, however deep in a file's reader."""
        token = _allowance.set(self)
        try:
            yield
        finally:
            _allowance.reset(token)

    @property
    def has_room(self) -> bool:
        return self.size >= 0 and time.thread_time() < self._until

    def begin_message(self) -> None:
        self.seconds_left = MAX_SECONDS
        self.spent: defaultdict[Pattern, float] = defaultdict(float)


class Pattern:
    """Raises `ValueError` for what is no regular expression, or too large a one."""

    def __init__(self, text: str) -> None:
        if _repeats(text) > MAX_REPEATS:
            raise ValueError(f"counts that multiply to more than {MAX_REPEATS:,}")
        try:
            with warnings.catch_warnings(action="ignore"):
                re.compile(text)  # the standard syntax only, and its words for a fault
            self._compiled = regex.compile(text, regex.IGNORECASE, cache_pattern=False)
        except (re.error, regex.error, OverflowError) as error:
            raise ValueError(error) from None
        self._too_slow, self._allowance = False, _allowance.get()
        if self._allowance:
            self._allowance.size -= sys.getsizeof(self._compiled)
            if not self._allowance.has_room:
                raise ValueError("more size than a shared bus has left for your patterns")

    def matches(self, line: str) -> bool:
        """A pattern that has run out of time once matches nothing until its file is read again."""
        if self._allowance:
            return self._matches_within(self._allowance, line)
        if self._too_slow:
            return False
        try:
            return bool(self._compiled.search(line, timeout=MAX_SECONDS))
        except TimeoutError:
            self._too_slow = True
            fix = "Take out any repeat of a repeat, such as (a+)+."
            log.warning("A routine's `seen` is too slow", seen=self._compiled.pattern, fix=fix)
            return False

    def _matches_within(self, allowance: Allowance, line: str) -> bool:
        if allowance.seconds_left <= 0:
            return False
        began = time.thread_time()
        try:
            found = bool(self._compiled.search(line, timeout=allowance.seconds_left))
            took = time.thread_time() - began
        except (TimeoutError, MemoryError):
            found, took = False, allowance.seconds_left
        allowance.seconds_left -= took
        allowance.spent[self] += took
        return found


def _repeats(text: str) -> int:
    """As if every repeated group stood inside the next. Each then holds one more copy of that."""
    groups, longest = [], 1
    for group, digits in re.findall(r"(\) *)?\{([\d ]+)[,}]", text):
        count = int("0" + digits.replace(" ", "")) or 1
        if group:
            groups.append(count)
        else:
            longest = max(longest, count)
    groups += [1] * len(re.findall(r"\) *\+", text))
    most, *others = sorted(groups, reverse=True) or [1]
    return most * math.prod(count + 1 for count in others) * longest
