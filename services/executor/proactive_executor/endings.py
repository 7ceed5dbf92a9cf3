"""How a step ends if it gave no output, and what of any ending goes on record. No I/O."""

from proactive_executor.job import STOPPED, Ended, Job, Status
from proactive_executor.references import MissingResult
from proactive_executor.tool import Leader, OutcomeUnknown, ToolError
from proactive_executor.toolbox import Toolbox

MAX_NOTE = 2_000


class Ending:
    """Of the step at one place in a job's plan."""

    def __init__(self, job: Job, place: int, toolbox: Toolbox) -> None:
        self._job, self._place, self._toolbox = job, place, toolbox
        self._tool = toolbox.find(job.plan[place].tool)

    def of(self, status: Status, note: str) -> Ended:
        effect = self._tool.effect if self._tool else None
        return Ended(status=status, note=note[:MAX_NOTE], effect=effect)

    def by_error(self, error: ToolError) -> Ended:
        if isinstance(error, OutcomeUnknown):
            return self.of("unknown", str(error))
        return self.of("skipped" if isinstance(error, MissingResult) else "failed", str(error))

    def passed_over(self, note: str) -> Ended:
        return self.of("skipped", note).model_copy(update={"quiet": True})

    def stopped(self, *, is_claimed: bool, quiet: bool) -> Ended:
        tool = self._tool
        is_harmless = tool and (tool.interruptible or tool.effect != "change")
        ended = self.of("unknown" if is_claimed and not is_harmless else "skipped", STOPPED)
        return ended.model_copy(update={"quiet": quiet, "settled": True})

    def is_groundless(self) -> bool:
        """From a leader on, the plan builds on the changes before that."""
        earlier = self._job.own_before(self._place)
        unmade = [n for n, (_, e) in enumerate(earlier) if e.effect == "change" and not e.output]
        since = self._job.own_plan[unmade[0] + 1 : len(earlier) + 1] if unmade else []
        return any(isinstance(self._toolbox.find(step.tool), Leader) for step in since)

    def on_record(self, ended: Ended) -> Ended:
        tool, former = self._tool, self._job.former.get(self._place)
        if ended.status == "failed" and former and former.output and not former.output.conclusive:
            ended = former  # a file that has gone since is still what the result was made from
        if self._job.led_at(self._place):  # its leader answers for it, but a change is always told
            has_changed = ended.effect == "change" and ended.status in ("done", "unknown")
            ended.quiet, ended.settled = not (has_changed and tool and not tool.inner), True
        ended.settled |= isinstance(tool, Leader)
        return ended
