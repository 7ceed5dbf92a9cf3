"""Answers from what earlier steps read: a summary, a comparison, a diagnosis.

With no language model, or when it fails, these only quote their sources. Sentences are then mostly
chosen by shared words, so synonyms are missed, and the cues know English only. A model gets up to
`executor.material_chars` of the most relevant text. Its citations are checked to exist, not to be
true; if it gives none, the quotations are added below its answer.

What is offered unasked must pass memory's reranker. Its thresholds and strengths were set by
reading the output on Debian's documentation, and are not calibrated.
"""

from proactive_executor.tool import (
    Arguments,
    Context,
    NothingFound,
    Output,
    Source,
    Tool,
    ToolError,
)
from proactive_executor.tools.notes import to_the_model
from proactive_executor.writing import drafts
from proactive_runtime.settings import Settings


class Question(Arguments):
    question: str = ""
    """What the person wants to know."""


class Summarise(Tool[Question]):
    """Unasked, it speaks only if every telling word of the question is on some page, the question
    asks more than the pages' titles say, and passages on two pages fit it, both alone and under
    their headings.
    """

    name = "summarise"
    effect = "local"
    description = "Summarise, with citations, the pages or files that earlier steps read."
    arguments = Question
    prepares = True
    timeout = drafts.MODEL_STEP_SECONDS

    def discloses(self, settings: Settings) -> str:
        return to_the_model("what was read", settings)

    async def run(self, args: Question, context: Context) -> Output:
        from proactive_executor.writing.findings import researched
        from proactive_executor.writing.summary import summary

        sources = _read(context)
        found = None if context.correction else await researched(sources, args.question, context)
        if not context.requested:
            return _or_silence(found, "No two of the pages answer what you searched for.")
        text = await drafts.cited_draft(
            context,
            f"From the material alone, answer: {args.question or 'what are the main points?'}\n"
            "Give the answer in two sentences, then the key points as a short list.",
            drafts.excerpts(context, args.question),
            lambda: found.text if found else summary(sources, args.question, context.correction),
        )
        return Output(text=text, conclusive=True)


class Compare(Tool[Question]):
    """It begins with the passages that name two sides and tell them apart. A table follows if each
    side has a page of its own, and every cell is a quotation. Unasked, it needs two such passages
    or full rows.
    """

    name = "compare"
    effect = "local"
    description = "Compare in a table the pages or files that earlier steps read."
    arguments = Question
    prepares = True
    timeout = drafts.MODEL_STEP_SECONDS

    def discloses(self, settings: Settings) -> str:
        return to_the_model("what was read", settings)

    async def run(self, args: Question, context: Context) -> Output:
        from proactive_executor.writing.comparison import comparison
        from proactive_executor.writing.findings import compared

        sources = _read(context)
        found = None if context.correction else await compared(sources, args.question, context)
        if not context.requested:
            return _or_silence(found, "The pages do not say how these differ.")
        text = await drafts.cited_draft(
            context,
            f"From the material alone, compare: {args.question or 'the things it describes'}\n"
            "Make one Markdown table with a column for each thing and a row for each aspect that "
            "matters, with — where nothing is stated. Then say in two sentences which suits whom.",
            drafts.excerpts(context, args.question),
            lambda: found.text if found else comparison(sources, args.question, context.correction),
        )
        return Output(text=text, conclusive=True)


class Fault(Arguments):
    question: str = ""
    """What is going wrong."""
    context: str = ""
    """The error, and what has been tried."""


class Diagnose(Tool[Fault]):
    name = "diagnose"
    effect = "local"
    description = "Find a fault's likely cause in the files, diffs and pages read by earlier steps."
    arguments = Fault
    timeout = drafts.MODEL_STEP_SECONDS

    def discloses(self, settings: Settings) -> str:
        return to_the_model("your recent activity and what was read", settings)

    async def run(self, args: Fault, context: Context) -> Output:
        from proactive_executor.writing.diagnosis import diagnosis

        tried = args.context or drafts.recent_activity(context)
        report = f"{tried}\n{context.correction}"
        text = await drafts.cited_draft(
            context,
            f"Diagnose: {args.question or 'what is going wrong?'}\n"
            "Give the most likely cause, the fix as code or steps, and how to check it. "
            "Say so where the material does not settle it.",
            f"What happened:\n{tried[-1_500:]}\n\n{drafts.excerpts(context, args.question)}",
            lambda: diagnosis(drafts.sources_of(context), args.question, report),
        )
        return Output(text=text, conclusive=True)


def _or_silence(found: Output | None, reason: str) -> Output:
    if not found:
        raise NothingFound(reason)
    return found


def _read(context: Context) -> list[Source]:
    sources = drafts.sources_of(context)
    if not any(source.content for source in sources):
        raise ToolError("Nothing has been read. It works after read_seen, read_pages or read_file.")
    return sources


TOOLS = (Summarise, Compare, Diagnose)
