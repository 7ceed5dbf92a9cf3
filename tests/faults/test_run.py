"""The short form of the fault run: every fault once, and every process killed once."""

import json
import subprocess
import sys

import pytest

from tests.harness.desktop import PROGRAMS
from tests.harness.needs import ROOT


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_promise_is_kept_through_every_fault(needs, nats_program):
    needs("cc", "unshare", "mount", "aw-server", *PROGRAMS)
    command = [sys.executable, "-m", "tests.faults", "--kills", "6"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    assert report["broken"] == {}
    assert len(report["faults"]) == 13  # six victims, the supervisor, and six other faults
    assert min(report["toasts"], report["actions"]) >= 10
    assert done.returncode == 0
