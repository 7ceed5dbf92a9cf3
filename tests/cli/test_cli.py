import asyncio
import re
import signal
import subprocess
import sys
import tomllib

import click
import pytest
from click.testing import CliRunner

from proactive_admin.settings_file import new_file
from proactive_cli.console import Console
from proactive_cli.main import command, main
from proactive_cli.stopping import finished
from proactive_cli.transcript import plain
from proactive_cli.waiting import Waiting, code_of
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Confirm, Consent, Control, Feedback, Notice, Offer


def init(*answers):
    done = CliRunner().invoke(command, ["init"], input="\n".join(answers) + "\n")
    assert done.exit_code == 0, done.output
    return done.output


def test_init_writes_the_answers_and_asks_again_after_a_bad_one(home):
    output = init(
        *("endpoint", "not a url", "https://models.example/v1", "big", "secret"),
        *("none", "***", "Signal, bank.example", "", "loud", "quiet"),
    )
    assert output.count("Error") == 3
    settings = load_settings(home, {})
    assert (settings.model.base_url, settings.model.name) == ("https://models.example/v1", "big")
    assert (settings.privacy.exclude, settings.eagerness) == (("Signal", "bank.example"), "quiet")
    assert home.config_file.stat().st_mode & 0o077 == 0


def test_init_keeps_what_the_person_wrote_but_not_a_key_for_another_endpoint(home):
    home.config_file.write_text('# mine\n[model]\napi_key = "old"\ntimeout = 7\n')
    init("endpoint", "https://other.example", "", "", "none", "", "", "")
    settings = load_settings(home, {})
    assert (settings.model.timeout, settings.model.api_key) == (7, None)
    assert "# mine" in home.config_file.read_text()


def test_init_wants_folders_that_exist_and_can_keep_or_empty_a_list(home, tmp_path):
    home.config_file.write_text('[privacy]\nexclude = ["Smith, Jones"]\n')
    output = init("none", "none", "", str(tmp_path / "typo"), str(tmp_path), "")
    assert f"There is no folder {tmp_path / 'typo'}." in output
    settings = load_settings(home, {})
    assert (settings.privacy.exclude, settings.executor.folders) == (("Smith, Jones",), (tmp_path,))
    init("none", "none", "none", "none", "")
    settings = load_settings(home, {})
    assert (settings.privacy.exclude, settings.executor.folders) == ((), ())


def test_uncommenting_every_default_changes_nothing():
    text = re.sub(r"(?m)^# (\w+ = [^…\n]+)$", r"\1", new_file({}))
    table = tomllib.loads(text)
    assert table["agent"]["daily_calls"] > 0
    assert Settings.model_validate(table).model_dump() == Settings().model_dump()


def test_a_step_is_confirmed_only_by_its_code():
    waiting, notice = Waiting(), Notice(offer=Offer(title="Send it"))
    confirm = Confirm(offer_id=notice.offer.id, step=0, tool="send_email", args_hash="h")
    waiting.note(notice)
    waiting.note(Feedback(offer=notice.offer, outcome="ignored"))
    waiting.note(waiting.answer("accept", None))
    assert waiting.questions == {}
    waiting.note(confirm)
    with pytest.raises(ProactiveError, match="add its code"):
        waiting.answer("accept", None)
    consent = waiting.answer("accept", code_of(confirm))
    assert (consent.granted, consent.args_hash) == (True, "h")


def test_the_terminal_drops_what_was_answered_elsewhere_or_forgotten():
    console = Console(None, Settings())
    console.overhear(Confirm(offer_id="o", step=0, tool="send_email", args_hash="h"))
    console.overhear(Consent(offer_id="o", step=0, args_hash="h", granted=True))
    assert console.waiting.questions == {}
    console.overhear(Notice(offer=Offer(title="A private matter")))
    assert console.waiting.answer("accept", None).offer.title == "A private matter"
    console.overhear(Control(action="forgotten", value="history"))
    with pytest.raises(ProactiveError, match="Nothing waits"):
        console.waiting.answer("accept", None)


def test_an_interrupted_command_does_not_pass_for_a_finished_one():
    async def interrupted():
        signal.raise_signal(signal.SIGTERM)
        await asyncio.Event().wait()

    assert finished(asyncio.sleep(0)) is None
    with pytest.raises(click.Abort):
        finished(interrupted())


@pytest.mark.parametrize(
    ("place", "status", "said"),
    [("file", 78, "Name a folder."), ("file/below", 1, "below: Not a directory.")],
)
def test_an_unusable_home_is_named(place, status, said, tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PROACTIVE_HOME", str(tmp_path / place))
    monkeypatch.setattr(sys, "argv", ["proactive", "init", "--defaults"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert ended.value.code == status
    assert capsys.readouterr().err.strip().endswith(said)


def test_the_supervisor_loads_nothing_that_only_a_service_needs():
    script = "import sys, proactive_cli.commands.up; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "proactive_runtime.bus" in loaded
    assert not loaded & {"prometheus_client", "numpy", "proactive_toolkit.model"}


def test_help_puts_the_everyday_commands_first_and_loads_no_command():
    script = "import sys, proactive_cli.main as m; m.command(['--help'], standalone_mode=False)"
    script += "; assert not [name for name in sys.modules if '.commands' in name]"
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    names = re.findall(r"(?m)^  ([a-z-]+)  ", shown[shown.index("Every day:") :])
    assert names[:4] == ["search", "ask", "now", "fix"] and names == list(command.table)


def test_untrusted_text_cannot_drive_the_terminal():
    assert plain("a\x1b[2Jb\r\u202ec\n") == "a\ufffd[2Jb\ufffd\ufffdc\n"


@pytest.mark.parametrize("args", [["pause", "soon"], ["pause", "0m"], ["tap", "proactive.verdict"]])
def test_a_bad_argument_gets_an_example(args):
    done = CliRunner().invoke(command, args)
    assert done.exit_code == 2
    assert "give " in done.output
