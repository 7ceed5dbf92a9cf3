import asyncio
import shlex
import socket
import sys
import venv

import pytest
from filelock import FileLock

from proactive_executor.fixing import confining
from tests.fixing.scratch import checked, committed, copy_of, git, held, lay, patch_of

pytestmark = pytest.mark.posix


@pytest.fixture(params=["confined", "unconfined"])
def either(request, needs, monkeypatch):
    if request.param == "confined":
        needs("bwrap")
    else:
        monkeypatch.setattr(confining, "confinement", lambda: confining.unconfined("a test", ""))
    return request.param


async def test_a_command_reaches_nothing_but_its_copy(home, tmp_path, needs, monkeypatch):
    needs("bwrap", "git")
    root = committed(tmp_path / "p", {"sub/a": "1\n", ".gitignore": ".env\nnode_modules\n"})
    lay(root, {".env": "A=1\n", "sub/node_modules/m": "dependency\n"})
    person = lay(tmp_path / "person", {".ssh/id": "key", "notes": "plain"})
    lay(home.data, {"token": "ours"})
    monkeypatch.setenv("HOME", str(person))
    monkeypatch.setenv("PYTHONPATH", str(person))  # in sight, as a home outside /tmp is
    monkeypatch.setenv("SOME_API_KEY", "sesame")
    monkeypatch.chdir(person)
    before, copy = held(tmp_path), copy_of(home, root, folder="sub")

    commit = "echo 2 > a; git -c user.name=A -c user.email=a@b commit -qam Two; git show HEAD:./a"
    ran = await copy.run(f"pwd; cat ../.env node_modules/m; {commit}")
    assert ran.output.split() == [str(root / "sub"), "A=1", "dependency", "2"]
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind(address := str(person / "s"))
        local.listen()
        connect = f"import socket; socket.socket(socket.AF_UNIX).connect({address!r})"
        refused = [
            "echo x > node_modules/m",
            "echo x > ~/notes",
            "cat ~/.ssh/id",
            f"cat {home.data}/token",
            "env | grep -e sesame -e PROACTIVE_",
            f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}",
            shlex.join([sys.executable, "-c", connect]),
        ]
        assert (await copy.run(f"cat ~/notes && {sys.executable} -c pass")).status == 0
        for command in refused:
            assert (await copy.run(command)).status == 1, command
    assert held(tmp_path) == before
    assert patch_of(copy).diff == ""


@pytest.mark.slow
async def test_git_works_in_a_linked_work_tree_with_a_submodule(home, tmp_path, needs, either):
    needs("git")
    main, library = (committed(tmp_path / name, {"a": "1\n"}) for name in ("main", "library"))
    git(main, "worktree", "add", "-q", "-b", "side", str(root := tmp_path / "side"))
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library), "lib")
    before, copy = held(tmp_path), copy_of(home, root)
    copy.write("lib/a", "2\n")
    ran = await copy.run("pwd; git branch --show-current; git branch x; cd lib; git diff | tail -2")
    assert ran.output.split() == [str(root), "side", "-1", "+2"]
    assert held(tmp_path) == before


async def test_time_and_output_are_limited_and_nothing_lives_on(home, tmp_path, needs, either):
    needs("flock")
    copy = copy_of(home, lay(tmp_path, {"a": ""}))
    assert (await copy.run("sleep 600", 0.05)).timed_out
    assert len((await copy.run("yes")).output) < confining.MAX_OUTPUT_BYTES + 10
    ran = await copy.run("exec 9> lock; flock 9; sleep 600 & exit 3")
    assert (ran.status, ran.timed_out) == (3, False)
    await asyncio.to_thread(FileLock(copy.stage("run").tree / "lock").acquire, 60)


def installed(root, line):
    """A project that its own environment holds as an editable install."""
    lay(
        root,
        {"src/shop.py": "PRICE = 1\n", "test_shop.py": "import shop\nassert shop.PRICE == 2\n"},
    )
    venv.create(root / ".venv", symlinks=True)
    lay(next(root.glob(".venv/lib/*/site-packages")), {"shop.pth": line})
    return root


async def test_an_editable_install_loads_the_copy(home, tmp_path, either):
    root = installed(tmp_path, f"{tmp_path / 'src'}\n")
    copy = copy_of(home, root, "python test_shop.py")
    check = await checked(copy, {"src/shop.py": "PRICE = 2\n"})
    assert check.checked, check.reason
    assert ("does load the copy" in check.reason) == (either == "unconfined")
    assert (root / "src/shop.py").read_bytes() == b"PRICE = 1\n"


async def test_one_that_cannot_be_redirected_is_checked_only_if_confined(home, tmp_path, either):
    root = installed(tmp_path, f"import sys; sys.path.insert(0, {str(tmp_path / 'src')!r})\n")
    copy = copy_of(home, root, "python test_shop.py")
    check = await checked(copy, {"src/shop.py": "PRICE = 2\n"})
    assert check.checked == (either == "confined")
    assert check.checked or "editable install" in check.reason


@pytest.mark.slow
async def test_what_an_earlier_build_left_does_not_hide_a_fix(home, tmp_path, needs, either):
    needs("make", "gcc")
    files = {
        "Makefile": "run: app\n\t./app\napp: app.c\n\tgcc -o app app.c\n",
        "app.c": '#include "n.h"\nint main(void) { return N; }\n',
        "n.h": "#define N 1\n",
    }
    root = lay(tmp_path, files)
    await (await asyncio.create_subprocess_exec("make", "-s", "app", cwd=root)).wait()
    check = await checked(copy_of(home, root, "make"), {"n.h": "#define N 0\n"})
    assert check.checked, check.reason
    assert check.edits.files == ["n.h"]
