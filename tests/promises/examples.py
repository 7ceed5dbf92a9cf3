"""The examples as they are, and as each release had them."""

import tomllib
from pathlib import Path

from tests.harness.needs import ROOT

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
"""The checkout's. An editable install may still name the release before it."""


def versions_of(*names):
    """Each folder of examples in which these files differ, so that equal ones run only once."""
    distinct = {}
    for release in (*RELEASES, ROOT):
        folder = release / "examples"
        # A release keeps only the examples that had changed.
        if release == ROOT or all((folder / name).exists() for name in names):
            distinct.setdefault(tuple((folder / name).read_bytes() for name in names), folder)
    return list(distinct.values())
