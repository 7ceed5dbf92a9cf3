"""Lists, counts and lengths of time, as a person would say them."""

from collections.abc import Iterable
from datetime import date, datetime

from proactive_toolkit import markdown


def shorten(text: str, limit: int) -> str:
    """The text on one line, cut at a word."""
    line = " ".join(text.split())
    space = line.rfind(" ", limit // 2, limit - 1)
    return markdown.shorten(line, space + 1 if len(line) > limit and space >= 0 else limit)


def listing(items: Iterable[str], most: int = 3) -> str:
    """As in "a, b and c", or "a, b, c and 2 more"."""
    names = list(dict.fromkeys(items))
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("ch") else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"


def duration(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n)


def day_and_time(time: datetime, now: datetime) -> str:
    """As in "yesterday at 14:03". `now` carries the person's zone."""
    time = time.astimezone(now.tzinfo)
    return f"{day(time.date(), now.date())} at {time:%H:%M}"


def day(when: date, today: date) -> str:
    """As in "today", or "Tuesday 3 March"."""
    return {0: "today", 1: "yesterday"}.get((today - when).days) or full_day(when, today)


def full_day(when: date, today: date) -> str:
    """As in "Tuesday 3 March", for a text that is stored, and may be read on a later day."""
    return f"{when:%A} {when.day} {when:%B}" + (f" {when.year}" if when.year != today.year else "")
