"""The person has been writing a document, and has just turned away from it."""

from pathlib import PurePath

from proactive_agent.deed import Deed
from proactive_agent.skill import Moment, Suggestion
from proactive_schemas import Offer, Step
from proactive_toolkit.phrasing import shorten

MINUTES = 60
WRITING_SECONDS = 300
HOURS_BETWEEN = 4

_PROSE = {".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc", ".org", ".tex", ".docx", ".odt"}


def suggest(moment: Moment) -> Suggestion | None:
    """You turn from a document to a search or a page after five minutes of writing. If you have a
    language model, it drafts a passage for the open place."""
    if not (moment.can("fill_gap") and (document := _paused_at(moment))):
        return None
    visits = [deed for deed in moment.recent(MINUTES) if deed.identity == document.identity]
    if not moment.requested and sum(deed.seconds for deed in visits) < WRITING_SECONDS:
        return None
    name = shorten(document.subject, 60)
    step = Step(tool="fill_gap", args={"place": document.activity.id})
    [mark] = moment.marks([document])
    return Suggestion(
        [Offer(kind="draft", title=f"A passage for {name}", plan=[step])],
        p_need=0.5,
        episode=[f"{mark} {moment.now.hour // HOURS_BETWEEN}"],
        purpose=f"Write {name}",
        lead=True,
    )


def _paused_at(moment: Moment) -> Deed | None:
    """Keys are not seen, so the only sign of a pause is a turn to a search or a page."""
    latest = list(moment.deeds[-2:])
    if not moment.requested:
        turned = moment.activity and len(latest) == 2 and latest[1].doing in ("search", "read")
        latest = latest[:1] if turned else []
    return next(filter(_is_prose, reversed(latest)), None)


def _is_prose(deed: Deed) -> bool:
    return deed.doing == "edit" and PurePath(deed.subject).suffix.lower() in _PROSE
