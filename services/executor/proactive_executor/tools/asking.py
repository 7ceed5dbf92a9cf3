"""Putting the person's own question to memory."""

from pydantic import Field

from proactive_executor.tool import Arguments, Context, Finding, Output, Source, Tool, ToolError
from proactive_executor.tools.notes import Write
from proactive_executor.tools.seen import as_cited
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas.memory import Answer, Scope
from proactive_schemas.memory_requests import Ask
from proactive_toolkit.markdown import with_code

MAX_LISTED = 3
SEEN = ("page", "document", "selection", "output", "commit", "meeting", "activity")


class Question(Arguments):
    question: str = Field(min_length=1)
    """About what was done, what was seen, or how an error was ended."""
    required: bool = True
    """False if the later steps can do without an answer."""
    general: bool = False
    """It is not about the person's own past, so a language model might answer it."""


class AskMemory(Tool[Question]):
    name = "ask_memory"
    effect = "local"
    description = "Answer a question from what the person has seen and done."
    arguments = Question
    timeout = 60

    def discloses(self, settings: Settings) -> str:
        return "Asks memory, on this machine."

    async def run(self, args: Question, context: Context) -> Output:
        no_model = await Write().missing(context.settings)
        # Content that the model may not have would keep it from answering at all.
        if not (args.required or no_model or await context.gate.is_open(content=True)):
            return Output(text="")
        try:
            found = await _ask(args, context)
        except ProactiveError as error:
            found = Answer(answer=None, reason=str(error))
        if found.answer:
            return _quoted(found.answer, found)
        reason = found.reason or "Nothing that you have seen answers that."
        if no_model and (args.general or not args.required):
            reason = f"{reason} A fuller answer has to be written. {no_model}"
        if args.required:
            raise ToolError(reason)
        return Output(text=with_code(reason) if no_model else "")


async def _ask(args: Question, context: Context) -> Answer:
    """Of a general fact, an earlier result is no evidence, unless it is a dictated note."""

    async def among(*kinds: str) -> Answer:
        ask = Ask(question=args.question, quote=True, now=context.now, scope=Scope(kinds=kinds))
        return await context.memory.send(ask)

    if args.required and not args.general:
        return await among()
    if (seen := await among(*SEEN)).answer:
        return seen
    noted = await among("result")
    is_noted = noted.answer and all((hit.title or "").startswith("Note: ") for hit in noted.sources)
    return noted if is_noted else seen


def _quoted(answer: str, found: Answer) -> Output:
    text = "  \n".join(map(with_code, filter(str.strip, answer.splitlines())))
    pages = [Source(title=hit.title or hit.url, url=hit.url) for hit in found.sources if hit.url]
    finding = Finding(
        preview=text, sources=[*map(as_cited, found.sources)], strength=found.strength
    )
    return Output(text=text, sources=pages[:MAX_LISTED], finding=finding)


TOOLS = (AskMemory,)
