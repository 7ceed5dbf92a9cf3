"""Whether memory quotes the answer to a question of fact, and is silent when it has none.

Choosing the passage is the limit. A deeper reranker and an extractive reader did not raise it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import fmean

import numpy as np
from tqdm import tqdm

from proactive_gym.bench.memory.rig import Bm25, Rig
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import share
from proactive_gym.datasets.questions import Page, Question, Quiz
from proactive_memory.api import Entry, split
from proactive_runtime.settings import Settings

OTHER_PAGES = 4
_PLAIN_POOL = 15
_NOW = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Case:
    trace: str
    """The page, since questions about one page go together."""
    spoke: bool
    right: bool
    spoke_wrongly_without: bool
    """With the right page taken away."""
    others_right: dict[str, bool]


def run(quizzes: Sequence[Quiz], settings: Settings) -> Report:
    rig, total = Rig(settings), sum(len(quiz.questions) for quiz in quizzes)
    asking = (case for quiz in quizzes for case in _ask(rig, quiz))
    cases = list(tqdm(asking, "Asking", total, leave=False, disable=None))
    report = Report("Answering a question of fact with a quotation")
    report.measure(cases, _figures, {p.name: quiz.name for quiz in quizzes for p in quiz.pages})
    report.metrics["questions"] = len(cases)
    for name in cases[0].others_right:
        right = fmean(case.others_right[name] for case in cases)
        report.add_baseline(name, {"speaking_rate": 1.0, "precision": right, "right": right})
    report.about = {"intervals": "over resampled pages"}
    return report


def _ask(rig: Rig, quiz: Quiz) -> Iterator[Case]:
    bm25 = Bm25(page.text for page in quiz.pages)
    entries = {
        page.name: Entry(
            id=f"page-{number}",
            time=_NOW - timedelta(hours=number),
            kind="page",
            title=page.title,
            text=page.text,
        )
        for number, page in enumerate(quiz.pages, 1)
    }
    for question in quiz.questions:
        alike = (quiz.pages[place] for place in bm25.order(question.text))
        others = [page for page in alike if page.name != question.page][:OTHER_PAGES]
        (own,) = (page for page in quiz.pages if page.name == question.page)
        with rig.memory(entries[page.name] for page in others) as recall:
            without = recall.answer(question.text, _NOW, UTC).answer
            rig.add(recall, [entries[own.name]])
            answer = recall.answer(question.text, _NOW, UTC).answer
        plain = _plain_answers(rig, question, [*others, own]) | {"start_of_page": own.text}
        yield Case(
            question.page,
            spoke=answer is not None,
            right=answer is not None and question.is_answered_by(answer),
            spoke_wrongly_without=without is not None and not question.is_answered_by(without),
            others_right={name: question.is_answered_by(text) for name, text in plain.items()},
        )


def _plain_answers(rig: Rig, question: Question, pages: Sequence[Page]) -> dict[str, str]:
    passages = [passage.text.strip() for page in pages for passage in split(page.text)]
    pool = [passages[place] for place in Bm25(passages).order(question.text)[:_PLAIN_POOL]] or [""]
    fits = rig.reranker.score(question.text, pool)
    return {"bm25": pool[0], "plain_reranking": pool[int(np.argmax(fits))]}


def _figures(cases: Sequence[Case]) -> Figures:
    spoke, right = sum(case.spoke for case in cases), sum(case.right for case in cases)
    return {
        "speaking_rate": spoke / len(cases),
        "precision": share(right, spoke),
        "false_answers": fmean(case.spoke_wrongly_without for case in cases),
        "right": right / len(cases),
    }
