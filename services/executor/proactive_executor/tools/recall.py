"""Answers from memory, with no language model: what was read before, and what was solved."""

from typing import Literal

from pydantic import Field

from proactive_executor.recalling.failure import Failure, failed_run, has_any, with_output
from proactive_executor.recalling.known import in_title, known_of
from proactive_executor.recalling.passage import seen_answer
from proactive_executor.recalling.remedy import solved_before
from proactive_executor.tool import Arguments, Context, Finding, NothingFound, Output, Tool
from proactive_runtime.settings import Settings
from proactive_toolkit.runs import command_of

MAX_QUESTION = 2_000
_READS_MEMORY = "Reads your memory, on this machine."


class Question(Arguments):
    question: str = Field(min_length=1, max_length=MAX_QUESTION)
    """A search's words, or a question."""


class RecallAnswer(Tool[Question]):
    name = "recall_answer"
    effect = "local"
    prepares = True
    description = "Find the answer to a question in what the person has read or solved before."
    arguments = Question

    def discloses(self, settings: Settings) -> str:
        return _READS_MEMORY

    async def run(self, args: Question, context: Context) -> Output:
        about = in_title(args.question)
        solved = await solved_before(Failure(typed=args.question), about, context)
        return solved or await seen_answer(args.question, about, context)


class Fault(Arguments):
    error: str = ""
    """An error or a command's output. Left out, that of the failed command."""
    run: str = Field(default="", max_length=200)
    """The id of the failed command's activity. Left out, the latest that failed."""


class RecallFix(Tool[Fault]):
    name = "recall_fix"
    effect = "local"
    prepares = True
    description = "Find what ended this error before, or a page that the person read on it."
    arguments = Fault

    def discloses(self, settings: Settings) -> str:
        return _READS_MEMORY

    async def run(self, args: Fault, context: Context) -> Output:
        if args.error.strip():
            failure, about = Failure(typed=args.error), "this error"
        else:
            run = await failed_run(args.run, context)
            failure = await with_output(run, context)
            about = f"the failure of {in_title(command_of(run))}"
        return await known_of(failure, about, context)


class Off(Arguments):
    source: Literal["output", "pages"]
    """The setting under `[content]`."""


_GIVES = {
    "output": "Proactive sees that commands fail, but not why. With their output it can tell you "
    "what ended the same error last time, or which page explained it. To turn that on, run "
    "`proactive init`, or set `content.output = true`.",
    "pages": "Proactive sees what you search for, but not what you read. With the text of pages it "
    "can show you the passage that answers a search. To turn that on, run `proactive browser`.",
}


class ExplainSource(Tool[Off]):
    name = "explain_source"
    effect = "local"
    prepares = True
    description = "Say what keeping commands' output or pages' text would give, if that is off."
    arguments = Off

    def discloses(self, settings: Settings) -> str:
        return "Changes no setting."

    async def run(self, args: Off, context: Context) -> Output:
        content = context.settings.content
        is_on = content.output if args.source == "output" else content.pages or content.fetch_pages
        if is_on or await has_any(args.source.removesuffix("s"), context):
            raise NothingFound(f"Memory is already given {args.source}.")
        text = f"{_GIVES[args.source]} It is kept on this machine. This is said only once."
        once = f"content.{args.source}"
        finding = Finding(preview=text, strength=0.9, novelty=1, holds_content=False, once=once)
        return Output(text=text, finding=finding)


TOOLS = (RecallAnswer, RecallFix, ExplainSource)
