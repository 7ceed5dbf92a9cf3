"""Searching memory, and answering from it."""

import re
from dataclasses import replace
from datetime import datetime, tzinfo

from proactive_memory.lookup import choosing, weights
from proactive_memory.models import Models
from proactive_memory.search import query as queries
from proactive_memory.search import quoting
from proactive_memory.search.candidates import gather
from proactive_memory.search.language import is_all_english, is_readable
from proactive_memory.search.matching import Postings
from proactive_memory.search.ranking import Ranked, rank
from proactive_memory.search.sentences import quotation
from proactive_memory.store import Store
from proactive_memory.store.index import Seen
from proactive_schemas.memory import ACTIVITY, Answer, Hit, Scope
from proactive_schemas.memory_requests import MAX_HITS
from proactive_toolkit.encoder import Encoder
from proactive_toolkit.encoder_identity import SHIPPED_IDENTITY, same_encoder
from proactive_toolkit.reranker import Reranker

EVERYWHERE = Scope()
_MAY_BE_A_ROW = 0.1
_QUESTION = re.compile(r"(?i)^(?:how|wh(?:at|ich|en|ere|y|o)|can|does|is|should) |\?$")
NOTHING = "Nothing that I remember answers that."
_BY_WORDS = "No model read the question, so a passage had to hold all its words. Try `search`."


class Recall:
    """Every call blocks, for up to seconds: run it in a thread. Several may run at once."""

    def __init__(self, store: Store, models: Models | None = None) -> None:
        """Without models, it searches by words alone."""
        self.store = store
        self.models = models
        self._took_up = False

    def lacks_vectors(self) -> bool:
        """Those of another encoder do not count, and the first call drops them."""
        if self.models and not self._took_up:
            with self.store.index() as index:
                maker = index.encoder()
            # With the shipped encoder on both sides, it need not be loaded to know.
            if not self.models.is_named and same_encoder(maker, SHIPPED_IDENTITY):
                self._took_up = True
            elif encoder := self.models.encoder():
                self.store.take_up(encoder.identity)
                self._took_up = True
        return self.store.lacks_vectors()

    def catch_up(self, limit: int = 64) -> int:
        """Make vectors for some passages that lack one. Call it again until it returns 0.

        The first call downloads the models, if this machine does not have them.
        """
        if not self.models:
            return 0
        self.models.fetch()
        encoder = self.models.encoder() if self.lacks_vectors() else None
        return self.store.embed(encoder.embed, limit, encoder.identity) if encoder else 0

    def search(
        self,
        words: str,
        now: datetime,
        zone: tzinfo,
        *,
        limit: int = 10,
        scope: Scope = EVERYWHERE,
        literal: bool = False,
    ) -> list[Hit]:
        """The best passage of each item that fits, best first.

        A time or a place in the words narrows the search. Pass `literal` for words that were not
        addressed to memory, such as an error or a web search. `scope` always holds.
        """
        ranked = self._ranked(self._query(words, now.astimezone(zone), scope, literal), limit)
        read = {each.seen.place for each in ranked if each.seen.kind != ACTIVITY} - {None}
        hits: dict[int, Hit] = {}
        for each in ranked:
            if each.seen.kind != ACTIVITY or each.seen.place not in read:
                hits.setdefault(each.seen.item, _hit(each))
        return [*hits.values()][: min(limit, MAX_HITS)]

    def answer(
        self,
        question: str,
        now: datetime,
        zone: tzinfo,
        *,
        scope: Scope = EVERYWHERE,
        literal: bool = False,
    ) -> Answer:
        """The passage that answers a factual question, or why there is none.

        A `literal` one is a web search or an error, and gets an excerpt that may have gaps.
        """
        if literal:
            return self._look_up(queries.literal(question, scope))
        query = self._query(question, now.astimezone(zone), scope, literal=False)
        if not (query.terms and (ranked := self._ranked(query, answering=True))):
            return Answer(answer=None, reason=NOTHING)
        best, strength = quoting.choose(query, ranked, self._readers(query, ranked)[1])
        if _MAY_BE_A_ROW <= strength < quoting.ENOUGH and (row := self._row(query, ranked)):
            return row
        if strength < quoting.ENOUGH:
            reason = NOTHING if best.fit is not None else f"{NOTHING} {_BY_WORDS}"
            return Answer(answer=None, reason=reason, strength=strength)
        with self.store.index() as index:
            before, after = index.around(best.seen)
        quoted = quotation(before, best.seen.text, after)
        source = _hit(best).model_copy(update={"text": quoted})
        return Answer(answer=quoted, sources=(source,), strength=strength)

    def options(self, query: queries.Query) -> list[choosing.Option]:
        """The paragraphs that may answer a search."""
        return self._options(query, self._ranked(query, answering=True) if query.terms else [])

    def _options(self, query: queries.Query, ranked: list[Ranked]) -> list[choosing.Option]:
        if not ranked:
            return []
        encoder, reranker = self._readers(query, ranked)
        with self.store.index() as index:
            rarity = Postings(index, query.terms, ()).weights
            return choosing.options(query.text, rarity, ranked, index.text_of, encoder, reranker)

    def _row(self, query: queries.Query, ranked: list[Ranked]) -> Answer | None:
        """A passage of a table fits a question badly, since most of it is other rows."""
        found = self._options(query, ranked)
        best = choosing.choose(query.text, found, *self._readers(query, ranked)) if found else None
        if not (best and best.entry and best.strength >= weights.ENOUGH):
            return None
        source = _hit(best.ranked).model_copy(update={"text": best.entry})
        return Answer(answer=best.entry, sources=(source,), strength=best.strength)

    def _look_up(self, query: queries.Query) -> Answer:
        ranked = self._ranked(query, answering=True) if query.terms else []
        if not (found := self._options(query, ranked)):
            return Answer(answer=None, reason=NOTHING)
        encoder, reranker = self._readers(query, ranked)
        best = choosing.choose(query.text, found, encoder, reranker)
        is_doubtful = weights.DOUBTFUL <= best.strength < weights.ENOUGH
        if is_doubtful and reranker and _QUESTION.search(query.text):
            quoted, second = quoting.choose(query, ranked, reranker)
            if quoted.seen.key == best.ranked.seen.key:
                best = replace(best, strength=(best.strength + second) / 2)
        if best.strength < weights.ENOUGH:
            return Answer(answer=None, reason=NOTHING, strength=best.strength)
        sources = (_hit(best.ranked).model_copy(update={"text": text}) for text in best.paragraphs)
        return Answer(
            answer=best.excerpt,
            sources=tuple(sources),
            strength=best.strength,
            replies_to=best.replies_to,
        )

    def _readers(
        self, query: queries.Query, ranked: list[Ranked]
    ) -> tuple[Encoder | None, Reranker | None]:
        if not (models := self._models_for(query)):
            return None, None
        reranked = any(each.fit is not None for each in ranked)
        return models.encoder(), models.reranker() if reranked else None

    def _models_for(self, query: queries.Query) -> Models | None:
        models = self.models
        return models if models and (models.is_multilingual or is_readable(query.text)) else None

    def _query(self, words: str, now: datetime, scope: Scope, literal: bool) -> queries.Query:
        if literal:
            return queries.literal(words, scope)
        with self.store.index() as index:
            return queries.spoken(words, scope, now, index.has_tag)

    def _ranked(
        self, query: queries.Query, limit: int = 1, *, answering: bool = False
    ) -> list[Ranked]:
        models = self._models_for(query)
        encoder = models.encoder() if models else None
        vector = encoder.embed([query.text])[0] if encoder else None
        with self.store.index() as index:
            if encoder and not encoder.made(index.encoder()):
                vector = None  # another process indexes with other settings
            found = gather(index, query, vector, min(limit, MAX_HITS))
        if answering:
            found = [candidate for candidate in found if _says_something(candidate.seen)]
        if models and models.is_multilingual and not is_all_english(query.text, found):
            models = None
        return rank(query.text, found, models.reranker() if models and found else None)


def _says_something(seen: Seen) -> bool:
    """A title says what was open, and not what it held."""
    return seen.kind != ACTIVITY and bool(seen.text.strip())


def _hit(ranked: Ranked) -> Hit:
    seen = ranked.seen
    about = {name: getattr(seen, name) for name in ("id", "time", "title", "url", "file", "kind")}
    return Hit(**about, project=seen.project, text=seen.text.strip(), score=ranked.score)
