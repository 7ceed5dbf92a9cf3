"""Activities as the senses publish them."""

from datetime import UTC, datetime

from proactive_schemas import Activity

MONDAY = datetime(2030, 5, 6, 10, tzinfo=UTC)


def heard(words, time=MONDAY):
    return Activity(source="audio", text=f"Heard: “{words}”", title=words, time=time)


def saw(words, time=MONDAY):
    return Activity(source="vision", text=f"Saw: {words}", title=words, time=time)


def notified(words, time=MONDAY):
    return Activity(source="phone", text=words, time=time)
