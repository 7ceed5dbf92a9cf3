import subprocess
from datetime import UTC, datetime

import pytest

from proactive_executor import calls
from proactive_executor.tool import Context
from proactive_executor.toolbox import Toolbox
from proactive_runtime.settings import Settings
from tests.executor.site import Site


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def folder(tmp_path):
    """The one folder that the settings name."""
    (tmp_path / "work").mkdir()
    return (tmp_path / "work").resolve()


@pytest.fixture
def call(home, folder):
    """`await call("read_file", path=…)` runs a tool as a step would, without the bus."""

    async def call(name, *, after=(), correction="", model="none", executor=None, **args):
        settings = Settings(
            model={"base_url": model},
            executor={"folders": [folder], "allowed_hosts": ["127.0.0.1"], **(executor or {})},
        )
        now = datetime.now(UTC)
        context = Context(settings, home, now, earlier=tuple(after), correction=correction)
        tool = await Toolbox(settings).ready(name)
        return await calls.perform(tool, await calls.prepare(tool, args, context), context)

    return call


@pytest.fixture
def git(folder, needs, monkeypatch):
    """Runs git in `git.path`, a repository with one commit on main."""
    needs("git")
    monkeypatch.setenv("HOME", str(folder.parent))

    def git(*args):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *args], cwd=git.path, check=True, capture_output=True)

    def commit(message, files):
        for name, text in files.items():
            (git.path / name).parent.mkdir(exist_ok=True)
            (git.path / name).write_text(text)
        git("add", ".")
        git("commit", "-m", message)

    git.path, git.commit = folder / "code" / "shop", commit
    git.path.mkdir(parents=True)
    git("init", "-b", "main")
    commit("Start the shop", {"cart.py": "def total(items):\n    return sum(items)\n"})
    return git
