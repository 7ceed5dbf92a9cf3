"""What to erase of the files under the home. `places` lists them."""

import contextlib
import email
import email.policy
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from proactive_admin.erasing.history import Entry, text_of
from proactive_admin.erasing.offers import step_keys
from proactive_admin.erasing.places import (
    APPLIED,
    COPY,
    DAMAGED,
    MCP_CALL,
    RENAMES,
    files_in,
    personal_files,
    written,
)
from proactive_admin.erasing.sites import SIGN_IN, SITE, covers_sign_in, practised_when
from proactive_admin.erasing.trail import LATEST, Trail
from proactive_admin.importing.ledger import ledger_file
from proactive_executor.api import applying, copies, sign_ins
from proactive_runtime.files import patiently, remove_file, remove_folder
from proactive_runtime.home import Home, write_private
from proactive_runtime.settings import Settings
from proactive_schemas import Result
from proactive_toolkit import disclosures
from proactive_toolkit.agenda.calendars import OWN_FILE

BUS_LOG = "bus.log"
"""The server's own log, which quotes no message. The private bus has one too."""
TELLING = 12
"""A shorter text could be in two results by chance."""
MAX_READ_BYTES = 32 * 2**20

_EVENT = re.compile(r"(?ms)^BEGIN:VEVENT\r?$.*?^END:VEVENT\r?\n")


@dataclass(frozen=True)
class Erasure:
    what: str
    path: Path
    rest: bytes | None = None
    """What the file keeps, if it stays."""
    name: str = ""
    """What the person would know it by."""
    keeps_time: bool = False
    """For a file whose time is that of what it records, by which it is forgotten and expires."""

    def apply(self) -> None:
        if self.rest == b"":  # a log that is open must stay the same file
            patiently(lambda: self.path.write_bytes(b""))
        elif self.rest:
            time = self.path.stat().st_mtime if self.keeps_time and self.path.exists() else None
            write_private(self.path, self.rest)
            if time:
                os.utime(self.path, (time, time))
        elif self.what == COPY:
            copies.remove(self.path)
        elif self.what == APPLIED:  # it may be all that can mend a half-applied patch
            applying.recover(Home.at(self.path.parent.parent))
            remove_file(self.path)
        elif self.path.is_dir() and not self.path.is_symlink():
            remove_folder(self.path)
        else:
            remove_file(self.path)


def erasures(
    home: Home, settings: Settings, trail: Trail, entries: Sequence[Entry], jobs: Iterable[str]
) -> list[Erasure]:
    """`entries` are the messages that go, and `jobs` the texts of the jobs that go."""
    names = step_keys(trail.offers)
    for entry in entries:
        if isinstance(entry.message, Result) and entry.message.path:
            names.add(Path(entry.message.path).stem)
    told = "\n".join([*jobs, *(e.text for e in entries if e.kind in ("confirm", "result"))])
    found, now = [], datetime.now(UTC)
    for what, path in personal_files(home, settings.user):
        with contextlib.suppress(FileNotFoundError):  # a reminder has just rung
            if path.name.removeprefix("private-").startswith(BUS_LOG):
                continue
            if not settings.live:  # a demo shares the home with the real person's files
                goes = path.stem in names or (what == "result file" and path.name in told)
            elif what == DAMAGED:  # it may hold half a word, or a copy with no time
                goes = True
            elif trail.order.everything and not trail.until < written(path) <= now:
                goes = True  # a time that is yet to come was a wrong clock's
            elif path.name in (OWN_FILE, RENAMES):
                found += _part_of(what, path, trail, names, told)
                continue
            elif what == SIGN_IN:
                goes = covers_sign_in(trail, path, written(path))
            elif what == SITE:
                times = [written(each) for each in (path, *files_in(path))]
                goes = trail.shown_by(practised_when(trail, times), _text(path))
            elif what == "personal model":  # nobody can tell what is in it
                goes = trail.began < LATEST and written(path) >= trail.since
            else:
                text = _text(path)
                goes = what == COPY and _is_of(path, {*names, *trail.offers})
                shows = trail.shown_by if what == "log" else trail.quoted_by
                goes |= path.stem in names or shows(written(path), text)
                if what == "result file" and written(path) >= trail.began:  # a note of a step's
                    body = text.partition("\n\n")[2].strip()
                    goes |= path.name in told or (len(body) > TELLING and body in told)
                # `proactive up` prints offers and results, and its output may be a log.
                goes |= what == "log" and written(path) >= trail.began
            if goes and what != "log":
                found.append(Erasure(what, path, name=_name(what, path)))
            elif goes and files_in(path) == [path] and path.stat().st_size:
                found.append(Erasure(what, path, b""))
    ledger = ledger_file(home, settings.user)
    if settings.live and trail.order.everything and ledger.exists():
        found.append(Erasure("record of imports", ledger))
    return found


def _is_of(copy: Path, keys: set[str]) -> bool:
    record = copies.record_in(copy)
    return record is not None and record.key in keys


def _part_of(what: str, path: Path, trail: Trail, names: set[str], told: str) -> list[Erasure]:
    text, titles = path.read_bytes().decode(errors="surrogateescape"), []

    def kept(event: re.Match[str]) -> str:
        block = re.sub(r"\r?\n[ \t]", "", event[0])
        fields = dict(line.partition(":")[::2] for line in block.splitlines())
        made = None
        with contextlib.suppress(ValueError):
            made = datetime.fromisoformat(fields.get("DTSTAMP", "")).astimezone(UTC)
        words = (fields.get(name) for name in ("SUMMARY", "LOCATION", "DESCRIPTION"))
        if fields.get("UID") not in names and not trail.quoted_by(made, *words):
            return event[0]
        titles.append(re.sub(r"\\([,;\\])", r"\1", fields.get("SUMMARY", "")))
        return ""

    if path.name == OWN_FILE:
        rest = _EVENT.sub(kept, text).encode(errors="surrogateescape")
        return [Erasure("calendar entry", path, rest, title) for title in titles]
    try:
        record = json.loads(text)
        former = record["former_names"]
        record["former_names"] = {
            now: old
            for now, old in former.items()
            if not trail.shown_by(None, now, old) and old not in told
        }
    except (ValueError, TypeError, KeyError, AttributeError):
        return [Erasure(what, path)] if trail.shown_by(written(path), text) else []
    changed = record["former_names"] != former
    return [Erasure(what, path, json.dumps(record).encode())] if changed else []


def _name(what: str, path: Path) -> str:
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError):
        if what == "reminder":
            return str(json.loads(path.read_bytes())["text"])
        if what == MCP_CALL and (call := disclosures.read_disclosure(path)):
            return call.label
        if what == COPY and (copy := copies.record_in(path)):
            return str(copy.failed.root)
        if what == SIGN_IN and (sign_in := sign_ins.readable(path)):
            return sign_in.url
        if what == APPLIED:
            return str(json.loads(path.read_bytes())["root"])
        if what == "mail draft":
            with path.open("rb") as file:
                mail = email.message_from_binary_file(file, policy=email.policy.default)
            return str(mail.get("Subject", path.name))
    return path.name


def _text(path: Path) -> str:
    texts = [path.name]
    for file in files_in(path):
        texts += [str(file.relative_to(path))] if file != path else []
        content = patiently(partial(_opening, file))
        texts += _mail_texts(content) if file.suffix == ".eml" else [text_of(content)]
    return "\n".join(texts)


def _opening(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_READ_BYTES)


def _mail_texts(content: bytes) -> Iterator[str]:
    """A mail's encodings hide its words."""
    for part in email.message_from_bytes(content, policy=email.policy.default).walk():
        yield from (str(part.get(name, "")) for name in ("To", "Cc", "Subject"))
        if isinstance(body := part.get_payload(decode=True), bytes):
            yield body.decode(errors="replace")
