"""The short form of the fault run: every fault once, and every process killed once."""

import json
import subprocess
import sys
from collections import Counter

import pytest

from tests.faults.injections import BUSY_AFTER
from tests.harness.desktop import PROGRAMS
from tests.harness.needs import ROOT


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_promise_is_kept_through_every_fault(needs, nats_program):
    needs("cc", "git", "unshare", "mount", "aw-server", *PROGRAMS)
    command = [sys.executable, "-m", "tests.faults", "--kills", str(len(BUSY_AFTER))]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    assert report["broken"] == {}
    faults = Counter(name.split()[0] for name in report["faults"])
    assert faults["kill"] == len(BUSY_AFTER) + 1  # and the supervisor
    assert (faults["power"], faults["hang"], faults.total() - faults["kill"]) == (2, 2, 11)
    assert min(report["private_windows"], report["commands"]) >= 8
    assert min(report["toasts"], report["actions"]) >= 10
    assert done.returncode == 0
