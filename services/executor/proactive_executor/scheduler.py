"""The standing jobs' part in a turn: making, stopping, listing, and seeing which are due.

| Code | Meaning |
| --- | --- |
| `standing_made`, `standing_refused`, `standing_stopped` | The answer on a standing job |
| `standing_excluded` | A standing job was not run, since it names something excluded |
"""

from datetime import datetime
from functools import partial

from proactive_executor import standing
from proactive_executor.job import Job
from proactive_executor.job_store import Jobs
from proactive_executor.state import ExecutorState, Standing
from proactive_executor.toolbox import Toolbox
from proactive_runtime.consumer import Turn
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import MAX_LINE, STANDING_KEY, Control, Decision, Offer, Result
from proactive_toolkit.exclusion import Excluded
from proactive_toolkit.markdown import shorten, with_code
from proactive_toolkit.model.withholding import steering_at
from proactive_toolkit.steering import Steering


class Scheduler:
    def __init__(
        self, turn: Turn[ExecutorState], toolbox: Toolbox, settings: Settings, now: datetime
    ) -> None:
        self._turn, self._state = turn, turn.state
        self._toolbox, self._settings, self._time = toolbox, settings, now
        self._emit = partial(turn.emit, time=now)

    @property
    def _now(self) -> datetime:
        return self._time.astimezone(self._settings.zone)

    async def obey(self, control: Control) -> None:
        try:
            match control:
                case Control(action="pause" | "resume"):
                    self._state.pause = None  # the stream is asked when a job is next due
                case Control(action="repeat", value=str(words)):
                    made = await self._make(await self._job(control.offer_id), words)
                    self._decide("standing_made", standing.announced(made, self._now))
                case Control(action="stop_repeating", standing_id=str(standing_id)):
                    stopped = await self._stop(standing_id)
                    self._decide("standing_stopped", f"“{stopped.title}” will not be done again.")
        except ProactiveError as error:
            self._decide("standing_refused", str(error))

    async def accept(self, offer: Offer, words: str) -> None:
        self._state.note_accepted(offer)
        said = {"offer_id": offer.id, "title": offer.title}
        try:
            job = await self._job(offer.repeats) if offer.repeats else Job(offer=offer)
            made = await self._make(job, words)
        except ProactiveError as error:
            text = f"**It will not be repeated.** {with_code(str(error))}"
            self._emit(Result, ok=False, text=text, **said)
        else:
            text = with_code(standing.announced(made, self._now))
            self._emit(Result, ok=True, text=text, standing_id=made.id, **said)

    async def due(self) -> list[Job]:
        """A pause puts a run off until it ends, and an exclusion or a run under way drops it."""
        time = self._state.next_run()
        if time is None or time > self._time:
            return []
        steering = await self._steering()
        if steering.is_paused(self._time):
            self._state.pause = steering.pause
            return []
        excluded, jobs = Excluded([*self._settings.privacy.exclude, *steering.excluded]), []
        for each, job in standing.take_due(self._state, self._now):
            if excluded.found_in(*each.texts()):
                reason = f"The standing job {each.id} was not run: it names something excluded."
                self._decide("standing_excluded", reason)
            elif all(task.offer_id != each.last_offer_id for task in self._state.tasks):
                each.last_run, each.last_offer_id = self._time, job.offer.id
                jobs.append(job)
        await self._list()
        return jobs

    async def _job(self, offer_id: str | None) -> Job:
        jobs, offer_id = Jobs(self._turn.bucket), offer_id or self._state.latest
        if offer_id is None or (job := await jobs.load(offer_id)) is None:
            raise ProactiveError("There is no such result to repeat, or it is too old.")
        if current := await jobs.version(job, job.current):
            job.corrections = current.corrections
        return job

    async def _make(self, job: Job, words: str) -> Standing:
        cause = self._turn.message.id
        made = standing.make(self._state, job, words, cause, self._toolbox, self._now)
        await self._list()
        return made

    async def _stop(self, standing_id: str) -> Standing:
        for each in self._state.standing:
            if each.id == standing_id:
                self._state.standing.remove(each)
                await self._list()
                return each
        raise ProactiveError("There is no such standing job. `proactive jobs` lists them.")

    async def _steering(self) -> Steering:
        """Live, from all of the stream: a pause may wait in the backlog behind this tick."""
        turn = self._turn
        if not (bus := turn.bus):
            return Steering()
        user = turn.message.user
        last = await bus.last_sequence(user) if self._settings.live else turn.sequence
        return await steering_at(bus, user, last)

    async def _list(self) -> None:
        await self._turn.bucket.put(STANDING_KEY, self._state.listed().model_dump_json().encode())

    def _decide(self, code: str, reason: str) -> None:
        self._emit(Decision, code=code, reason=shorten(reason, MAX_LINE))
