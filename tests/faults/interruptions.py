"""Killing the executor at chosen moments of a fix, which random kills would seldom meet."""

import asyncio
import contextlib
import time

import psutil

from tests.faults.injections import PATIENCE, Stuck, is_alive, signal


async def interrupt_fixes(injector, long):
    """The executor dies at each stage of a fix. A short round has only the last."""
    stages = {"checking": _checking, "asking": _asking} if long else {}
    for name, stage in (stages | {"applying": _applying}).items():
        await stage(injector, injector.person.fixer)
        injector.record.faults[f"interrupt {name} a fix"] += 1


async def _checking(injector, fixer):
    executor, before = await injector.process("executor"), set(fixer.copies())
    await injector.expect(lambda: set(fixer.copies()) - before, "a scratch copy")
    await asyncio.sleep(injector.chance.uniform(0, 0.5))
    await _end(injector, executor)


async def _asking(injector, fixer):
    async with _patch_unanswered(injector, fixer):
        await _end(injector, await injector.process("executor"))


async def _applying(injector, fixer):
    """As the undo record appears, which is written before the first file."""

    def kill_at_a_new_record():
        deadline = time.monotonic() + PATIENCE
        while fixer.undo_records() <= before:
            if time.monotonic() > deadline:
                raise Stuck("waiting for a patch to be applied")
            time.sleep(0.001)
        time.sleep(delay)
        signal([executor], psutil.Process.kill)

    async with _patch_unanswered(injector, fixer):
        executor, before = await injector.process("executor"), fixer.undo_records()
    delay = injector.chance.uniform(0, 0.01)
    await asyncio.to_thread(kill_at_a_new_record)
    await _end(injector, executor)


@contextlib.asynccontextmanager
async def _patch_unanswered(injector, fixer):
    fixer.asked_to_apply.clear()
    await injector.expect(fixer.asked_to_apply.is_set, "a checked patch")
    async with fixer.may_answer:
        yield


async def _end(injector, executor):
    signal([executor], psutil.Process.kill)
    await injector.expect(lambda: not is_alive(executor), "the end of the executor")
