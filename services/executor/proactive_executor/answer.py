"""One answer from a finished job: what went wrong, the work, and its sources."""

from collections.abc import Sequence
from contextlib import suppress

from proactive_executor import progress
from proactive_executor.correcting import Corrected, corrected
from proactive_executor.job import STOPPED, Job
from proactive_executor.tool import Context, Output, Source, ToolError
from proactive_executor.writing import drafts
from proactive_executor.writing.editing import Unfollowed
from proactive_schemas import MAX_TEXT
from proactive_toolkit.markdown import inert, link, plain, shorten, with_code

MAX_WORK = 60_000

_TROUBLE = {
    "failed": "**{tool} failed.** {note}",
    "declined": "**{tool} was not run.** {note}",
    "skipped": "**{tool} was skipped.** {note}",
    "unknown": "**{tool}: outcome unknown.** {note} It may or may not have taken effect, so check "
    "before you do it yourself. It will not be tried again.",
}


async def work_as_it_stands(job: Job, context: Context) -> Corrected:
    """With no earlier result to protect, a correction that fails is only remarked on."""
    work = await work_of(job, context)
    try:
        return await corrected(job, work, context)
    except Unfollowed as error:
        return Corrected(f"{work}\n\n*Your correction was not followed. {with_code(str(error))}*")


def framed(job: Job, work: str, context: Context) -> str:
    """What was changed is always told, whatever a correction has left of the work."""
    steps = [(tool, ended) for tool, ended in job.before(len(job.plan)) if not ended.quiet]
    outputs = [output for _, output in context.earlier]
    changes = [e.output.text for _, e in steps if e.output and e.effect == "change"]
    work = "\n\n".join(filter(None, [work, *changes] if job.is_concluded else [*changes, work]))
    trouble = [
        f"**{STOPPED}**"
        if (ended.status, ended.note) == ("skipped", STOPPED)
        else _TROUBLE[ended.status].format(tool=plain(tool), note=with_code(ended.note))
        for tool, ended in steps
        if ended.status != "done"
    ]
    parts = [*trouble, shorten(work, MAX_WORK), *end_matter(outputs, drafts.sources_of(context))]
    return shorten(inert("\n\n".join(filter(None, parts))), MAX_TEXT)


def end_matter(outputs: Sequence[Output], sources: Sequence[Source]) -> list[str]:
    caveats = [*dict.fromkeys(caveat for output in outputs for caveat in output.caveats)]
    listed = "\n".join(f"{n}. {link(s.title, s.url)}" for n, s in enumerate(sources, 1))
    return [*caveats, "## Sources", listed] if sources else caveats


async def work_of(job: Job, context: Context) -> str:
    """What was read gives way to an answer written from it."""
    ends = job.before(len(job.plan))
    done = [(ended.effect, ended.output) for _, ended in ends if ended.output and not ended.quiet]
    conclusions = [place for place, (_, output) in enumerate(done) if output.conclusive]
    first_kept = conclusions[0] if conclusions else 0
    findings = _without_repeats(
        [output.text for effect, output in done[first_kept:] if effect != "change"]
    )
    text = "\n\n".join(findings)
    if not (conclusions or job.corrections) and len(findings) > 1 and await context.has_model():
        task = f"In at most four sentences, from the material alone, deliver: {job.offer.title}"
        with suppress(ToolError):  # The findings stand by themselves.
            text = f"{await drafts.draft(context, task, text)}\n\n## Details\n\n{text}"
    return "\n\n".join(filter(None, [text, _unconcluded(job)]))


def _unconcluded(job: Job) -> str:
    """What there is of a leader's work, if it was stopped or failed."""
    for place in range(len(job.plan)):
        if (
            job.led_at(place) is None
            and not job.ended[place].output
            and (taken := job.taken(place))
        ):
            lines = [f"- {plain(progress.in_words(each.step))} ({each.status})" for each in taken]
            last = [each.output.text for each in taken if each.output][-1:]
            return "\n\n".join(["## Steps so far", "\n".join(lines), *last])
    return ""


def _without_repeats(texts: Sequence[str]) -> list[str]:
    """A note that saves an earlier step's text would otherwise show it twice."""
    unique = list(dict.fromkeys(map(inert, texts)))
    return [text for text in unique if not any(text != other and text in other for other in unique)]
