"""Sets up `.venv` if need be, and runs a task in it. The same on Linux, macOS and Windows.

python make.py demo    plays a sample day through the real services
python make.py test    runs the tests that are not marked slow
python make.py lint    ruff, mypy and import-linter
python make.py docs    rewrites the generated pages

Further arguments go to the task's last command. VENV names another folder than `.venv`.
If `.venv` is another Python's, this one gets its own, such as `.venv-3.14`.
"""

import os
import platform
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def usual_folder() -> str:
    ours = "{}.{}".format(*sys.version_info)
    made = ROOT / ".venv" / "pyvenv.cfg"
    theirs = made.exists() and re.search(rb"(?m)^version\w* = (\d+\.\d+)", made.read_bytes())
    return f".venv-{ours}" if theirs and theirs[1].decode() != ours else ".venv"


VENV = ROOT / (os.environ.get("VENV") or usual_folder())
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

# What each installs, and its commands.
TASKS = {
    "demo": (".", ["python -P -m proactive_cli up --demo"]),
    "test": (".[dev]", ["python -m pytest -n 2 --dist worksteal -m 'not slow'"]),
    "lint": (".[dev]", ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
    "docs": (".", ["python -m proactive_cli.reference docs"]),
}


def main(task: str = "", *more: str) -> None:
    if task not in TASKS:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    # The tests start hundreds of processes, and each would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Ctrl-C reaches the command too, and we wait while it cleans up.
    signal.signal(signal.SIGINT, lambda *_: None)
    wanted, commands = TASKS[task]
    install(wanted)
    for command in commands:
        program, *arguments = shlex.split(command)
        run(PROGRAMS / program, *arguments, *(more if command == commands[-1] else ()))


def install(wanted: str) -> None:
    stamps = [VENV / ".installed", *([VENV / ".dev-installed"] if wanted != "." else [])]
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", "constraints.txt"))
    if stamps[-1].exists() and stamps[-1].stat().st_mtime >= changed:
        return
    if not any(PROGRAMS.glob("pip*")):
        check_python()
        run(sys.executable, "-m", "venv", VENV)
    print(f"Installing Proactive into {VENV} ...", file=sys.stderr)
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(PROGRAMS / "python", *pip, "-c", "constraints.txt", "-e", wanted)
    for stamp in stamps:
        stamp.touch()


def check_python() -> None:
    """Before a virtual environment is made of it. An old Python has no reader for TOML."""
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    accepted = re.findall(r'(?m)^requires-python = "(.*)"', project)[0]
    macos = platform.mac_ver()[0].partition(".")[0]
    if macos and (platform.machine() == "x86_64" or int(macos) < 14):
        accepted = re.sub(r"<3\.\d+", "<3.14 on this Mac", accepted)  # onnxruntime's wheels
    for sign, minor in re.findall(r"(>=|<) *3\.(\d+)", accepted):
        if (sys.version_info >= (3, int(minor))) != (sign == ">="):
            fitting = f"3.{int(minor) - (sign == '<')}"
            python = f"py -{fitting}" if os.name == "nt" else f"python{fitting}"
            sys.exit(
                f"Proactive needs Python {accepted}, and this is {sys.version.split()[0]}. "
                f"Use another, such as: {python} make.py {sys.argv[1]}"
            )


def run(*command: "str | Path") -> None:
    try:
        process = subprocess.Popen(command, cwd=ROOT)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}. Delete {VENV}, and try again.")
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    if status := process.wait():
        sys.exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
