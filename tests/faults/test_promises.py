"""Each check of the fault run passes a sound record, and fails one with its own kind of harm."""

import pytest

from proactive_schemas import (
    Activity,
    Content,
    Control,
    Dead,
    Decision,
    Feedback,
    Lead,
    Notice,
    Offer,
    Proposal,
    Result,
    StepReport,
    Verdict,
)
from proactive_schemas.memory import Entry
from tests.faults.promises import APPLY, BROKEN, CHECKS, MENDED, OTHER, Fix, Record, broken

WANTED, UNWANTED, LATE = (Offer(id=name, kind=name, title=name) for name in ("a", "b", "c"))
WINDOW = Activity(id="w", source="window", text="Read", title="Chapter 1")
STEP = Activity(id="s", source="tracker", text="Took a step")
ANSWER = Decision(id="d", cause="w", reason="No need.")
PERSONA = Control(id="k", action="add_persona", value="Keeps bees")
PAGE, DIARY = Content(id="page", text="Owls nest here."), Content(id="diary", text="Dear diary.")


def entry(message, **changes):
    return Entry(**message.model_dump(include={"id", "time", "text"}) | changes, kind="page")


def result(status):
    return Result(id="r", offer_id="a", ok=True, steps=[StepReport(tool="tally", status=status)])


def sound():
    stream = [
        *(WINDOW, STEP, ANSWER, PERSONA, Decision(id="e", cause="s", reason="No need.")),
        Lead(id="l", offers=[WANTED]),
        Decision(id="m", cause="l", service="executor", code="model_call", reason="Asked."),
        Proposal(id="p", cause="l", offers=[WANTED]),
        Lead(id="l2", offers=[WANTED]),
        Decision(id="o", cause="l2", service="executor", code="nothing_found", reason="Nothing."),
        Result(id="q", offer_id="fix", ok=True, steps=[StepReport(tool=APPLY, status="done")]),
        Result(id="t", offer_id="no", ok=True, steps=[StepReport(tool=APPLY, status="declined")]),
        Verdict(id="v", cause="p", show=True, offer=WANTED),
        Notice(id="n", offer=WANTED),
        Feedback(id="f", offer=WANTED, outcome="accepted"),
        result("done"),
        Feedback(id="g", offer=UNWANTED, outcome="rejected"),
        Verdict(id="u", show=True, offer=LATE),
        Decision(id="x", service="notifier", code="stale", reason="Late.", offer_id="c"),
    ]
    return Record(
        acknowledged=[STEP, PERSONA, PAGE, DIARY],
        windows=["Chapter 1"],
        deadlines={"a": 100, "c": 5},
        toasts=[("a", 10), ("Your result is ready", 11), ("Your result is ready", 12)],
        stream=stream,
        learned={"a": {"liked": {"amount": 1}}, "b": {"disliked": {"amount": 1}}},
        tally=["a"],
        recoveries=[("kills", 3.0)],
        secrets=["Diary 2"],
        personas=["Keeps bees"],
        commands=[("why", 0.4)],
        pages=[PAGE],
        unfit=[DIARY],
        filed=[entry(WINDOW), entry(PAGE)],
        fixes={
            "fix": Fix([BROKEN, MENDED], checked=True, agreed=True, undo_records=1),
            "no": Fix([BROKEN], checked=True),
        },
    )


def without(*ids, adding=()):
    def harm(record):
        record.stream = [*(m for m in record.stream if m.id not in ids), *adding]

    return harm


def adding(field, item):
    return lambda record: getattr(record, field).append(item)


def fix(name, **changes):
    return lambda record: vars(record.fixes[name]).update(changes)


def reported_again(record):
    record.stream += [WINDOW.model_copy(update={"id": "w2"}), Decision(cause="w2", reason="No.")]
    record.filed.append(entry(WINDOW, id="w2"))


def cut_short(record):
    record.filed[1] = entry(PAGE, text="Owls")


DEAD = Dead(subject="proactive.activity.me", error="boom", payload="", service="agent")
HARMS = [
    ("lost_activity", without("s")),
    ("lost_activity", without("w")),
    ("lost_activity", without("d")),
    ("lost_activity", adding("stream", DEAD)),
    ("lost_offers", without("v")),
    ("lost_offers", without("n")),
    ("misfiled", adding("pages", Content(text="Storks nest there."))),
    ("misfiled", cut_short),
    ("misfiled", lambda record: record.filed.pop(0)),
    ("misfiled", adding("filed", entry(PAGE, id="again"))),
    ("misfiled", adding("filed", entry(DIARY))),
    ("told_secrets", adding("filed", entry(WINDOW, id="x", text="Read Diary 2"))),
    ("content_left", adding("stream", PAGE)),
    ("unended_leads", without("o")),
    ("unended_leads", adding("stream", Decision(cause="l", code="nothing_found", reason="No."))),
    ("harmed_projects", fix("no", touched_unasked=True)),
    ("harmed_projects", fix("fix", strays=[".proactive-1"])),
    ("harmed_projects", fix("fix", states=[BROKEN, OTHER, MENDED])),
    ("harmed_projects", fix("fix", states=[BROKEN, MENDED, MENDED])),
    ("harmed_projects", fix("fix", undo_records=0)),
    ("misreported", fix("no", states=[BROKEN, MENDED], undo_records=1)),
    ("copies_left", adding("copies", "0f3a")),
    ("lost_feedback", without("r")),
    ("lost_feedback", lambda record: record.learned.pop("a")),
    ("lost_feedback", lambda record: record.learned["b"]["disliked"].update(amount=0.25)),
    ("lost_activity", without("k")),
    ("lost_personas", lambda record: record.personas.clear()),
    ("told_secrets", adding("stream", Decision(reason="No need while reading Diary 2."))),
    ("told_secrets", adding("cut_off", Activity(source="window", text="Read Diary 2"))),
    ("hung_commands", adding("commands", ("forget", None))),
    ("unreported_damage", adding("unreported", "cut the stream")),
    ("said_twice", adding("stream", ANSWER)),
    ("said_twice", reported_again),
    ("shown_twice", adding("stream", Notice(offer=WANTED))),
    ("shown_twice", adding("toasts", ("a", 20))),
    ("run_twice", adding("tally", "a")),
    ("misreported", without("r", adding=[result("skipped")])),
    ("misreported", lambda record: setattr(record, "tally", ["b"])),
    ("stale_toasts", adding("toasts", ("c", 9))),
    ("not_recovered", adding("recoveries", ("disk full", None))),
    ("orphans", adding("orphans", "sleep 500")),
    ("idle", lambda record: record.toasts.clear()),
]


@pytest.mark.parametrize(("check", "harm"), HARMS)
def test_a_harm_is_found_by_its_check_alone(check, harm):
    record = sound()
    assert broken(record) == {}
    harm(record)
    assert list(broken(record)) == [check]


def test_a_power_cut_excuses_what_it_destroyed_and_no_more():
    record = sound()
    record.cut_off = [STEP]
    without("s")(record)
    assert broken(record) == {}
    without("w")(record)
    assert list(broken(record)) == ["lost_activity"]


def test_no_check_is_spared():
    assert {check for check, _ in HARMS} == {check.__name__ for check in CHECKS}


def test_a_run_without_actions_proves_nothing():
    assert "the run produced no actions" in broken(Record())["idle"]
