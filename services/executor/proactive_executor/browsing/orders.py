"""Which drastic moves a task allows. A name in it allows none, whatever the name says.

An order is not tied to one record.
"""

from collections.abc import Iterator, Sequence

from proactive_executor.browsing.guard import changes_in
from proactive_executor.browsing.page import INPUTS, Element, Move
from proactive_executor.browsing.risks import deleting_parts, is_marked_deleting, speaks_of_deleting
from proactive_executor.browsing.wording import Span, Wording, read_task, stems

DELETE = "delete"

_LEAD_IN = frozenset(
    stems(
        """and then please kindly now also first next finally just permanently i we you d would
        like want need to can could will go ahead"""
    )
)
_STATING = frozenset(stems("should must needs shall"))
_COPULAS = frozenset(stems("is are was has as to"))
_DOUBTING = frozenset(stems("not never t without nor"))
_PRESSING = frozenset(stems("press click hit tap push choose select pick tick check"))
_BETWEEN = frozenset(stems("on in for the button link action option icon box"))


def unasked(task: str, moves: Sequence[Move]) -> set[str]:
    """The drastic things that the last move may do, and that the task does not ask for."""
    wording, control = read_task(task), moves[-1].element
    if not control or _opens_record(wording, control, moves):
        return set()
    risked = (kinds for words, kinds in _risks(moves[-1]) if not _is_named(wording, words, moves))
    return set().union(*risked) - _ordered(wording, moves)


def asks_deletion(task: str, moves: Sequence[Move]) -> bool:
    """Whether what the last move sets off may delete something."""
    wording, parts = read_task(task), deleting_parts(moves[-1])
    named = bool(parts) and all(_is_named(wording, words, moves) for words in parts)
    return named or DELETE in _ordered(wording, moves)


def _risks(move: Move) -> Iterator[tuple[str, set[str]]]:
    """Each part of the page by which the move does something drastic, and what that is."""
    yield from ((words, {DELETE}) for words in deleting_parts(move))
    if not (control := move.element) or move.is_edit:
        return
    yield control.label, changes_in(control.label) - {DELETE}
    if control.posts:
        edits = [e for e in move.page.elements if e.changed and e.beside(control)]
        said = [e.value for e in edits if e.role == "list"] if edits else [move.page.heading]
        yield from ((words, changes_in(words) - {DELETE}) for words in said)


def _ordered(wording: Wording, moves: Sequence[Move]) -> set[str]:
    """An order is a verb that opens a clause, has an object, and is no part of a page's text."""
    ordered, words = set[str](), wording.stems
    for clause in dict.fromkeys(wording.clauses):
        places = [p for p in range(len(words)) if wording.clauses[p] == clause]
        while places and places[0] in wording.bare and words[places[0]] in _LEAD_IN:
            places.pop(0)
        if len(places) < 2 or (verb := places[0]) in wording.quoted or verb in wording.names:
            continue
        bare = {words[p] for p in places if p in wording.bare}
        denied = any(words[p] in _DOUBTING for p in wording.bare if p < verb)
        if denied or bare & _STATING or words[places[1]] in _COPULAS:
            continue
        if not _is_page_text(wording, verb, moves):
            said = wording.span(verb, verb + 1).text
            ordered |= changes_in(said) | ({DELETE} if speaks_of_deleting(said) else set())
    return ordered


def _is_page_text(wording: Wording, place: int, moves: Sequence[Move]) -> bool:
    """A record's name can hold commas and quotation marks, and so look like a further clause."""
    seen = {e for move in moves for e in move.page.elements}
    if all(word in _LEAD_IN for word in wording.stems[:place]):
        # A page may spell an order out beside its control. Only a record's link says otherwise.
        names = (stems(element.name) for element in seen if _may_be_record(element))
        return any(name[1:] and wording.stems[place:][: len(name)] == name for name in names)
    for element in seen:
        is_control = element.role == "button" or is_marked_deleting(element)
        for text in (element.value, *element.context, "" if is_control else element.name):
            shown = stems(text)
            starts = range(max(0, place - len(shown) + 1), place + 1) if len(shown) > 1 else ()
            if any(wording.stems[start : start + len(shown)] == shown for start in starts):
                return True
    return False


def _is_named(wording: Wording, words: str, moves: Sequence[Move]) -> bool:
    """The task says to press or choose just this, and no record goes by the same name."""
    seen = (e for move in moves for e in move.page.elements if stems(e.label) == stems(words))
    if any(map(_may_be_record, seen)):
        return False
    return any(_follows_pressing(wording, span, moves) for span in wording.find(words))


def _follows_pressing(wording: Wording, span: Span, moves: Sequence[Move]) -> bool:
    verb, goes_on = span.start - 1, wording.clauses[span.end] == wording.clauses[span.start]
    if not span.quoted and goes_on and wording.bare.get(span.end, "on") not in _BETWEEN:
        return False  # it only begins a longer name
    while wording.bare.get(verb) in _BETWEEN:
        verb -= 1
    if wording.bare.get(verb) not in _PRESSING or _is_page_text(wording, verb, moves):
        return False
    return not any(word in _DOUBTING for p, word in wording.bare.items() if p < verb)


def _may_be_record(element: Element) -> bool:
    """A link to another page, whose markup and address show nothing drastic."""
    is_plain = not (is_marked_deleting(element) or changes_in(element.path))
    return element.role == "link" and bool(element.name and element.path) and is_plain


def _opens_record(wording: Wording, link: Element, moves: Sequence[Move]) -> bool:
    """The record "Trash" has to be opened to be renamed. Once there, the word is a control's."""
    page, name = moves[-1].page, stems(link.name)
    if not (_may_be_record(link) and wording.find(link.name)):
        return False
    twins = (e for e in page.elements if e.role not in INPUTS and stems(e.label) == name)
    opened = any(move.element and stems(move.element.label) == name for move in moves[:-1])
    shown = [page.heading, *(e.value for e in page.elements if not e.changed)]
    is_there = opened or name in map(stems, shown)
    return not is_there and all(twin.path == link.path for twin in twins)
