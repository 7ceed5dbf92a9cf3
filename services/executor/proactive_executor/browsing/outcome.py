"""How an attempt ended, which is all that an evaluator sees of it."""

from collections.abc import Sequence

from proactive_executor.browsing.matching import Features, Matching, few, prefixed
from proactive_executor.browsing.page import INPUTS, Element, Move, Page, Record
from proactive_executor.browsing.wording import EVERY, is_plain, read_task, stems, verbs_in


class Outcome(Record):
    """The last two pages and the answer: no thoughts, and nothing of the way there."""

    before: Page
    """The page as it was left, with what had been filled in."""
    pressed: int | None
    """The control that it was left by, if the attempt ended with a press."""
    after: Page
    answer: str = ""

    @classmethod
    def of(cls, moves: Sequence[Move], page: Page) -> "Outcome":
        answer = moves[-1].action.text if moves and moves[-1].action.kind == "answer" else ""
        last = next((m for m in reversed(moves) if m.action.kind not in ("answer", "scroll")), None)
        # A lone field is sent by typing in it, and is then on the next page or gone.
        if last and last.element and not last.is_edit:
            return cls(before=last.page, pressed=last.action.element, after=page, answer=answer)
        return cls(before=page, pressed=None, after=page, answer=answer)

    @property
    def control(self) -> Element | None:
        return None if self.pressed is None else self.before.elements[self.pressed]


def evidence(task: str, outcome: Outcome) -> Features:
    """Whether all that the task names was done, and whether anything else was."""
    wording, page = read_task(task), outcome.before
    fields = [e for e in page.elements if e.role == "field"]
    filled = [e for e in fields if e.changed]
    match = Matching(wording, page, [e.value for e in fields if e.value])
    boxes = [e for e in page.elements if e.role in ("checkbox", "radio")]
    lists = [e for e in page.elements if e.role == "list"]
    empty = page.unfilled

    shown = [e.label for e in boxes if e.changed or e.on] + [e.value for e in lists]
    shown += [e.label for e in [*filled, *lists]] + [page.heading]
    if control := outcome.control:
        shown += [control.label, *control.context]
    met = {p for text in shown for span in wording.find(text) for p in span.places}
    met |= match.spoken_for
    unmet = [span for span in wording.quotes if not met.issuperset(span.places)]
    controls = {match.mention(e.label) for e in page.elements if e.role not in INPUTS}
    counted = {page.place_of(e) for e in [*filled, *filter(None, [control])] if e.alike > 1}
    words = {p for p, word in wording.bare.items() if not is_plain(word)}

    features: Features = {
        "quotes_unmet": few(sum(span not in controls for span in unmet)),
        "quoted_controls_unmet": few(sum(span in controls for span in unmet)),
        "names_unmet": few(len(wording.names - met)),
        "words_met": len(words & met) / max(len(words), 1),
        # What was named on the way here, such as a record, is usually still in sight.
        "quotes_in_title": few(sum(s.text in page.title for s in unmet)),
        "quotes_in_text": few(sum(s.text in page.text and s not in controls for s in unmet)),
        "quotes_absent": few(sum(s.text not in page.title + page.text for s in unmet)),
        "words_absent": few(len({wording.stems[p] for p in words - met} - set(stems(page.text)))),
        "heading": match.share(page.heading),
        **match.verb(page.heading),
        "verbs_unmet": bool(wording.verbs - verbs_in(" ".join(shown))),
        "ordinals_unmet": few(sum(n not in counted for n in wording.ordinals.values())),
        "boxes_missed": few(sum(match.asked(e.label) and e.on != match.wants_on(e) for e in boxes)),
        "boxes_unasked": few(sum(e.changed and e.on and not match.mention(e.label) for e in boxes)),
        "options_missed": few(
            sum(any(map(match.asked, e.options)) and not match.asked(e.value) for e in lists)
        ),
        "options_unasked": few(sum(e.changed and not match.mention(e.value) for e in lists)),
        "fields_missed": few(sum(match.asked(e.label) for e in empty)),
        "fields_every": bool(empty) and not EVERY.isdisjoint(wording.bare.values()),
        "edits": few(sum(e.changed for e in page.elements)),
        "no_press": control is None,
    }
    for field in filled:
        for name, value in _filling(match, field, filled).items():
            features[name] = max(features.get(name, 0), value)
    for number, (element, described) in enumerate(zip(page.elements, match.described, strict=True)):
        if number == outcome.pressed:
            features |= prefixed("pressed_", described)
        elif element.role not in INPUTS:
            for name in ("named", "fit", "counted"):
                features[f"other_{name}"] = max(features.get(f"other_{name}", 0), described[name])
    return features


def _filling(match: Matching, field: Element, filled: Sequence[Element]) -> Features:
    """Signs that a field was given the wrong text."""
    spans = [span for span in match.wording.find(field.value) if span.text == field.value]
    if not spans:
        return {"text_unasked": 1}
    span, pairing = spans[0], match.pairing(field, spans[0])
    own = any(name.startswith("own_") for name in pairing)
    rival = any(name.startswith("rival_") for name in pairing)
    every = pairing["clause_every"]
    return {
        "text_bare": not span.quoted,
        "text_ordinary": not span.quoted and match.wording.names.isdisjoint(span.places),
        "text_partial": not span.quoted and span not in match.values,
        "text_names_control": any(stems(e.label) == stems(span.text) for e in match.page.elements),
        "text_misplaced": rival and not own and not every,
        "text_miscounted": pairing["clause_miscounts"],
        "text_repeated": not every and sum(e.value == field.value for e in filled) > 1,
    }
