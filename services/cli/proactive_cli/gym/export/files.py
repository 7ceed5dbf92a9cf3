"""Which of an export's examples go into which file, and which into none."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from proactive_cli.gym.options import new_file
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings

if TYPE_CHECKING:
    from proactive_gym.export.cases import Case
    from proactive_gym.export.lessons import Lesson
    from proactive_gym.export.teacher import Teacher

T = TypeVar("T")

held_out_option = click.option(
    "--held-out",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=new_file,
    help="Put a fifth of the traces into this new file instead, to validate on.",
)
keep_option = click.option(
    "--keep-reported",
    is_flag=True,
    help="Keep what the benchmarks test on. A model that learns it cannot be measured by them.",
)


def unreported(items: Sequence[T], is_reported: Callable[[T], bool], unit: str) -> list[T]:
    kept = [item for item in items if not is_reported(item)]
    said = (
        f"Left out {len(items) - len(kept):,} of {len(items):,} {unit}, since the benchmarks "
        "test on them or on events in them. --keep-reported keeps them."
    )
    if items and not kept:
        raise ProactiveError(f"There is nothing to export. {said}")
    if len(kept) < len(items):
        click.echo(said)
    return kept


def promptable(cases: Sequence["Case"], settings: Settings) -> list["Case"]:
    from proactive_gym.export.proposer import template_fault

    faults = [template_fault(case, settings) for case in cases]
    kept = [case for case, fault in zip(cases, faults, strict=True) if not fault]
    if first := next(filter(None, faults), None):
        if not kept:
            raise ProactiveError(first)
        left = len(cases) - len(kept)
        click.echo(f"Left out {left:,} of {len(cases):,} moments, as the template fails. {first}")
    return kept


class ExportFiles:
    """Made before the examples, which can take hours, so that a bad split is refused at once."""

    def __init__(self, out: Path, held_out: Path | None, traces: Sequence[str]) -> None:
        from proactive_gym.export.split import held_out_traces

        if held_out and held_out.resolve() == out.resolve():
            raise click.UsageError("--out and --held-out must name different files.")
        if held_out and traces:
            held_out_traces(traces)
        self._out, self._held_out, self._traces = out, held_out, traces

    def write(self, made: Sequence[Sequence["Lesson"]], teacher: "Teacher") -> None:
        """`made` is in the order of the traces."""
        from proactive_gym.export.lessons import write_lessons
        from proactive_gym.export.split import held_out_traces

        traced = [(t, each) for t, some in zip(self._traces, made, strict=True) for each in some]
        if not traced:
            raise ProactiveError(
                "There is nothing to export. Answer some offers, label some with "
                "`proactive gym annotate`, or name a run of `proactive gym simulate`."
            )
        held = held_out_traces(trace for trace, _ in traced) if self._held_out else set()
        for path, is_held in ((self._out, False), (self._held_out, True)):
            if path:
                lessons = [lesson for trace, lesson in traced if (trace in held) == is_held]
                write_lessons(path, lessons)
                click.echo(f"Wrote {len(lessons):,} examples to {path}.")
        if teacher.written:
            click.echo(f"The language model wrote the thoughts of {teacher.written:,}.")
        if teacher.missing:
            click.echo(f"{teacher.missing:,} have no thoughts. {teacher.problem}")
