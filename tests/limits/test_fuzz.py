"""Damaged input is read or refused in words. It never ends in any other exception.

`FUZZ_EXAMPLES=5000 pytest tests/limits/test_fuzz.py` looks for longer.
"""

import contextlib
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.limits.readers import READERS, REFUSALS

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 25))

_WORD = re.compile(rb'"[^"\n]*"|[\w.+-]+|.', re.DOTALL)
_VALUE = re.compile(rb'".*"|\[.*\]|\{.*\}|null|true|NaN|-?[\de]+')
_KEY = re.compile(rb'"\w+":|[a-z_]+(: | =)')
AWKWARD = [
    *[
        "0",
        "-1",
        "99",
        "9999",
        "1e999",
        "-1e300",
        "NaN",
        "Infinity",
        "null",
        "true",
        "[]",
        "{}",
        "[[]]",
        '{"a":1}',
        '""',
        '"²"',
        "²",
        "٣",
        "0x_",
        "1_0",
        ".",
        '"\\ud800"',
        '"\\u0000"',
        '"http://["',
        '"//[::"',
        '"~nobody-at-all/x"',
        '"../.."',
        '"a/b"',
        "00010101T000000",
        "99991231T235959Z",
        "99991231",
        '"0001-01-01T00:00:00+23:59"',
        '"9999-12-31T23:59:59-23:59"',
        '"2200-12-31T23:59:59Z"',
        '"1970-01-01T00:00:00Z"',
        "9999-12-31",
        "0001-01-01",
        "24:61",
        "P9999999D",
        "-PT1H",
        "!!binary",
        "!!int",
        "!x",
        "<<",
        "~",
        ";",
        "=",
        ",",
        ":",
        "'",
        '"',
        "{",
        "[",
        "(",
        "\\",
        "#",
        "%",
    ],
    *("", "\n", "\t", " ", "\0", "\x1f", "\ufeff", "9" * 30, "9" * 5000, f'"{"a" * 5000}"'),
]
_PIECES = st.one_of(st.sampled_from([text.encode() for text in AWKWARD]), st.binary(max_size=3))


@st.composite
def damaged(draw, sample):
    """The sample with a few words replaced, moved, doubled or dropped."""
    words = _WORD.findall(sample.encode())
    places = st.integers(0, len(words) - 1)
    # Mostly values are replaced, which leaves enough of the form to reach the inner checks.
    named = [at for at, word in enumerate(words) if re.search(rb"\w", word)]
    values = st.sampled_from([at for at in named if not _KEY.match(b"".join(words[at : at + 3]))])
    for _ in range(draw(st.integers(1, 3))):
        match draw(st.integers(0, 8)):
            case 0:
                words[draw(places)] += draw(_PIECES)
            case 1:
                at, source = draw(places), draw(places)
                words[at] += b"".join(words[source : source + draw(st.integers(1, 20))])
            case 2:
                at = draw(places)
                dropped = words[at : at + draw(st.integers(1, 20))]
                words[at : at + len(dropped)] = [b""] * len(dropped)
            case 3:
                words[draw(values)] = words[draw(values)]
            case 4:
                words[draw(values)] = draw(_PIECES)
            case _:
                at, piece = draw(values), draw(_PIECES)
                quoted = words[at].startswith(b'"') and not _VALUE.fullmatch(piece)
                words[at] = b'"%s"' % piece if quoted else piece
    return b"".join(words)


@pytest.mark.parametrize("name", READERS)
def test_damage_is_read_or_refused(name, tmp_path):
    reader = READERS[name]
    path = tmp_path / reader.file_name
    path.write_text(reader.sample)
    assert reader.read(path)

    @settings(max_examples=EXAMPLES)
    @given(damaged(reader.sample))
    def survives(content):
        path.write_bytes(content)
        with contextlib.suppress(*REFUSALS):
            reader.read(path)

    survives()
