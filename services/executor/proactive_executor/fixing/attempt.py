"""One attempt at a fix: what the steps of its job share, and what comes of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, JsonValue

from proactive_executor.fixing import checking
from proactive_executor.fixing.cause.account import Cause
from proactive_executor.fixing.cheap.candidate import Candidate
from proactive_executor.fixing.checking import Baseline, Check
from proactive_executor.fixing.copy import Copy
from proactive_executor.fixing.failed import Failed
from proactive_executor.tool import Context, Output, ToolError
from proactive_runtime.home import write_private
from proactive_toolkit.masks.written import mask_code

Fixer = Literal["memory", "suggestion", "agent", "model"]

_BASELINE = "baseline.json"


class Fix(BaseModel):
    check: Check
    by: Fixer
    why: str = ""
    """In the fixer's words, and so untrusted."""
    command: str | None = None
    """A line to run in place of the one that failed."""

    def as_fields(self) -> dict[str, JsonValue]:
        return {"fix": self.model_dump(mode="json", exclude={"check": {"output"}})}

    @classmethod
    def of(cls, output: Output | None) -> Self | None:
        found = output and output.fields.get("fix")
        return cls.model_validate(found) if found else None


def fixer_of(candidate: Candidate) -> Fixer:
    return "memory" if candidate.sources else "suggestion"


def latest(context: Context, field: str) -> JsonValue:
    outputs = (output for _, output in reversed(context.earlier) if field in output.fields)
    if found := next(outputs, None):
        return found.fields[field]
    raise ToolError("A fix needs the steps find_cause, open_copy, mend and apply_fix, in turn.")


def failed_in(context: Context) -> Failed:
    return Failed.model_validate(latest(context, "failed"))


def cause_in(context: Context) -> Cause:
    return Cause.model_validate(latest(context, "cause"))


def commands_waiting(context: Context) -> list[Candidate]:
    """The cheap fixes that need a further consent, as they run something new."""
    found = latest(context, "candidates")
    return [Candidate.model_validate(each) for each in found] if isinstance(found, list) else []


def masked(text: str, root: Path) -> str:
    """A folder's name can look like a key, and the paths under it must still lead to files."""
    return str(root).join(mask_code(part) for part in text.split(str(root)))


@dataclass(frozen=True)
class Attempt:
    failed: Failed
    """With the output that we saw ourselves."""
    cause: Cause
    copy: Copy
    baseline: Baseline

    @staticmethod
    def begin(copy: Copy, baseline: Baseline) -> None:
        """Unmasked output stays beside the copy, off the bus."""
        write_private(copy.folder / _BASELINE, baseline.model_dump_json(), durable=False)

    @classmethod
    def of(cls, context: Context) -> Self:
        failed = failed_in(context)
        copy = Copy.open(context.home, context.job, failed)
        try:
            baseline = Baseline.model_validate_json((copy.folder / _BASELINE).read_bytes())
        except (OSError, ValueError):
            raise ToolError("The scratch copy has been removed. Ask for the fix again.") from None
        return cls(failed, cause_in(context), copy, baseline)

    def line_of(self, candidate: Candidate) -> str:
        return " && ".join([*candidate.first, candidate.command or self.failed.command])

    async def check(self) -> Check:
        return await checking.check(self.copy, self.baseline)
