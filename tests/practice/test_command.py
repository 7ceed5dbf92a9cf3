"""`proactive gym practice` and what comes of it, in this process."""

import json
import re
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from proactive_cli.commands import tools
from proactive_cli.gym import export, practice
from proactive_executor.browsing.sites import SKILL, SiteSkill, site_name
from proactive_gym.export.lessons import read_lessons
from proactive_gym.practice.journal import read_attempts
from proactive_runtime.errors import ProactiveError
from tests.fakes.model import FakeModel
from tests.practice.shelf import Shelf


def run(module, *args):
    return CliRunner().invoke(module.command, list(map(str, args)), catch_exceptions=False)


def capable_model(body):
    """Adds Dune, mumbles at the other task, and judges by the last page."""
    prompt = json.dumps(body["messages"], ensure_ascii=False)
    if "You write practice tasks" in prompt:
        return {"tasks": ['Add the book "Dune".', "Do something else."]}
    if "You judge" in prompt:
        assert "secret thought" not in prompt
        return {"reason": "See the list.", "success": "Dune" in prompt.rpartition("The task")[2]}
    if "something else" in prompt:
        return "Hmm."
    steps = [("click", 0, None), ("type", 0, "Dune"), ("click", 1, None), ("answer", None, "Done")]
    action, element, text = steps[len(re.findall(r"\\n\d\. ", prompt))]
    return {"thought": "secret thought", "action": action, "element": element, "text": text}


@pytest.mark.usefixtures("chromium")
def test_a_model_practises_and_leaves_chats_and_a_tool(home, monkeypatch, tmp_path):
    with Shelf() as shelf, FakeModel(default=capable_model) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        size = "--rounds", 1, "--explorations", 8, "--tasks", 2, "--tries", 1, "--steps", 120
        done = run(practice, shelf.url, *size, "--model-for", "all", "--vision")
        assert "Round 1: the language model did 1 of 2" in done.output
        assert "Replies that could not be read: 1." in done.output
        assert "Dune" in shelf.books
        assert "data:image/jpeg" in json.dumps(model.requests[-1].body)

        name = f"site_{site_name(shelf.url)}"
        folder = home.data / "sites" / site_name(shelf.url)
        trial = [a.success for a in read_attempts(folder) if a.agent == "embedded"]
        rate = f"{sum(trial) / len(trial):.0%} of {len(trial)} practice tasks"
        assert re.search(f"{name} +change .*{rate}", run(tools, "list").output)
        run(tools, "call", name, 'task=Add a book called "War and Peace"', "--yes")
        assert shelf.books[-1] == "War and Peace"

    run(export, "practice", "--out", tmp_path / "chats.jsonl")
    replies = [chat.messages[-1].content for chat in read_lessons([tmp_path / "chats.jsonl"])]
    assert [json.loads(reply)["action"] for reply in replies] == [
        "click",
        "type",
        "click",
        "answer",
    ]
    run(tools, "delete", name, "--yes")
    assert not folder.exists()
    assert name not in run(tools, "list").output


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["ftp://localhost"], "not a web address"),
        (["http://me:secret@localhost"], "Leave the login out"),
        (["localhost:1", "--model-for", "agent"], "No language model"),
    ],
)
def test_a_wrong_start_is_explained_and_leaves_nothing(home, args, cause):
    with pytest.raises(ProactiveError, match=cause):
        run(practice, *args)
    assert not (home.data / "sites").exists()


def test_a_skill_that_cannot_be_read_is_listed_with_the_cause_and_only_sites_are_deleted(home):
    folder = home.folder("sites", "localhost")
    skill = SiteSkill(
        url="http://localhost/", submits=False, successes=3, trials=4, practised=datetime.now(UTC)
    )
    (folder / SKILL).write_text(skill.model_dump_json(indent=1), "utf-16", newline="\r\n")
    assert "Find a page on http://localhost. It succeeded in 75% of 4" in run(tools, "list").output
    (folder / SKILL).write_text('{"v": 2}')
    assert re.search("site_localhost .*Not ready.*newer release", run(tools, "list").output)
    for name in ("save_note", "site_..", "site_"):
        with pytest.raises(ProactiveError, match="They are: site_localhost"):
            run(tools, "delete", name, "--yes")
