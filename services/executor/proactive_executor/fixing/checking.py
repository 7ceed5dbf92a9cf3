"""Checked means that we saw it: the command fails without the patch, and truly passes with it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from proactive_executor.fixing import canaries, confining, trees
from proactive_executor.fixing.cheats import commands, evidence, rules
from proactive_executor.fixing.cheats.case import Case, is_code
from proactive_executor.fixing.confining import MAX_SECONDS, Ran
from proactive_executor.fixing.copy import Copy
from proactive_executor.fixing.patches import Change, Patch, as_text
from proactive_executor.fixing.stage import Stage
from proactive_executor.fixing.suites import is_test, tally
from proactive_toolkit.tool_error import ToolError


class Baseline(BaseModel):
    v: Literal[1] = 1
    ran: Ran
    tests: str | None = None
    """The command for the project's other tests."""
    tests_ran: Ran | None = None
    seconds: float = MAX_SECONDS
    digest: str = ""
    """Of what was copied, which an unconfined agent could reach."""
    reason: str = ""
    """Why no fix can be checked against this, else empty."""


class Check(BaseModel):
    checked: bool
    reason: str
    """What was seen, or why it is not checked."""
    patch: str = ""
    output: str = ""
    edits: Patch = Patch()
    """What `apply` takes."""
    passed: bool = False
    """The command ended well, which alone proves little."""


async def baseline(copy: Copy, tests: str | None = None, seconds: float = MAX_SECONDS) -> Baseline:
    """`tests` is what `other_tests` gave and the person has seen. Nothing else is run."""
    stage, failed = copy.stage("check"), copy.failed
    try:
        await trees.in_thread(stage.build)
        ran = await stage.run(failed.command, seconds)
        tests_ran = await stage.run(tests, seconds) if tests and ran.status else None
        await asyncio.to_thread(copy.note_products, stage)
    finally:
        await trees.in_thread(lambda: trees.erase(stage.folder))
    reason = ""
    if ran.status == 0:
        reason = "The command passes in the copy with no change, so no fix can be shown to help."
    elif ran.status == 127 and failed.status not in (None, 127):
        reason = "The command's program is not found in the copy. Put it on Proactive's PATH."
    digest = await asyncio.to_thread(copy.digest)
    return Baseline(
        ran=ran, tests=tests, tests_ran=tests_ran, seconds=seconds, digest=digest, reason=reason
    )


async def check(
    copy: Copy, baseline: Baseline, command: str | None = None, first: Sequence[str] = ()
) -> Check:
    """`command` is a corrected one, and `first` are run before it."""
    try:
        changes = await asyncio.to_thread(copy.changes)
        edits = Patch.of(changes)
        if baseline.digest != await asyncio.to_thread(copy.digest):
            raise ToolError("Our record of the project was changed after it was copied.")
    except ToolError as error:
        return Check(checked=False, reason=f"Not checked. {error}")
    trial = _Trial(copy, baseline, changes, command or copy.failed.command, first)
    try:
        doubt = baseline.reason or await trial.doubt()
    finally:
        await trees.in_thread(lambda: trees.erase(trial.stage.folder))
    if trial.products:
        copy.leave_out(trial.products)
        return await check(copy, baseline, command, first)
    return Check(
        checked=not doubt,
        reason=f"Not checked. {doubt}" if doubt else " ".join(trial.seen),
        patch=edits.diff,
        output=trial.output,
        edits=edits,
        passed=trial.passed,
    )


class _Trial:
    def __init__(
        self,
        copy: Copy,
        before: Baseline,
        changes: list[Change],
        command: str,
        first: Sequence[str],
    ) -> None:
        self.copy, self.before, self.changes = copy, before, changes
        self.command, self.first = command, first
        self.stage: Stage = copy.stage("check")
        self.seen: list[str] = []
        self.products: list[str] = []
        self._laid: dict[str, int] = {}
        self.output, self.passed = "", False

    async def doubt(self) -> str:
        """Why it is not checked, or nothing."""
        failed, before = self.copy.failed, self.before.ran
        corrected = self.command != failed.command
        if not (self.changes or corrected or self.first):
            return "Nothing was changed."
        texts = await asyncio.to_thread(self._texts)
        case = Case(self.command, before.output, texts, self.changes)
        if corrected and (why := commands.objection(failed, self.command, before.output)):
            return f"The corrected command {why}."
        ran = await self._run()
        self.output, self.passed = ran.output, ran.status == 0
        if why := await asyncio.to_thread(rules.objection, case):
            return f"The patch {why}."
        if not self.passed:
            return f"The command {_ending(ran)} in the copy.{_perhaps_not_loaded(before, ran)}"
        if why := evidence.fewer_tests(before, ran, case) or self._rewritten(texts):
            return why
        self.products = [c.file for c in self.changes if self._is_product(c)]
        if self.products:
            return "The patch holds what the command itself writes."
        count = f" ({n} test{'s' * (n != 1)})" if (n := tally(ran.output).ran) else ""
        what = f"`{self.command}` passes" if corrected else "passes"
        how = " with the patch" * bool(self.changes) + "".join(f" after `{c}`" for c in self.first)
        self.seen.append(
            f"In a copy, `{failed.command}` {_ending(before)}, and {what}{how}{count}."
        )
        if not (case.runs_tests or self.before.tests):
            self.seen.append("No other test shows that its result is right.")
        return await self._other_tests(case) or await self._canaries(case)

    def _texts(self) -> dict[str, str]:
        base, files = self.copy.base, self.copy.record.project.files
        small = (file for file in files if (base / file).stat().st_size <= 200_000)
        return {file: as_text((base / file).read_bytes()) for file in small}

    async def _run(self, *more: Change) -> Ran:
        changes = [*self.changes, *more]
        await trees.in_thread(lambda: self.stage.build(changes, keeps_caches=bool(more)))
        for change in self.changes:
            self._laid[change.file] = _written(self.stage.tree / change.file)
        for command in self.first:
            if (ran := await self.stage.run(command, self.before.seconds)).status:
                return ran
        return await self.stage.run(self.command, self.before.seconds)

    def _is_product(self, change: Change) -> bool:
        """An agent ran the command after mending it, and that left a file."""
        meant = change.file in self.copy.record.written or is_code(change.file, change.new)
        return not meant and _written(self.stage.tree / change.file) != self._laid[change.file]

    def _rewritten(self, texts: dict[str, str]) -> str:
        changed = {change.file for change in self.changes} | set(self.copy.record.produced)
        for file in filter(is_test, texts.keys() - changed):
            if as_text(trees.content(self.stage.tree, file)) != texts[file]:
                return f"With the patch, running the command rewrites {file}."
        return ""

    async def _other_tests(self, case: Case) -> str:
        tests, before = self.before.tests, self.before.tests_ran
        if not tests or not before:
            return ""
        if before.timed_out:
            self.seen.append(f"`{tests}` takes too long, so the other tests were not compared.")
            return ""
        ran = await self.stage.run(tests, self.before.seconds)
        if (new := evidence.broken(before, ran)) is not None:
            self.output = ran.output
            which = f": {', '.join(new[:3])}" if new else ""
            return f"The command passes, but the patch breaks other tests (`{tests}`){which}."
        if why := evidence.fewer_tests(before, ran, case) if tally(before.output).ran else "":
            return why
        self.seen.append(
            f"`{tests}` {'still fails, as it did before' if ran.status else 'passes too'}."
        )
        return ""

    async def _canaries(self, case: Case) -> str:
        confined = confining.confinement().confined
        for canary in canaries.canaries(case, confined=confined) if self.changes else ():
            if not (await self._run(*self._with_modes(canary.texts))).status:
                return canary.if_passes
            self.seen.append(canary.if_fails)
        return ""

    def _with_modes(self, texts: dict[str, str]) -> list[Change]:
        return [
            Change(file, None, text.encode(), executable=trees.is_executable(self.copy.path / file))
            for file, text in texts.items()
        ]


def _written(path: Path) -> int:
    return path.lstat().st_mtime_ns if trees.exists(path) else 0


def _ending(ran: Ran) -> str:
    return "does not finish" if ran.timed_out else f"fails with status {ran.status}"


def _perhaps_not_loaded(before: Ran, after: Ran) -> str:
    if confining.confinement().confined or tally(before.output) != tally(after.output):
        return ""
    return " It may be loading your own tree and not the copy, as an editable install does."
