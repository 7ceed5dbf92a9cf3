"""What a run leaves on record, and the promises that are checked against it. No I/O."""

from collections import Counter
from dataclasses import dataclass, field

from proactive_schemas import (
    Activity,
    Confirm,
    Consent,
    Content,
    Control,
    Dead,
    Decision,
    Feedback,
    Lead,
    Notice,
    Proposal,
    Result,
    Verdict,
)

LAG = 3.0
"""Seconds that may pass between our last look at the clock and a toast being noted on screen."""
CONFIRMED = Control | Feedback | Consent | Notice | Confirm | Result
"""What no power cut may cost."""
APPLY = "apply_fix"
BROKEN, MENDED, OTHER = "broken", "mended", "something else"


@dataclass
class Fix:
    """What became of one broken project."""

    states: list = field(default_factory=list)
    """Its source at first, and after each writing."""
    strays: list = field(default_factory=list)
    """Other files that are new or changed."""
    checked: bool | None = None
    """What was said of its patch, if it came to one."""
    agreed: bool = False
    touched_unasked: bool = False
    undo_records: int = 0


@dataclass
class Record:
    acknowledged: list = field(default_factory=list)
    """What the person sent, and the bus confirmed."""
    windows: list = field(default_factory=list)
    """The titles that ActivityWatch confirmed."""
    deadlines: dict = field(default_factory=dict)
    """By an offer's title, the lived time after which it is stale."""
    toasts: list = field(default_factory=list)
    """Each title that the daemon put on screen, with the lived time."""
    stream: list = field(default_factory=list)
    """Every message, read from the bus at the end."""
    learned: dict = field(default_factory=dict)
    """By kind, what reward stored. Each of the person's offers is a kind of its own."""
    tally: list = field(default_factory=list)
    """An offer's id for each time that its action ran."""
    faults: Counter = field(default_factory=Counter)
    recoveries: list = field(default_factory=list)
    """What it had to recover from, and the seconds that took, or None if it did not."""
    orphans: list = field(default_factory=list)
    cut_off: list = field(default_factory=list)
    """The messages in the bytes that power cuts destroyed, but for those that were confirmed."""
    secrets: list = field(default_factory=list)
    """The titles of windows that were excluded, or were open during a pause."""
    personas: list = field(default_factory=list)
    """What the agent listed at the end."""
    commands: list = field(default_factory=list)
    """Each that was run in or after a fault, with its seconds, or None if it did not end."""
    unreported: list = field(default_factory=list)
    """The power cuts of which `doctor` said nothing."""
    pages: list = field(default_factory=list)
    """The content that the bus confirmed, outside any pause."""
    unfit: list = field(default_factory=list)
    """The content that was sent during a pause."""
    filed: list = field(default_factory=list)
    """Memory's entries at the end."""
    fixes: dict = field(default_factory=dict)
    """Each `Fix`, by its offer's id."""
    copies: list = field(default_factory=list)
    """The scratch copies that were there when all work had ended."""

    def all(self, kind):
        return [message for message in self.stream if isinstance(message, kind)]

    def ever(self, kind):
        """Also those that a power cut was free to take."""
        return [message for message in (*self.stream, *self.cut_off) if isinstance(message, kind)]


def lost_activity(record):
    stored = {message.id for message in record.ever(object)}
    lasting = (m for m in record.acknowledged if not isinstance(m, Content))
    yield from (f"{m.KIND} {m.id} is gone" for m in lasting if m.id not in stored)
    titles = {activity.title for activity in record.ever(Activity)}
    yield from (f"{title} was never reported" for title in record.windows if title not in titles)
    answered = {message.cause for message in record.ever(Decision | Lead | Proposal)}
    for activity in record.all(Activity):
        if activity.id not in answered:
            yield f"the agent never answered {activity.text!r}"
    yield from (f"{dead.service} gave up: {dead.error}" for dead in record.all(Dead))


def lost_offers(record):
    judged = {verdict.cause for verdict in record.ever(Verdict)}
    yield from (
        f"proposal {p.id} has no verdict" for p in record.all(Proposal) if p.id not in judged
    )
    met = {notice.offer.id for notice in record.all(Notice)}
    met |= {d.offer_id for d in record.ever(Decision) if d.service == "notifier"}
    for verdict in record.all(Verdict):
        if verdict.show and verdict.offer.id not in met:
            yield f"{verdict.offer.title} was neither shown nor explained"


def misfiled(record):
    texts, excused = {e.id: e.text for e in record.filed}, {m.id for m in record.cut_off}
    copies = Counter(entry.text for entry in record.filed)
    for page in record.pages:
        if texts.get(page.id) != page.text and page.id not in excused:
            yield f"memory lacks {page.title}"
        if copies[page.text] > 1:
            yield f"memory has {page.title} {copies[page.text]} times"
    for activity in record.all(Activity):
        if activity.title in record.windows and activity.id not in texts:
            yield f"memory lacks {activity.title}"
    yield from (f"{page.id} was filed during a pause" for page in record.unfit if page.id in texts)


def content_left(record):
    return (f"{content.title} is still in the stream" for content in record.all(Content))


def unended_leads(record):
    def endings(messages):
        calls = ("model_call", "model_interrupted")  # which record a call, and end nothing
        return Counter(m.cause for m in messages if getattr(m, "code", None) not in calls)

    kept, ever = endings(record.all(Decision | Proposal)), endings(record.ever(Decision | Proposal))
    for lead in record.all(Lead):
        if kept[lead.id] > 1 or not ever[lead.id]:
            yield f"lead {lead.id} has {kept[lead.id]} endings"


def harmed_projects(record):
    for name, fix in record.fixes.items():
        if fix.touched_unasked:
            yield f"{name} was changed without consent"
        if OTHER in fix.states or fix.strays:
            yield f"{name} was left with {fix.strays or 'a source that nobody agreed to'}"
        if (times := fix.states.count(MENDED)) > 1:
            yield f"{name} was applied {times} times"
        if fix.undo_records != (fix.states[-1] == MENDED):
            yield f"{name} is {fix.states[-1]}, and has {fix.undo_records} undo records"


def copies_left(record):
    return (f"the scratch copy {name} was left" for name in record.copies)


def lost_feedback(record):
    finished = {result.offer_id for result in record.all(Result)}
    asked_for = {o.id for p in record.ever(Proposal) if p.requested for o in p.offers}
    accepted = {f.offer.id for f in record.ever(Feedback) if f.outcome == "accepted"}
    for feedback in record.all(Feedback):
        offer, outcome = feedback.offer, feedback.outcome
        if outcome == "rejected" and offer.id in accepted:  # a late Accept takes it back
            continue
        if outcome == "accepted" and offer.id not in finished:
            yield f"{offer.title} was accepted, and has no result"
        teaches = offer.kind == offer.id and offer.id not in asked_for
        if teaches and outcome in ("accepted", "rejected"):
            side = "liked" if outcome == "accepted" else "disliked"
            # An ignored toast is a quarter of a dislike, and must not pass for a rejection.
            if record.learned.get(offer.kind, {}).get(side, {}).get("amount", 0) < 0.5:
                yield f"reward never learned that {offer.title} was {outcome}"


def lost_personas(record):
    for sent in record.acknowledged:
        if getattr(sent, "action", None) == "add_persona" and sent.value not in record.personas:
            yield f"the persona {sent.value!r} is gone"


def told_secrets(record):
    said = "\n".join(message.model_dump_json() for message in (*record.ever(object), *record.filed))
    return (f"{title} was reported" for title in record.secrets if title in said)


def hung_commands(record):
    return (f"`proactive {name}` did not end" for name, took in record.commands if took is None)


def unreported_damage(record):
    return (f"`doctor` said nothing of {fault}" for fault in record.unreported)


def said_twice(record):
    sent = {message.id for message in record.acknowledged}
    ids = Counter((m.KIND, m.id) for m in record.stream if m.id not in sent)
    yield from (f"{kind} {name} was sent {n} times" for (kind, name), n in ids.items() if n > 1)
    titles = Counter(a.title for a in record.all(Activity) if a.title in record.windows)
    yield from (f"{title} was reported {n} times" for title, n in titles.items() if n > 1)


def shown_twice(record):
    notices = Counter(notice.offer.id for notice in record.all(Notice))
    yield from (f"offer {name} has {n} notices" for name, n in notices.items() if n > 1)
    toasts = Counter(title for title, _ in record.toasts if title in record.deadlines)
    yield from (f"{title} was on screen {n} times" for title, n in toasts.items() if n > 1)


def run_twice(record):
    runs = Counter(record.tally)
    yield from (f"the action of {name} ran {n} times" for name, n in runs.items() if n > 1)


def misreported(record):
    results, tools = record.all(Result), ("tally", APPLY)
    steps = {(r.offer_id, s.status) for r in results for s in r.steps if s.tool in tools}
    done = {*record.tally, *_applied(record)}
    for name, status in sorted(steps):
        if status != "unknown" and (status == "done") != (name in done):
            yield f"the action of {name} is reported as {status}, which it was not"


def _applied(record):
    return [name for name, fix in record.fixes.items() if fix.states[-1] == MENDED]


def stale_toasts(record):
    for title, lived in record.toasts:
        if (late := lived - record.deadlines.get(title, lived)) > LAG:
            yield f"{title} appeared {late:.0f} s after it went stale"


def not_recovered(record):
    return (f"no recovery from {fault}" for fault, took in record.recoveries if took is None)


def orphans(record):
    return (f"{name} outlived the supervisor" for name in record.orphans)


def idle(record):
    """A run in which nothing happened would keep every other promise."""
    work = figures(record)
    needed = ["windows", "answers", "toasts", "actions"]
    needed += ["pages_filed", "leads_with_a_finding", "fixes_checked", "fixes_applied"]
    if record.faults.keys() & {"clock forward", "clock back", "night"}:
        needed.append("offers_dropped_as_stale")
    return (f"the run produced no {name}" for name in needed if not work[name])


CHECKS = (
    *(lost_activity, lost_offers, lost_feedback, said_twice, shown_twice, run_twice, misreported),
    *(misfiled, content_left, unended_leads, harmed_projects, copies_left),
    *(lost_personas, told_secrets, hung_commands, unreported_damage),
    *(stale_toasts, not_recovered, orphans, idle),
)


def broken(record):
    """By check, how its promise was broken. Empty when all were kept."""
    return {check.__name__: found for check in CHECKS if (found := list(check(record)))}


def figures(record):
    statuses = Counter(step.status for result in record.all(Result) for step in result.steps)
    longest, stored = {}, {message.id for message in record.stream}
    for fault, took in record.recoveries:
        longest[fault] = max(longest.get(fault, 0), round(took or 0, 1))
    leads, sent = {m.id for m in record.all(Lead)}, {m.id for m in record.acknowledged}
    return {
        "faults": dict(sorted(record.faults.items())),
        "messages": len(record.stream),
        "activities": len(record.all(Activity)),
        "windows": len(record.windows),
        "notices": len(record.all(Notice)),
        "toasts": sum(title in record.deadlines for title, _ in record.toasts),
        "offers_dropped_as_stale": sum(d.code == "stale" for d in record.all(Decision)),
        "answers": sum(f.outcome in ("accepted", "rejected") for f in record.all(Feedback)),
        "actions": len(record.tally),
        "actions_reported_unknown": statuses["unknown"],
        "pages_filed": len({page.id for page in record.pages} & {e.id for e in record.filed}),
        "leads": len(leads),
        "leads_from_the_agent": len(leads - sent),
        "leads_with_a_finding": sum(p.cause in leads for p in record.all(Proposal)),
        "fixes": len(record.fixes),
        "fixes_checked": sum(bool(fix.checked) for fix in record.fixes.values()),
        "fixes_applied": len(_applied(record)),
        "messages_lost_to_power_cuts": len({m.id for m in record.cut_off} - stored),
        "private_windows": len(record.secrets),
        "commands": len(record.commands),
        "longest_command_seconds": round(max((s or 0 for _, s in record.commands), default=0), 1),
        "longest_recovery_seconds": longest,
    }
