"""What the toast of an offer or a result says, and what its buttons give."""

from dataclasses import dataclass, replace
from datetime import datetime

from proactive_notifier.findings import (
    command_in,
    only_page,
    pasteable,
    prepared_text,
    readable,
    site,
)
from proactive_notifier.outcomes import shortfall
from proactive_notifier.toasts.text import finding_text, one_line
from proactive_notifier.toasts.toaster import ANSWERS, Ending, Toast
from proactive_schemas import Offer, Result, Source, derive_id
from proactive_toolkit.phrasing import day, full_day
from proactive_toolkit.steering import kind_key

BEGINNING = 4_000
"""Characters of a result that are read for its toast."""


@dataclass(frozen=True)
class Handover:
    """What a toast's buttons give."""

    text: str
    """For the clipboard."""
    is_command: bool = False
    page: str | None = None
    """Opened in place of the result."""


def offer_toast(offer: Offer, now: datetime, *, copies: bool) -> tuple[Toast, Handover | None]:
    """With no handover, work remains, so the toast asks for Accept and says what that runs."""
    key, kind = derive_id("offer", offer.id), kind_key(offer.kind)
    toast = Toast(key, offer.title, offer.body, buttons=True, kind=kind)
    if not offer.preview:
        return toast, None
    toast = replace(toast, finding=readable(offer.preview, offer.title))
    if (text := prepared_text(offer)) is None:
        return replace(toast, body=offer.body.removeprefix(offer.preview)), None
    given = replace(_to_copy(offer.preview, text, toast.finding), page=only_page(offer.sources))
    labels = _labels(given, copies=copies)
    labels["reject"] = ANSWERS["reject"]
    body = _origin(offer.sources[0], toast.finding, now) if given.page else ""
    return replace(toast, body=body, labels=labels), given


def result_toast(result: Result, *, copies: bool) -> tuple[Toast, Handover]:
    beginning, title = result.text[:BEGINNING], result.title or ""
    finding = result.unfollowed or readable(beginning, title)
    given = _to_copy(beginning, result.text, finding)
    fault = shortfall(result)
    title = f"{fault or 'Your result'}: {title}" if title else fault or "Your result is ready"
    labels = _labels(given, copies=copies and result.ok and bool(given.text))
    key = derive_id("result", result.offer_id)
    return Toast(key, title, "", buttons=True, finding=finding, labels=labels), given


def _to_copy(markdown: str, whole: str, finding: str) -> Handover:
    """A command is copied by itself only if the toast shows all of it."""
    command = command_in(markdown)
    if command and " ".join(command.split()) in " ".join(finding_text(finding).split()):
        return Handover(command, is_command=True)
    return Handover(pasteable(whole))


def _labels(given: Handover, *, copies: bool) -> dict[Ending, str]:
    labels: dict[Ending, str] = {"accept": f"Open {site(given.page or '')}".strip()}
    if copies:
        labels["copy"] = "Copy command" if given.is_command else "Copy"
    return labels


def _origin(source: Source, finding: str, now: datetime) -> str:
    """What the finding has not itself said of its page."""
    shown = finding_text(finding).casefold()
    when, today = source.time and source.time.astimezone(now.tzinfo).date(), now.date()
    seen = day(when, today) if when and full_day(when, today).casefold() not in shown else ""
    parts = one_line(source.title or "", 60), seen
    return " · ".join(part for part in parts if part.rstrip("…").casefold() not in shown)
