import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from proactive_admin import export
from proactive_admin.erasing.files import erasures
from proactive_admin.erasing.trail import Trail
from proactive_executor.fixing import project
from proactive_executor.fixing.applying import applied, apply, recover, undo
from proactive_executor.fixing.copies import sweep
from proactive_runtime.settings import Settings
from proactive_schemas import Control
from proactive_toolkit.tool_error import ToolError
from tests.fixing.scratch import committed, copy_of, git, held, lay, patch_of

pytestmark = pytest.mark.posix

SAVED = {
    "dos.py": b"a = 1\r\nb = 1\r\n",
    "bom.py": b"\xef\xbb\xbfb = 1\n",
    "no end.py": b"a = 1\nb = 1",
    "latin.py": b"# caf\xe9\nb = 1\n",
    "größe/mixed.py": "# ü\r\n\fb = 1\n".encode(),
    'say "hi".py': b"b = 1\n",
}


def test_files_as_people_save_them_survive_git_apply_our_apply_and_undo(home, tmp_path, needs):
    needs("git")
    root = lay(tmp_path / "ours", SAVED | {"gone.py": b"x\n"})
    before, copy = held(root), copy_of(home, root)
    for name in SAVED:
        copy.write(name, copy.read(str(root / name)).replace("b = 1", "b = 2"))
    copy.write("new/deep.py", "y\n")
    (copy.path / "gone.py").unlink()
    (copy.path / "dos.py").chmod(0o755)
    wanted = {name: data.replace(b"b = 1", b"b = 2") for name, data in SAVED.items()}
    wanted["new/deep.py"] = b"y\n"

    theirs = lay(tmp_path / "theirs", before)
    git(theirs, "apply", str(lay(tmp_path, {"fix.diff": patch_of(copy).diff}) / "fix.diff"))
    assert held(root) == before
    apply(home, root, patch_of(copy))
    for tree in (theirs, root):
        assert held(tree) == wanted
        assert os.access(tree / "dos.py", os.X_OK)
    undo(home)
    assert held(root) == before
    assert not (root / "new").exists()
    assert not os.access(root / "dos.py", os.X_OK)


def test_it_holds_uncommitted_work_and_no_way_into_the_original(home, tmp_path, needs):
    needs("git")
    root = committed(tmp_path / "p", {"a.py": "1\n", ".gitignore": "*.out\n.env\n"})
    lay(root, {"a.py": "2\n", "b.py": "3\n", ".env": "A=1", "node_modules/m/i.js": "", "k.pem": ""})
    (root / "inner").symlink_to(root / "a.py")
    (root / "outer").symlink_to(tmp_path)
    git(root, "remote", "add", "origin", str(root))
    before, copy = held(root / ".git"), copy_of(home, root)

    assert copy.files() == [".gitignore", "a.py", "b.py"]
    assert (copy.path / "inner").resolve() == copy.path / "a.py"
    assert not (copy.path / "outer").exists()
    for name in ("../x", str(tmp_path / "x"), "inner", "outer/x", ".git/config", ".env", "a\0", ""):
        for use in (copy.read, lambda name: copy.write(name, "x")):
            with pytest.raises(ToolError):
                use(name)
    with pytest.raises(ToolError, match="secrets"):
        copy.read("k.pem")

    assert git(copy.path, "remote") == ""
    lay(copy.path, {"run.out": "x", "a.log": "x", "app": b"\0", "__pycache__/a.pyc": "x"})
    git(copy.path, "commit", "-qam", "By an agent")
    assert held(root / ".git") == before
    assert patch_of(copy).diff == ""


def test_a_project_over_the_limit_leaves_no_copy(home, tmp_path, monkeypatch):
    monkeypatch.setattr(project, "MAX_FILES", 1)
    with pytest.raises(ToolError, match="too large"):
        copy_of(home, lay(tmp_path, {"a": "", "b": ""}))
    assert not [*(home.data / "copies").iterdir()]


def test_apply_and_undo_refuse_what_has_changed_since(home, tmp_path):
    copy = copy_of(home, root := lay(tmp_path, {"a": "1\n", "b": "1\n"}))
    copy.write("a", "2\n")
    copy.write("b", "2\n")
    lay(root, {"b": "mine\n"})
    with pytest.raises(ToolError, match="b changed since"):
        apply(home, root, patch_of(copy))
    assert held(root) == {"a": b"1\n", "b": b"mine\n"}

    record = apply(home, lay(root, {"b": "1\n"}), patch_of(copy))
    lay(root, {"b": "mine\n"})
    with pytest.raises(ToolError, match="b changed since"):
        undo(home, record.id)
    assert held(root) == {"a": b"2\n", "b": b"mine\n"}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_write_leaves_all_or_nothing(home, tmp_path):
    copy = copy_of(home, root := lay(tmp_path, {"a": "1\n", "b": "1\n"}))
    for name in ("a", "b", "c/d"):
        copy.write(name, "2\n")
    before, patch, half = held(root), patch_of(copy), 0
    for fatal in range(100):
        if not (child := os.fork()):
            left = iter(range(fatal))
            os.fsync = lambda _, left=left: next(left, None) is None and os.kill(os.getpid(), 9)
            try:
                apply(home, root, patch)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        half += held(root) != before
        recover(home)
        if applied(home):
            break
        assert held(root) == before
    assert half > 3
    assert held(root) == dict.fromkeys(("a", "b", "c/d"), b"2\n")


def test_a_sweep_spares_a_waiting_job_and_a_live_process(home, tmp_path):
    root = lay(tmp_path, {"a": "1\n"})
    waiting, stray = copy_of(home, root, key="waiting"), copy_of(home, root, key="stray")
    waiting.write("a", "2\n")
    script = (
        "import sys, pathlib; from proactive_runtime.home import Home\n"
        "from proactive_executor.fixing.copy import Copy, Failed\n"
        "root = pathlib.Path(sys.argv[1]); failed = Failed(command='x', folder=root, root=root)\n"
        "print(Copy.open(Home.find(), 'live', failed, brief=True).path, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script, root], stdin=-1, stdout=-1) as other:
        live = tmp_path / other.stdout.readline().decode().strip()
        sweep(home, ["waiting"])
        assert live.is_dir()
        assert not stray.path.exists()
        other.kill()
    sweep(home)
    assert not live.exists()
    assert copy_of(home, root, key="waiting").read("a") == "2\n"


@pytest.mark.parametrize(
    "scope",
    [{"value": "zörblat"}, {"since": datetime(2020, 1, 1, tzinfo=UTC)}, {"everything": True}],
)
async def test_copies_and_undo_records_are_exported_and_forgotten(home, tmp_path, scope):
    copy = copy_of(home, root := lay(tmp_path, {"a": "Zörblat\n"}))
    copy.write("a", "bread\n")
    apply(home, root, patch_of(copy))
    rows = [row["path"].split("/") async for row in export._files(home, "me")]
    assert {(row[0], row[-1][-4:]) for row in rows} == {
        ("copies", "json"),
        ("copies", "a"),
        ("applied", "json"),
    }

    def forget(**scope):
        trail = Trail(Control(action="forget", **scope), datetime.now(UTC))
        for erasure in erasures(home, Settings(), trail, [], []):
            erasure.apply()
        return {name.split("/")[0] for name in held(home.data)} - {"run"}

    assert forget(value="quince") == {"copies", "applied"}
    assert forget(**scope) == set()
    assert held(root) == {"a": b"bread\n"}
