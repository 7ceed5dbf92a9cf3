"""Where a home keeps something of the person's.

Paths are in the data folder, which `proactive doctor` names. The stream and the keys are in `bus/`,
or on the shared server. Each JSON record has its version in `v`. One from a newer release is left
untouched.

| Where | Holds |
| --- | --- |
| The stream | [Messages](messages.md) |
| Keys `state.*` | A service's state and unsent output. Older versions are migrated when read. |
| Keys `job.*`, `claim.*` | Accepted work with its versions; that a step was begun |
| Keys `own`, `own.*` | On a shared bus, copies of your routines and classifiers |
| Other keys | What services list for each other and the inbox |
| `second-copy/<user>/` | The keys, and the latest controls, notices, answers and results |
| `memory/<user>/memory.sqlite3` | Entries, index and vectors. The version is `user_version`. |
| `memory/<user>/unfiled.v1.jsonl` | The latest entries, until they are filed together |
| `memory/<user>.running`, `.damaged` | Nothing. Either makes memory check its file at a start. |
| `imported/<user>.v1` | A digest of each imported id. Only `forget --everything` erases it. |
| `results/`, `drafts/`, `agenda.ics` | Finished work, as Markdown, RFC 5322 and iCalendar |
| `reminders/`, `renames.json` | Timers, and renames to undo |
| `copies/`, `applied/` | Scratch copies of projects, and what undoes an applied fix |
| `sites/`, `sign-ins/` | Practised sites, and the cookies and web storage of each sign-in |
| `models/` | Personal classifiers |
| `disclosures/<user>/` | The ids of what MCP clients were given, without text or query |
| `withheld/` | Marks for files that are no longer sent to a shared bus |
| `damaged/` | What a power cut left unreadable. Any `forget` erases all of it. |
| `repair.json`, `first-run.json` | The last damage; the first run, and whether 0.1.0 had run |
| `runs/` | Simulated people, and nothing of yours |
| `inbox.json`, `run/`, `logs/` | Ports, tokens and logs |
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from proactive_admin.erasing.sites import SIGN_IN, SITE
from proactive_admin.recovery.report import SET_ASIDE
from proactive_executor.api import applying, copies, sign_ins
from proactive_runtime.home import Home
from proactive_toolkit import disclosures
from proactive_toolkit.agenda.calendars import OWN_FILE

DAMAGED = "damaged fragment"
MCP_CALL = "MCP call"
COPY = "scratch copy"
APPLIED = "undo record"
RENAMES = "renames.json"


def personal_files(home: Home, user: str) -> Iterator[tuple[str, Path]]:
    """Each with what it is. The patterns also find the drafts that a crash leaves of them.

    Any other file is a setting, a token or the person's own, and is never touched.
    """
    places = {
        "result file": ["results/*"],
        "mail draft": ["drafts/*"],
        "reminder": [f"reminders/{user}/*"],
        "personal model": ["models/*.onnx", "models/.*.onnx.*"],
        SITE: ["sites/*"],
        SIGN_IN: [f"{sign_ins.FOLDER}/*"],
        "calendar file": [OWN_FILE, f".{OWN_FILE}.*"],
        "record of renames": [RENAMES, f".{RENAMES}.*"],
        MCP_CALL: [f"{disclosures.FOLDER}/{user}/*"],
        COPY: [f"{copies.FOLDER}/*"],
        APPLIED: [f"{applying.FOLDER}/*"],
        DAMAGED: [f"{SET_ASIDE}/*"],
        "log": ["logs/*", "*.log"],
    }
    for what, patterns in places.items():
        for pattern in patterns:
            yield from ((what, path) for path in sorted(home.data.glob(pattern)))


def files_in(path: Path) -> list[Path]:
    """A link is not followed: what it leads to is not ours."""
    members = [] if path.is_symlink() else sorted(path.rglob("*")) if path.is_dir() else [path]
    return [member for member in members if member.is_file() and not member.is_symlink()]


def written(path: Path) -> datetime:
    return datetime.fromtimestamp(path.lstat().st_mtime, UTC)
