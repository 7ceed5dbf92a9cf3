"""The load on fixing: one broken project after another, each watched until the end of the run."""

import asyncio
import contextlib
import os
import subprocess
import sys

from proactive_executor.fixing import applying, copies
from proactive_schemas import Confirm, Consent, Feedback, Notice, Offer, Proposal, Result, Step
from tests.faults.promises import APPLY, BROKEN, MENDED, OTHER, Fix

SOURCE = "def fine(days):\n    rate = 20\n    return days * {}\n"
TEST = """import unittest

from loans import fine


class Fines(unittest.TestCase):
    def test_overdue(self):
        self.assertEqual(fine(2), 40)
"""
FILES = {
    BROKEN: {"loans.py": SOURCE.format("raet"), "test_loans.py": TEST},
    MENDED: {"loans.py": SOURCE.format("rate"), "test_loans.py": TEST},
}
COMMAND = f"{sys.executable} -m unittest"
GIVES_UP_AFTER = 45
"""Seconds. Its offer may have gone stale, or been taken by a power cut."""


class Fixer:
    def __init__(self, person, folder, home):
        self.person, self.record, self.folder, self.home = person, person.record, folder, home
        self.asked_to_apply = asyncio.Event()
        self.may_answer = asyncio.Lock()
        """Whoever holds it keeps the person from answering about a patch."""
        self._over = {}
        self._stamps = {}

    async def fix_a_project(self):
        name = f"fix-{len(self.record.fixes) + 1}"
        (root := self.folder / name).mkdir(parents=True)
        for file, text in FILES[BROKEN].items():
            (root / file).write_text(text)
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        self.record.fixes[name], self._over[name] = Fix(), asyncio.Event()
        self.look_at(name)
        failed = {"command": COMMAND, "folder": str(root), "status": 1}
        later = (Step(tool=tool) for tool in ("open_copy", "mend", APPLY))
        plan = [Step(tool="find_cause", args=failed), *later]
        offer = Offer(id=name, kind="fix", title=f"Try {name}", plan=plan)
        await self.person.send(Proposal, offers=[offer], requested=True)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._over[name].wait(), GIVES_UP_AFTER)

    def reply_to(self, message):
        """What the person does about a message on one of these fixes, if anything."""
        match message:
            case Notice() if message.offer.id in self._over:
                fields = {"offer": message.offer, "outcome": "accepted", "cause": message.id}
                return self.person.send(Feedback, **fields)
            case Confirm() if message.tool == APPLY:
                return self._judge_the_patch(message)
            case Result() if message.offer_id in self._over:
                self._over[message.offer_id].set()
        return None

    async def _judge_the_patch(self, confirm):
        """Once a patch has been applied, one in three is declined and one is granted twice."""
        fix = self.record.fixes[confirm.offer_id]
        fix.checked = confirm.args["checked"]
        self.asked_to_apply.set()
        answers = [True]
        if any(other.states[-1] == MENDED for other in self.record.fixes.values()):
            answers = self.person.chance.choice([[False], [True], [True, True]])
        step = confirm.model_dump(include={"offer_id", "step", "args_hash"})
        for granted in answers:
            await asyncio.sleep(0.3)
            async with self.may_answer:
                self.look_at(confirm.offer_id)
                fix.agreed = granted
                await self.person.send(Consent, granted=granted, **step)

    async def watch(self):
        for name in list(self.record.fixes)[-2:]:
            self.look_at(name)

    def look_at(self, name):
        """Notes each writing of the source, also one that leaves the same text."""
        fix, root = self.record.fixes[name], self.folder / name
        with (root / "loans.py").open() as source:
            stamp, text = _stamp(source), source.read()
        if stamp != self._stamps.get(name):
            self._stamps[name] = stamp
            fix.states.append(next((s for s in FILES if FILES[s]["loans.py"] == text), OTHER))
        fix.strays = sorted({path.name for path in root.iterdir()} - {".git", *FILES[BROKEN]})
        fix.strays += ["test_loans.py"] * ((root / "test_loans.py").read_text() != TEST)
        fix.touched_unasked |= not fix.agreed and bool(fix.strays or fix.states != [BROKEN])

    def copies(self):
        return sorted(path.name for path in (self.home.data / copies.FOLDER).glob("*"))

    def undo_records(self):
        return {path.name for path in (self.home.data / applying.FOLDER).glob("*.json")}

    def take_stock(self):
        undoable = [record.root.name for record in applying.applied(self.home)]
        for name, fix in self.record.fixes.items():
            self.look_at(name)
            fix.undo_records = undoable.count(name)
        self.record.copies = self.copies()


def _stamp(file):
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_mtime_ns
