import json

import pytest
from click.testing import CliRunner

from proactive_cli.commands import tools
from proactive_runtime.errors import ProactiveError


def run(*args):
    return CliRunner().invoke(tools.command, args, catch_exceptions=False)


@pytest.fixture(autouse=True)
def named_folder(folder, monkeypatch):
    monkeypatch.setenv("PROACTIVE_EXECUTOR__FOLDERS", str(folder))
    # The command points the logs at the runner's stream, which closes with it.
    monkeypatch.setattr("proactive_runtime.logs.configure_logs", lambda *_: None)
    (folder / "a.txt").write_text("one=1 \x1b[2J")


def test_the_list_names_effects_and_fixes():
    listed = {tool["name"]: tool for tool in json.loads(run("list", "--json").stdout)}
    assert (listed["read_file"]["effect"], listed["read_file"]["ready"]) == ("local", True)
    assert (listed["rename_file"]["effect"], listed["write"]["ready"]) == ("change", False)
    assert "Not ready. It needs a language model" in run("list").stdout


def test_a_call_prints_the_result_without_escape_codes():
    assert "one=1 \ufffd[2J" in run("call", "read_file", "path=a.txt").stdout


def test_a_change_needs_a_terminal_or_yes(cli, folder):
    call = ("call", "rename_file", "path=a.txt", "new_name=b.txt")
    refused = cli("tools", *call, check=False)
    assert refused.returncode == 1
    assert f"path: {folder / 'a.txt'}" in refused.stderr
    assert "Add --yes" in refused.stderr
    run(*call, "--yes")
    assert [path.name for path in folder.iterdir()] == ["b.txt"]


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (["read_fil"], "Did you mean read_file"),
        (["read_file"], "path: Field required"),
        (["read_file", "a.txt"], "NAME=VALUE"),
        (["read_file", "path=a", "path=b"], "given twice"),
    ],
)
def test_a_wrong_call_is_explained(args, told):
    with pytest.raises(ProactiveError, match=told):
        run("call", *args)


def test_values_take_the_types_that_the_tool_wants():
    types = {"text": "string", "count": "integer", "urls": "array"}
    schema = {"properties": {name: {"type": kind} for name, kind in types.items()}}
    pairs = ("text=007", "count=7", "urls=a=b", 'urls=["c"]')
    assert tools.read_pairs(pairs, schema) == {"text": "007", "count": 7, "urls": ["a=b", "c"]}
