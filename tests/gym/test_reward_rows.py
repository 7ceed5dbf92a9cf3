import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_gym.datasets.reward_rows import (
    Event,
    RewardRow,
    activities_of,
    moments_of,
    read_official,
    read_rows,
)
from proactive_gym.datasets.traces import read_traces, themes_of
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from tests.gym.labelled import rows_of, write_rows

ROWS = list(rows_of(0, "crème brûlée"))
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\n\n".join(LINES).encode("utf-16"),
        "\n".join(LINES).encode("cp1252"),
        json.dumps(ROWS, indent=2).encode(),
        "\n".join(json.dumps(row, indent=2) for row in ROWS).encode(),
    ],
    ids=["windows", "utf-16", "legacy", "array", "indented"],
)
def test_files_as_people_save_them_read_alike(tmp_path, saved):
    (tmp_path / "rows").write_bytes(saved)
    assert read_rows(tmp_path / "rows") == [RewardRow(**row) for row in ROWS]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no rows"),
        (f"{LINES[0]}\n\n{LINES[1][:-9]}", "line 3: not JSON"),
        (f'{LINES[0]}\n{{"obs": [{{"event": "x"}}]}}', "line 2: valid: Field required"),
        ('{"obs": [], "valid": true}', "line 1: obs"),
        ("7", "line 1: the row"),
        ("[" * 100_000, "not JSON"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_names_the_line_and_the_cause(tmp_path, text, cause):
    (tmp_path / "rows").write_text(text, encoding="utf-8")
    with pytest.raises(ProactiveError, match=cause):
        read_rows(tmp_path / "rows")


def test_rows_are_grouped_into_moments_and_traces(tmp_path):
    window = {**ROWS[-1], "obs": ROWS[-1]["obs"][2:]}
    path = write_rows(tmp_path / "rows", [window, *ROWS, *rows_of(1, "other")])
    moments = moments_of(read_rows(path))
    assert list(Counter(moment.trace for moment in moments).values()) == [5, 4]
    assert [(o.accepted, o.votes) for o in moments[2].offers] == [(True, 2 / 3), (False, 0)]
    assert moments[2].help_needed


@pytest.mark.parametrize(
    ("times", "gap"),
    [
        (("100.5", 160.5), 60),
        (("2026-03-02T09:00:00Z", "2026-03-02 09:02:00"), 120),
        (("Day 1, 8:00 PM", "Day 1, 9:45 PM"), 15),
    ],
)
def test_only_real_clocks_give_dwell(times, gap):
    first, second = activities_of(tuple(Event(time=time, event="x") for time in times))
    assert (second.time - first.time).total_seconds() == gap


@given(st.lists(st.text() | st.floats().map(str), min_size=1, max_size=3))
def test_any_time_is_taken(times):
    assert len(activities_of(tuple(Event(time=time, event="x") for time in times))) == len(times)


def test_the_public_data_has_the_published_shape(shared_data):
    train, test = read_official(shared_data)
    moments = moments_of([*train, *test])
    assert (len(train), len(test), len(moments)) == (1629, 120, 313)
    assert sum(len(moment.offers) for moment in moments) == 1447
    themes = themes_of(moments, read_traces(shared_data, Settings()))
    assert Counter(themes.values()) == {"coding": 6, "writing": 6, "other": 4}
