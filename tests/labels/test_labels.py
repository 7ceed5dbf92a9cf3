import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proactive_gym.annotation.agreement import Agreement, agreement, summarise
from proactive_gym.annotation.folder import Folder
from proactive_gym.annotation.labels import rows_of
from proactive_gym.annotation.sheet import Sheet
from proactive_gym.datasets.reward_rows import moments_of, read_rows
from proactive_runtime.errors import ProactiveError
from tests.labels.recordings import START, ballots, question

ASKED = question("a", "b", "c")


def verdicts(*ticks, quorum=1):
    rows = rows_of(ASKED, ballots(ASKED, *ticks), quorum)
    return {row["pred_task"]: row["category"][-3:-1] for row in rows}


@pytest.mark.parametrize(
    ("ticks", "expected"),
    [
        (["a"], {"a": "CD", "b": "FA", "c": "FA", None: "MN"}),
        (["ab", "a"], {"a": "CD", "c": "FA", None: "MN"}),
        (["ab", "a", ""], {"a": "CD", "b": "FA", "c": "FA", None: "CR"}),
        (["", ""], {"a": "FA", "b": "FA", "c": "FA", None: "CR"}),
        ([], {}),
    ],
)
def test_a_majority_labels_an_offer_and_only_unanimity_makes_silence_wrong(ticks, expected):
    assert verdicts(*ticks) == expected


def test_a_moment_gives_no_rows_below_the_quorum():
    assert verdicts("a", quorum=2) == {}
    assert verdicts("a", "a", quorum=2)["a"] == "CD"


def test_alpha_matches_a_case_worked_by_formula():
    first, second = ([digit == "1" for digit in row] for row in ("0100000010", "1110010000"))
    found = agreement([list(pair) for pair in zip(first, second, strict=True)])
    assert (found.compared, found.observed) == (10, pytest.approx(0.6))
    assert found.alpha == pytest.approx(1 - 19 * 4 / (14 * 6))


def test_agreement_is_undefined_rather_than_perfect_with_nothing_to_compare():
    assert agreement([[True], []]) == Agreement(0, None, None)
    assert agreement([[False, False], [True]]) == Agreement(1, 1.0, None)


@given(st.lists(st.lists(st.booleans(), max_size=4), max_size=12))
def test_agreement_does_not_depend_on_which_vote_is_called_yes(things):
    found = agreement(things)
    assert found == agreement([[not vote for vote in votes] for votes in things])
    assert found.alpha is None or -1 <= found.alpha <= 1


def test_the_summary_counts_by_annotator_and_proposer():
    summary = summarise([ASKED], ballots(ASKED, "ab", "a"))
    assert summary.answered == {"annotator 0": 1, "annotator 1": 1}
    assert summary.offers.observed == pytest.approx(2 / 3)
    assert summary.proposers["template"].accepted == 0.5


def test_each_annotator_keeps_an_order_of_their_own():
    asked = question(*"abcde")
    assert asked.shuffled_for("Ann") == asked.shuffled_for("ann")
    assert len({asked.shuffled_for(f"person {n}")[0].title for n in range(50)}) == 5


def test_training_reads_the_rows_and_a_changed_answer_replaces_the_first(tmp_path):
    folder, (a, b, _) = Folder(tmp_path, quorum=1), ASKED.candidates
    folder.answer("Ann", ASKED, [a.id])
    folder.answer("ANN", ASKED, [b.id])
    assert folder.write_rows(Sheet(recordings="", questions=[ASKED])) == 4
    [moment] = moments_of(read_rows(folder.rows_file))
    assert [offer.title for offer in moment.offers if offer.accepted] == ["b"]
    assert moment.help_needed and moment.context[0].time == START


def test_a_ballot_copied_in_counts_once_however_it_was_saved(tmp_path):
    folder = Folder(tmp_path, quorum=1)
    folder.answer("Zoë", ASKED, [])
    [own] = tmp_path.glob("ballots/*.json")
    own.with_name("copy.json").write_text(own.read_text(), encoding="utf-16", newline="\r\n")
    own.with_name("._copy.json").write_bytes(b"\0\5\26\7 Mac OS X")
    assert [ballot.annotator for ballot in folder.ballots()] == ["Zoë"]
    own.write_text(json.dumps({"v": 2, "annotator": "Zoë"}))
    with pytest.raises(ProactiveError, match="newer release"):
        folder.ballots()


def test_one_folder_is_served_once(tmp_path):
    first, second = Folder(tmp_path, 1), Folder(tmp_path, 1)
    with first.held(), pytest.raises(ProactiveError, match="already"), second.held():
        pass
