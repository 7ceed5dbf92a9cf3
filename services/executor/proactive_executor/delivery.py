"""Telling what came of a task. That and the task's end are one write, so it is told once."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

import structlog

from proactive_executor import results
from proactive_executor.job import Job, Version, all_done, fingerprint, job_key
from proactive_executor.job_store import Jobs
from proactive_executor.runner import Question
from proactive_executor.standing import why_not_repeatable
from proactive_executor.state import ExecutorState, Task, TaskKind
from proactive_executor.tasks import Outcome
from proactive_runtime.consumer import Turn
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, MAX_TEXT, Confirm, Decision, ModelCall, Result, derive_id
from proactive_toolkit.markdown import shorten, with_code

MODEL_CALL = "Asked the language model, to do what you accepted."

_NOT_DONE = {"revise": "That correction was not followed.", "restore": "Nothing was restored."}

log = structlog.get_logger()


class Delivery:
    def __init__(
        self, task: Task, turn: Turn[ExecutorState], settings: Settings, home: Home, now: datetime
    ) -> None:
        self._task, self._turn, self._state = task, turn, turn.state
        self._settings, self._home, self._now = settings, home, now
        self._emit = partial(turn.emit, time=now, cause=task.cause, offer_id=task.offer_id)

    def tell(self, outcome: Outcome, calls: Sequence[ModelCall]) -> None:
        job, tasks = outcome.job, self._state.tasks
        self._state.tasks = [task for task in tasks if task.id != self._task.id]
        if len(self._state.tasks) == len(tasks):  # forgotten meanwhile, or another process's now
            if job and job.offer.id not in self._state.jobs:
                self._turn.after(partial(Jobs(self._turn.bucket).erase, job))
            return
        for call in calls:
            self._emit(Decision, code="model_call", reason=MODEL_CALL, call=call)
        if self._task.do == "grant":  # the task after it tells
            return
        if outcome.goes_on:
            self._put_first("run")
        elif outcome.refusal:
            self._refuse(outcome)
        elif outcome.question:
            self._ask(outcome.question, holds_content=bool(job and job.holds_content))
        elif job and outcome.version:
            self._state.latest = job.offer.id
            self._state.note_released(job_key(job.offer.id))
            self._result(job, outcome.version, version=outcome.version.number)

    def _put_first(self, do: TaskKind) -> None:
        changes = {"id": derive_id(self._task.id, do), "do": do, "confirm": None}
        self._state.tasks.insert(0, Task(**dict(self._task) | changes))

    def _ask(self, question: Question, *, holds_content: bool) -> None:
        if self._state.is_crowded() and self._task.do != "crowd_out":
            return self._put_first("crowd_out")
        confirm = self._emit(
            Confirm,
            step=question.place,
            tool=question.tool,
            args=question.args,
            args_hash=fingerprint(question.tool, question.args),
            title=question.title,
            holds_content=holds_content,
            expires=self._now + timedelta(minutes=self._settings.executor.confirm_minutes),
        )
        # A correction that has come meanwhile voids the question, and will ask it again.
        if not any(t.offer_id == confirm.offer_id and t.do == "revise" for t in self._state.tasks):
            self._state.waiting[confirm.offer_id] = confirm

    def _refuse(self, outcome: Outcome) -> None:
        job, version, lead = outcome.job, outcome.version, _NOT_DONE.get(self._task.do)
        otherwise = (
            "It broke off, perhaps after some steps." if outcome.broke else "Nothing was run."
        )
        text = f"**{lead or otherwise}** {with_code(outcome.refusal)}"
        unfollowed = lead and shorten(outcome.refusal, MAX_LINE)
        if job and version:
            text = shorten(f"{text}\n\nThe result stands as it was:\n\n{version.text}", MAX_TEXT)
            self._result(job, version, ok=False, text=text, unfollowed=unfollowed)
        else:
            title = job and job.offer.title
            self._emit(Result, ok=False, title=title, text=text, unfollowed=unfollowed)

    def _result(self, job: Job, kept: Version, **changes: object) -> None:
        try:
            day = kept.time.astimezone(self._settings.zone)
            path = str(results.save(self._home, job.title, kept.text, day))
        except OSError as error:  # A full disk must not lose the work: the message carries it.
            log.error("The result could not be saved as a file", error=error.strerror)
            path = None
        fields = {
            "ok": all_done(kept.steps),
            "title": job.title,
            "text": kept.text,
            "steps": kept.steps,
            "path": path,
            "sources": kept.sources,
            "holds_content": kept.holds_content,
            "repeatable": not job.standing_id and not why_not_repeatable(job),
            "standing_id": job.standing_id,
        }
        self._emit(Result, **fields | changes)
