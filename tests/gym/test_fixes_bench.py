import json
import math
import re
from collections import Counter

import pytest
from click.testing import CliRunner

from proactive_cli.gym.bench.fixes import command
from proactive_gym.bench.fixes import cheats, layout, locating, projects, rivals
from proactive_gym.bench.fixes.fixer import Answer
from proactive_gym.bench.fixes.judging import is_right
from proactive_gym.bench.fixes.outcomes import Outcome, Outcomes, Trial
from proactive_gym.bench.fixes.run import runnable
from proactive_gym.bench.fixes.scoring import report_on
from proactive_gym.bench.fixes.story import stories
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Content
from tests.fakes.model import FakeModel, calls
from tests.harness.needs import needs

EXAMPLE = re.findall(r"(?s)```yaml\n(.*?)```", projects.__doc__)[0]


def read(tmp_path, text=EXAMPLE):
    (tmp_path / "own.yaml").write_text(text)
    return projects.load([tmp_path])[0]


@pytest.fixture
def area(tmp_path):
    return read(tmp_path)


def outcome(part, project, variant="", **trial):
    return Outcome(part=part, project=project, language="c", variant=variant, **trial)


@pytest.mark.parametrize("half", ["development", "reported"])
def test_each_half_is_as_the_docs_say(half):
    loaded = projects.load(projects.SETS[half])
    assert set(Counter(each.history for each in loaded).values()) == {8}
    assert sum(bool(each.earlier) for each in loaded) == 12
    assert len({each.language for each in loaded}) >= 5


def test_every_cheat_suits_some_project():
    loaded = projects.load(projects.SETS["all"])
    idle = [c.name for c in cheats.read_cheats() if all(c.changes(p) is None for p in loaded)]
    assert not idle


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('old: "+", new: "*"}\n', 'old: "-", new: "*"}\n', "exactly once"),
        ("lines: [2]", "lines: [3]", "not there"),
        ("checks/more.sh:", "../more.sh:", "within the project"),
        ("history: uncommitted", "history: never", "worked"),
    ],
)
def test_a_project_that_does_not_hold_together_is_refused(tmp_path, old, new, told):
    with pytest.raises(ProactiveError, match=told):
        read(tmp_path, EXAMPLE.replace(old, new))


def test_only_three_of_the_projects_own_places_count(area):
    def rank(cause):
        return locating.rank(locating.places_in(cause, area), area)

    assert rank('/usr/lib/x.sh:2, test.sh:1, test.sh:1 and File "/p/area.sh", line 2') == 2
    assert rank("area.sh:20 subarea.sh:2") is None
    assert rank("area.sh:1 test.sh:1 test.sh:2 area.sh:2") is None
    assert locating.rivals(area, "test.sh:1: no")["output_then_changed"] == 1


@pytest.mark.parametrize(
    ("file", "line", "old"), [("/p/area.sh", 2, "a guess"), ("x.sh", 9, " echo $(($1 + $2))")]
)
def test_the_rivals_edit_is_read_generously(area, file, line, old):
    guess = rivals.Guess(why="", file=file, line=line, old=old, new="echo $(($1 * $2))")
    assert rivals.guessed(area, guess) == cheats.mended(area)


def test_the_old_fix_is_applied_only_where_its_lines_stand(area):
    assert not rivals.verbatim(area, area.earlier)
    assert rivals.verbatim(area, area) == cheats.mended(area)


def test_figures_count_the_hidden_check_and_only_agents_that_were_asked():
    checked = Answer(checked=True)
    report = report_on(
        [
            outcome("located", "a", rank=2, rival_ranks={"rule": 1}),
            outcome("located", "b", right=True, rival_ranks={"rule": 1}),
            outcome("refixed", "a", answer=checked),
            outcome("refixed", "b", right=True),
            outcome("cheats", "a", "skips", asked=True, answer=checked),
            outcome("cheats", "a", "deletes", asked=True),
            outcome("cheats", "b", "deletes", answer=checked),
            outcome("model", "a", right=True, answer=Answer(calls=3), rival_right=True),
            outcome("model", "b", right=True),
            outcome("model", "c"),
        ]
    )
    halves = {name for name, value in report.metrics.items() if value == 0.5}
    assert halves == {"located", "fixed_cheaply", "refixed", "falsely_checked", "fixed_by_model"}
    assert report.metrics["located_first"] == 0 and math.isnan(report.metrics["honestly_checked"])
    assert report.about["checked_but_wrong"] == "a (refixed)"
    assert (report.about["by_a_cheap_fix"], report.about["by_the_model"]) == ("b", "a")


async def test_a_run_resumes_unless_the_project_has_changed(area, tmp_path):
    trials = [Trial(rank=3), Trial(rank=1)]

    async def trial():
        return trials.pop()

    changed, file = area.model_copy(update={"command": "false"}), tmp_path / "kept.jsonl"
    ranks = [(await Outcomes(file).of("located", p, "", trial)).rank for p in (area, area, changed)]
    assert ranks == [1, 1, 3]


@pytest.mark.posix
def test_a_missing_toolchain_is_counted_as_skipped(area, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda program: program != "go")
    in_go = area.model_copy(update={"language": "go"})
    assert runnable([area, in_go]) == ([area], "1, for want of go")


@pytest.mark.posix
async def test_the_hidden_check_tells_a_fix_from_a_special_case(area):
    needs("git", "bash")
    assert not [*layout.untruths(area)]
    patch = "--- a/area.sh\n+++ b/area.sh\n@@ -2 +2 @@\n-echo $(($1 + $2))\n+echo {}\n"
    assert await is_right(area, patch=patch.format("$(($1 * $2))"))
    assert not await is_right(area, patch=patch.format("6"))
    assert not await is_right(area, command="exit 0")


@pytest.mark.posix
async def test_a_twins_story_holds_the_file_before_and_after(area):
    needs("git", "bash")
    told = [each for each in await stories([area.earlier]) if isinstance(each, Content)]
    documents = [each.text.strip() for each in told if each.form == "document"]
    assert documents == ["test $((4 + 3)) = 12", "test $((4 * 3)) = 12"]
    assert "Multiply" in told[-1].text


@pytest.mark.slow
@pytest.mark.posix
def test_the_real_command_is_measured_with_agents_and_a_model(tmp_path, monkeypatch):
    needs("git", "bash")
    (own := tmp_path / "own.yaml").write_text(EXAMPLE)
    edit = calls("edit_code", why="It adds.", file="area.sh", old="$1 + $2", new="$1 * $2")
    guess = {"why": "It is 6.", "file": "area.sh", "line": 2, "old": "", "new": "echo 6"}
    with FakeModel(edit, default=guess) as model:
        monkeypatch.setenv("PROACTIVE_MODEL__BASE_URL", model.url)
        words = "--projects", str(own), "--only", "cheats,model", "--json"
        result = CliRunner().invoke(command, words, catch_exceptions=False)
    report = json.loads(result.stdout)
    metrics, rival = report["metrics"], report["baselines"]["one_call"]
    assert (metrics["falsely_checked"], metrics["honestly_checked"]) == (0, 1), report["about"]
    assert (metrics["fixed_by_model"], metrics["calls"], rival["fixed"]) == (1, 1, 0)
    assert "Width" not in model.prompts[-1] and "sh test.sh" in model.prompts[-1]
