"""What memory knows of an error: what ended it before, or else a page that was read on it."""

from proactive_executor.recalling.failure import Failure
from proactive_executor.recalling.passage import seen_answer
from proactive_executor.recalling.question import bears_on, question_for
from proactive_executor.recalling.remedy import solved_before
from proactive_executor.tool import Context, NothingFound, Output
from proactive_toolkit.phrasing import shorten


def in_title(words: str) -> str:
    """A search or a command, as an offer's title quotes it."""
    return f"“{shorten(words, 60)}”"


async def known_of(failure: Failure, about: str, context: Context) -> Output:
    """`about` names the error in the offer's title."""
    if solved := await solved_before(failure, about, context):
        return solved
    if not failure.error:
        raise NothingFound("Its output was not seen, and no remedy for it is remembered.")
    if not (question := question_for(failure)):
        raise NothingFound("No remedy for this error is remembered.")
    try:
        return await seen_answer(question, about, context, lambda text: bears_on(text, failure))
    except NothingFound as nothing:
        raise NothingFound(f"No remedy for this error is remembered. {nothing}") from None
