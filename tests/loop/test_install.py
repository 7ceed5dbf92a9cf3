"""The product as installed, away from the checkout."""

import subprocess
import sys
import venv
from importlib.metadata import distribution, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.harness.needs import ROOT, needs

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, input="", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def dependencies(name):
    """All that a plain install of it brings, as they are installed here."""
    found, waiting = {}, [(name, "")]
    for name, extra in waiting:
        found[name] = distribution(name)
        for needed in map(Requirement, found[name].requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                wanted = ((needed.name, each) for each in ("", *needed.extras))
                waiting += [pair for pair in wanted if pair not in waiting]
    return list(found.values())[1:]


@pytest.fixture
def programs(tmp_path):
    """Of a new environment with only the declared dependencies, linked since pip takes minutes."""
    venv.create(tmp_path / "venv", symlinks=True)
    [site] = tmp_path.glob("venv/lib/python*/site-packages")
    for package in dependencies("proactive-agent"):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site / top).is_symlink():
                (site / top).symlink_to(Path(package.locate_file(top)))
    return tmp_path / "venv" / "bin"


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    """Of the last commit."""
    needs("git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_once_it_is_installed_from(source, programs, tmp_path, nats_program):
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", source(tmp_path))
    where = "import proactive_cli, importlib.util as u; print(proactive_cli, u.find_spec('pytest'))"
    found = run(programs / "python", "-c", where, cwd=tmp_path)
    assert str(tmp_path) in found and found.endswith("None\n")
    assert version("proactive-agent") in run(programs / "proactive", "--version", cwd=tmp_path)
    shown = run(programs / "proactive", "up", "--demo", cwd=tmp_path)
    assert shown.count("  offer  ") >= 3 and "  result  " in shown
    assert "The two days have ended." in shown
    assert not [*programs.parent.glob("lib/*/site-packages/torch")]
