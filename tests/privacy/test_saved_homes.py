"""The home of every release still opens. It is also what the commands are tried on."""

import asyncio
import base64
import json
import re
import tarfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from proactive_admin.erasing import states
from proactive_admin.erasing.keys import Keys
from proactive_admin.erasing.retention import sweep_memory
from proactive_admin.importing.ledger import Ledger
from proactive_admin.memory_access import own_bus
from proactive_admin.recovery.report import Report
from proactive_admin.supervisor import states as running
from proactive_agent.need import load_need
from proactive_cli.commands.forget import command as forget
from proactive_executor import reminders
from proactive_executor.browsing.sign_ins import SignIn
from proactive_executor.fixing import applying
from proactive_executor.tools.files import Renames
from proactive_memory.api import Responder
from proactive_runtime.first_run import first_run, note_first_run
from proactive_runtime.settings import load_settings
from proactive_schemas import (
    STANDING_KEY,
    Activity,
    Control,
    Dead,
    Decision,
    Feedback,
    Notice,
    Offer,
    Offering,
    Proposal,
    Result,
    StandingList,
    Verdict,
)
from proactive_schemas.memory_requests import Search
from proactive_toolkit.memory_client import MemoryClient
from proactive_toolkit.steering import Steering
from tests.executor.person import accept, listed, revise
from tests.memory.entries import page
from tests.privacy.person import SERVICES, on_disk
from tests.privacy.saved_homes import files as saved_files
from tests.privacy.test_planted_word import inbox

ARCHIVES = sorted(Path(__file__).with_name("saved_homes").glob("*.tar.xz"))
OPEN_FORMATS = (".md", ".eml", ".ics", ".onnx")
AGELESS = {f"PROACTIVE_RETENTION__{kind}_DAYS": "3650" for kind in ("ACTIVITY", "OFFER", "FILE")}
"""An archive grows older, and retention would rightly empty it."""


def unpack(archive, home):
    with tarfile.open(archive) as saved:
        saved.extractall(home.data, filter="data")


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
async def test_a_saved_home_opens_whole(archive, home, stack, tmp_path):
    unpack(archive, home)
    for path in (file for file in home.data.rglob("*") if file.is_file()):
        assert not saved_files.OF_A_MACHINE.search(path.read_bytes()), path
    settings = load_settings(home, {})
    assert (settings.timezone, settings.retention.activity_days) == ("Europe/Lisbon", 30)
    assert len(reminders.waiting(home, "me")) == 1
    need = load_need(settings, home)
    assert need.classifier.path == home.data / "models" / "need.onnx"
    assert 0 < need.p_need([Activity(source="web", text="Read about jam")]) < 1

    up = await stack(**AGELESS)
    bus, seen = up.bus, up.seen
    await seen.settle(*SERVICES)
    records = states.records(await Keys(bus, "me").values())
    assert states.RULES.keys() - records.keys() <= {"state.calls", "state.memory", "state.preparer"}
    memory, taste = records["state.agent"].state, records["state.reward"].state
    await bus.publish(asked := Control(action="now", time=seen.all(Activity)[-1].time))
    await seen.settle("agent")
    [recap] = seen.all(Offering, cause=asked.id)
    assert "Edited marmalade.py" in [activity.text for activity in recap.context]
    assert (memory.steering.eagerness, memory.steering.muted) == ("eager", ["work_log"])
    assert "weekly-report" in memory.routines.runs
    assert taste.eagerness == "eager" and taste.kinds["help"].liked.amount > 1
    assert records["state.sensor"].state.steering.excluded == ["diary"]
    for path, texts in {
        "/results": ["prepare the talk on marmalade", "a note"],
        "/personas": ["keeps bees", "likes marmalade soup"],
        "/controls": ["diary", "project falcon", "work log"],
    }.items():
        shown = await inbox(up, path)
        assert [text for text in texts if text in shown] == texts

    outcomes = [feedback.outcome for feedback in seen.all(Feedback)]
    assert outcomes.count("rejected") == 1 and outcomes.count("accepted") >= 3
    talk = seen.all(Feedback, lambda said: "the talk" in said.offer.title)[0].offer
    await accept(bus, talk)
    await revise(bus, talk, "Shorter")
    await bus.publish(muted := Proposal(offers=[Offer(kind="work_log", title="Log")], p_need=1))
    assert not (await seen.wait(Verdict, cause=muted.id)).show
    await seen.settle(*SERVICES)
    assert [result.ok for result in seen.all(Result, offer_id=talk.id)] == [True, True]
    assert (home.data / "agenda.ics").read_text().count("BEGIN:VEVENT") == 1
    assert len({dead.id for dead in seen.all(Dead)}) == 1  # memory is new, and meets it too
    assert len(seen.all(Control, action="add_persona")) == 1
    assert not seen.all(Decision, lambda said: said.code in ("repaired", "memory_damaged"))
    if archive != ARCHIVES[0]:
        await assert_later_formats_open(up, tmp_path)


async def assert_later_formats_open(up, project):
    """Those that 0.1.0 did not have, each by the code that uses it."""
    home, memory = up.home, MemoryClient.on(up.bus, "me")
    [hit] = (await memory.send(Search(words="how long to cook quince paste", limit=1))).hits
    assert hit.id == "quince" and "ninety minutes" in hit.text
    assert up.seen.all(Notice, lambda notice: "quince" in [s.id for s in notice.offer.sources])
    jobs = StandingList.model_validate_json(await (await up.bus.bucket("me")).get(STANDING_KEY))
    assert ["Friday" in job.schedule for job in jobs.jobs] == [True]
    await up.bus.publish(Control(action="stop_repeating", standing_id=jobs.jobs[0].id))
    await up.seen.settle("executor")
    assert b"Friday" not in await (await up.bus.bucket("me")).get(STANDING_KEY)
    assert "Jam day" in (await up.command("routines", "show", saved_files.ROUTINE)).stdout
    assert "an editor" in await inbox(up, "/given")
    assert "site_shelf_example" in await listed(up.bus)
    assert SignIn.find(home, saved_files.SITE).profile["cookies"]
    assert "an imported visit" in Ledger(home, "me")
    assert list(Renames.load(home).former_names.values()) == ["untitled.py"]
    assert Report.last(home).checked and not first_run(home).inherited
    (project / "loans.py").write_bytes(saved_files.MENDED)
    saved_files.move_project(home, saved_files.PROJECT, project.as_posix())
    applying.undo(home)
    assert (project / "loans.py").read_bytes() == saved_files.BROKEN


async def test_every_stored_format_carries_a_version(home, nats_program):
    """But for open formats, and ONNX files, whose readers refuse a contract that they lack."""
    unpack(ARCHIVES[-1], home)
    marks = {".json": rb'"v": ?\d', ".toml": rb"(?m)^version = \d", ".yaml": rb"(?m)^version: \d"}
    unmarked = []
    for path in filter(Path.is_file, home.data.rglob("*")):
        name, content = path.relative_to(home.data).as_posix(), path.read_bytes()
        if name.startswith("bus/") or not content or path.suffix in OPEN_FORMATS:
            continue
        if content.startswith(b"SQLite format"):
            is_marked = any(content[60:64])  # `user_version`
        else:
            mark = marks.get(path.suffix, marks[".json"])
            is_marked = re.search(mark, content) or re.search(r"\.v\d+(\.|$)", path.name)
        unmarked += [] if is_marked else [name]
    async with own_bus(load_settings(home, {}), home) as bus:
        for key, stored in (await Keys(bus, "me").values()).items():
            # A step's outcome and its claim are parts of a job, and go by the job's version.
            if not re.fullmatch(r"job\.\w+\.\d+|claim\..*", key) and stored.value:
                unmarked += [] if "v" in json.loads(stored.value) else [key]
    assert unmarked == []


@pytest.mark.parametrize(("setting", "days"), [("activity_days = 30", 30), ("", 14)])
async def test_a_home_of_0_1_0_remembers_no_longer_than_it_kept_activity(setting, days, home):
    unpack(ARCHIVES[0], home)
    home.config_file.write_text(home.config_file.read_text().replace("activity_days = 30", setting))
    note_first_run(home)
    settings, now = load_settings(home, {}), datetime.now(UTC)
    memory = Responder(settings, home, Steering())
    ages = (days - 1, days + 1)
    assert memory.keep(tuple(page(f"p{n}", "Quince", now - timedelta(n)) for n in ages)) == 1
    await sweep_memory(settings, home, "me", now)
    assert on_disk(home, "quince")
    await sweep_memory(settings, home, "me", now + timedelta(2))
    assert not on_disk(home, "quince")


async def test_export_and_forget_work_while_nothing_runs(home, cli, nats_program, tmp_path):
    async def run(*args, **options):
        return await asyncio.to_thread(cli, *args, **options)

    unpack(ARCHIVES[-1], home)
    await run("export", file := tmp_path / "mine.json")
    export = json.loads(file.read_bytes())
    assert (export["v"], export["user"], file.stat().st_mode & 0o777) == (1, "me", 0o600)
    kinds = {row["subject"].split(".")[1] for row in export["messages"]}
    assert kinds >= {"activity", "proposal", "feedback", "result", "decision", "dead", "control"}
    assert [row["text"][:10] for row in export["messages"] if "text" in row] == ['{"title": ']
    keys = {row["key"]: row.get("data") for row in export["keys"]}
    assert keys["personas"]["personas"][0]["text"] == "Keeps bees"
    assert keys["state.reward"]["state"]["eagerness"] == "eager"
    files = {row["path"]: row for row in export["files"]}
    ours = {p for p in home.data.rglob("*") if p.is_file() and p != home.config_file}
    names = {path.relative_to(home.data).as_posix() for path in ours}
    apart = "(bus|second-copy|run|logs|memory|imported|routines)/|first-run.json|repair.json"
    assert set(files) == {name for name in names if not re.match(apart, name)}
    copied = {row.get("key") or row["subject"] for row in export["second_copy"]}
    assert {"state.reward", "personas", "proactive.control.me", "proactive.result.me"} <= copied
    assert "quince" in [row["data"]["id"] for row in export["memory"]]
    model = base64.b64decode(files["models/need.onnx"]["base64"])
    assert model == (home.data / "models" / "need.onnx").read_bytes()

    refused = await run("forget", "--word", "marmalade", check=False)
    assert refused.returncode == 1 and "Aborted" in refused.stderr
    assert "The result 'Prepare the talk on MARMALADE'" in refused.stdout
    assert len(on_disk(home, "marmalade")) > 4

    home.config_file.write_text(home.config_file.read_text() + "# marmalade\n")
    done = await run("forget", "--word", "marmalade", "--yes")
    assert on_disk(home, "marmalade") == {"config.toml"}
    assert f"Kept: {home.config_file}, which names it." in done.stdout
    assert on_disk(home, "Keeps bees") and on_disk(home, "Buy oranges")
    assert running(home) == []


@pytest.mark.parametrize(
    ("args", "fix"),
    [
        ([], "Say what to forget"),
        (["--everything", "--last", "1h"], "`everything` alone"),
        (["--site", ""], "a letter or digit"),
        (["--since", "noonish"], "Write 14:00"),
        (["--since", "2190-05-06 23:00"], "yet to come"),
        (["--due", "--app", "x"], "go alone"),
    ],
)
def test_an_unclear_command_erases_nothing(args, fix, home):
    result = CliRunner().invoke(forget, [*args, "--yes"])
    assert result.exit_code == 2 and fix in result.output
    assert not (home.data / "bus").exists()
