"""A summary made only of the sources' own sentences."""

from collections.abc import Sequence

from proactive_executor.markdown import block, plain, shorten
from proactive_executor.tool import Source, ToolError
from proactive_executor.writing.passages import FENCED, Ranking, passages, terms

LEAD_QUOTES = 2
MAX_EXAMPLE = 1_200


def summary(sources: Sequence[Source], question: str, correction: str = "") -> str:
    """The best sentences first, then what each source adds, then the most telling example."""
    candidates = passages(sources)
    ranking = Ranking(candidates, question, correction)
    count = LEAD_QUOTES + max(4, 2 * len({passage.source for passage in candidates}))
    chosen = ranking.best(count, each_source=True)
    if not chosen:
        raise ToolError("What was read holds no sentences to quote.")
    lead, rest = chosen[:LEAD_QUOTES], chosen[LEAD_QUOTES:]
    parts = ["## In short", *(f"> {passage.quoted}" for passage in lead)]
    if terms(question) and not any(map(ranking.is_relevant, candidates)):
        parts.insert(0, f"These sources never mention “{plain(question)}”. Their main points:")
    if correction and not ranking.heeds_correction():
        parts.insert(0, f"Nothing in these sources matches “{plain(shorten(correction, 200))}”.")
    for number, source in enumerate(sources, 1):
        own = sorted((p for p in rest if p.source == number), key=lambda passage: passage.place)
        if own:
            parts += [f"## {plain(source.title)}", "\n".join(f"- {p.quoted}" for p in own)]
    return "\n\n".join([*parts, *example(sources, f"{question} {correction}")])


def example(sources: Sequence[Source], question: str) -> list[str]:
    """A section with the block of code that shares most with the question, if any does."""
    asked = terms(question)
    blocks = [
        (len(asked & terms(code)), number, code)
        for number, source in enumerate(sources, 1)
        for _, code in FENCED.findall(source.content)
        if source.url and len(code) <= MAX_EXAMPLE
    ]
    shared, number, code = max(blocks, key=lambda found: found[0], default=(0, 0, ""))
    return [f"## An example from [{number}]", block(code)] if shared else []
