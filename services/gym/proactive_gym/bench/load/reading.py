"""Made-up content for made-up work: each page or file holds one fact that a search can ask for."""

from collections.abc import Iterable, Iterator

from proactive_gym.bench.load.workload import Workload
from proactive_schemas import Activity, Content, Message

PARAGRAPHS = 6
"""Of 50 words each: about 2.5 kB in all."""


def content_of(activity: Activity, work: Workload) -> Content:
    matter, setting = matter_of(activity), work.phrase(2, "_")
    fact = f"To change the timeout of the {matter} service, set `{setting}` to 45 seconds."
    paragraphs = [f"{work.phrase(50).capitalize()}." for _ in range(PARAGRAPHS)]
    paragraphs.insert(PARAGRAPHS // 2, fact)
    return Content(
        form="page" if activity.url else "document",
        text="\n\n".join(paragraphs),
        title=activity.title or activity.file,
        url=activity.url,
        file=activity.file,
        user=activity.user,
        time=activity.time,
        cause=activity.id,
    )


def matter_of(activity: Activity) -> str:
    return " ".join((activity.title or activity.text).lower().split()[:2])


def question_about(activity: Activity) -> str:
    return f"how to change the timeout of the {matter_of(activity)} service"


def with_pages(events: Iterable[Message], work: Workload) -> Iterator[Message]:
    """Each page that was read is followed by its text."""
    for event in events:
        yield event
        if isinstance(event, Activity) and event.category == "reading":
            yield content_of(event, work)
