"""What a test needs from the machine. Missing, the test skips; under `.ci/run` a skip fails."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED_DATA = Path(os.environ.get("BENCHMARK_DATA", ROOT.parent / "shared" / "data"))


def needs(*programs):
    """Skip unless all are on PATH. Returns the path of the first."""
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs the program {program}")
    return shutil.which(programs[0])


@pytest.fixture(name="needs", scope="session")
def needs_fixture():
    return needs


@pytest.fixture(scope="session")
def shared_data():
    if not (SHARED_DATA / "proactivebench").is_dir():
        pytest.skip("needs the benchmark data: run `proactive gym data` and set BENCHMARK_DATA")
    return SHARED_DATA


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which FAIL_ON_SKIP forbids: {report.longrepr}"
    return report
