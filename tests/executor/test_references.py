import pytest

from proactive_executor.references import MissingResult, References
from proactive_executor.tool import Output, ToolError

RESULTS = {
    "place": Output(text="In Lyon", fields={"city": "Lyon", "at": [45, 4]}),
    "wiki.find": Output(text="It says $RESULT(place.city)"),
    "weather": None,
}


@pytest.mark.parametrize(
    ("value", "filled"),
    [
        ("$RESULT(place.at)", [45, 4]),
        ("$RESULT(place)", "In Lyon"),
        ("From $RESULT(place.city) at $RESULT(place.at)", "From Lyon at [45, 4]"),
        ([{"to": "$RESULT(place.city)"}, 3], [{"to": "Lyon"}, 3]),
        ("$RESULT(wiki.find.text)", "It says $RESULT(place.city)"),
        ("Read “What is $RESULT(x.y)?”", "Read “What is $RESULT(x.y)?”"),
    ],
)
def test_references_are_filled_once(value, filled):
    assert References(RESULTS).fill({"a": value}) == {"a": filled}


@pytest.mark.parametrize(
    ("value", "error", "told"),
    [
        ("$RESULT(place.town)", ToolError, "It gives: text, city, at"),
        ("$RESULT(later.text)", ToolError, "no earlier step"),
        ("Bring $RESULT(weather.text)", MissingResult, "needs the result of weather"),
    ],
)
def test_a_bad_reference_is_named(value, error, told):
    with pytest.raises(error, match=told):
        References(RESULTS).fill({"a": value})


def test_a_short_fact_is_told_from_a_whole_text():
    references = References(RESULTS)
    references.fill({"a": "$RESULT(place.city)"})
    assert not references.carried_text
    references.fill({"a": "$RESULT(place.text)"})
    assert references.carried_text
