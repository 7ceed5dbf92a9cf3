"""Small projects, and their copies."""

import subprocess

from proactive_executor.fixing.checking import baseline, check
from proactive_executor.fixing.copy import Copy
from proactive_executor.fixing.failed import Failed
from proactive_executor.fixing.patches import Patch


def lay(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def git(root, *args):
    who = ("-c", "user.name=Ada", "-c", "user.email=ada@example.org")
    done = subprocess.run(["git", *who, *args], cwd=root, check=True, capture_output=True)
    return done.stdout.decode()


def committed(root, files):
    git(lay(root, files), "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-qm", "Begin")
    return root


def held(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def copy_of(home, root, command="true", folder="", key="job", **options):
    return Copy.open(home, key, Failed(command=command, folder=root / folder, root=root), **options)


def patch_of(copy):
    return Patch.of(copy.changes())


async def checked(copy, files, tests=None):
    before = await baseline(copy, tests)
    for name, text in files.items():
        copy.write(name, text)
    return await check(copy, before)
