import json
import re
from datetime import timedelta

import pytest
from click.testing import CliRunner

from proactive_cli.gym.bench.value import command
from proactive_gym.bench.value import run, scenes
from proactive_gym.bench.value.playing import Played, Shown
from proactive_gym.bench.value.scoring import Case, report_on
from proactive_runtime.errors import ProactiveError
from proactive_schemas import Content

EXAMPLE = re.findall(r"(?s)```yaml\n(.*?)```", scenes.__doc__)[0]


def written(folder, text=EXAMPLE):
    (folder / "own.yaml").write_text(text)
    return scenes.read_scenes(folder)


async def test_only_an_offer_with_the_fact_is_right_and_only_a_timely_one_meets_the_need(tmp_path):
    (recording,) = await run.record(written(tmp_path), None)
    outputs = [m for m in recording.messages if isinstance(m, Content)]
    assert [(each.project, each.details["status"]) for each in outputs] == [
        ("photos", 2),
        ("thesis", 2),
    ]
    assert "No such file or directory" in outputs[1].text

    def case(*offers):
        at = recording.moment
        shown = [Shown(time=at + timedelta(minutes=m), kind="any", text=t) for m, t in offers]
        return Case(recording, Played(shown=shown))

    report = report_on([case((1, "Run `MKDIR out`"), (2, "Ask for help")), case((11, "mkdir"))])
    assert (report.metrics["precision"], report.metrics["recall"]) == (2 / 3, 1 / 2)
    assert [mistake.split(":")[0] for mistake in report.mistakes] == ["Wrong", "Missed"]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("[mkdir]", "[rmdir]", "stands in nothing that was seen"),
        ("[mkdir]", "[Cannot open]", "stands in the moment itself"),
        ("any:", "absent: [Cannot open]\nany:", "is not absent"),
        ("run: mkdir out", "run: ls", "step 6: .* ended with status 2"),
        ("run: mkdir out", "read: sqlite3/none.html", "apt-get install sqlite3-doc"),
        (", need: true", "", "one step has `need: true`"),
    ],
)
async def test_a_scene_that_does_not_bear_out_its_label_is_refused(tmp_path, old, new, error):
    with pytest.raises(ProactiveError, match=error):
        await run.record(written(tmp_path, EXAMPLE.replace(old, new)), None)


def test_the_halves_share_no_page():
    halves = [*scenes.DEVELOPMENT.parent.glob("*/*.yaml")]
    used = {(file.parent, p) for file in halves for s in scenes.read_scenes(file) for p in s.pages}
    assert len(used) == len({page for _, page in used}) > 0


@pytest.mark.slow
def test_a_scene_goes_through_the_services_once(tmp_path):
    written(tmp_path)
    arguments = ["--scenes", str(tmp_path), "--resume", str(tmp_path / "kept"), "--json"]
    first, again = (
        json.loads(CliRunner().invoke(command, arguments, catch_exceptions=False).stdout)
        for _ in range(2)
    )
    assert first["metrics"] == again["metrics"]
    assert first["metrics"]["needs"] == first["baselines"]["bm25"]["met"] == 1
    assert "resumed" in again["about"] and "resumed" not in first["about"]
