"""Markdown checklists (`.md`). `#` is the title, `##` a phase, and each `###` a thread of it.

Each box is a step, ticked or not. In a file with no boxes, each list item is. The tag `@proactive`
lets the language model write a step.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from proactive_agent.proposers.routines.formats.builder import Item, Phase, build
from proactive_agent.proposers.routines.formats.outline import MAX_TEXT
from proactive_agent.proposers.routines.graph import Graph, Node, RoutineError
from proactive_schemas import Step
from proactive_toolkit.phrasing import shorten

if TYPE_CHECKING:
    from markdown_it.token import Token

_BOX = re.compile(r"\[[ xX]?\]\s*")
_FOR_AGENT = re.compile(r" ?@proactive\b", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


@dataclass
class _Section:
    name: str = ""
    steps: list[Item] = field(default_factory=list)
    threads: dict[str, list[Item]] = field(default_factory=dict)


def read_checklist(name: str, text: str) -> Graph:
    from markdown_it import MarkdownIt

    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    tokens = MarkdownIt().parse(text)
    items = {at + 2 for at, token in enumerate(tokens) if token.type == "list_item_open"}
    items &= {at for at, token in enumerate(tokens) if token.type == "inline"}
    # Beside boxes, plain bullets are remarks.
    items = {at for at in items if _BOX.match(_words(tokens[at]))} or items
    title, sections = "", [_Section()]
    steps = sections[0].steps
    for at, (opening, token) in enumerate(pairwise(tokens), 1):
        heading = opening.tag if opening.type == "heading_open" else ""
        if heading == "h1" and not title:
            title = _words(token)
        elif heading in ("h1", "h2"):
            sections.append(_Section(_words(token)))
            steps = sections[-1].steps
        elif heading == "h3":
            steps = sections[-1].threads.setdefault(_words(token), [])
        elif at in items and (step := _step(token, sections[-1].name)):
            steps.append(step)
    outline: list[Item | Phase] = []
    for section in sections:
        outline += section.steps
        if threads := {thread: own for thread, own in section.threads.items() if own}:
            outline.append(Phase(section.name, threads))
    if not outline:
        raise RoutineError("It has no steps. Write each as `- [ ] What to do`.")
    return build(name, title, outline)


def _step(token: "Token", phase: str) -> Item | None:
    words = _words(token)
    box = _BOX.match(words)
    text, for_agent = _FOR_AGENT.subn("", words[box.end() :] if box else words)
    if not (text := shorten(text, MAX_TEXT)):
        return None
    write = Step(tool="write", args={"instruction": text, "context": "{activity}"})
    line = token.map[0] + 1 if token.map else None
    return Item(Node("", text, phase=phase, plan=(write,) if for_agent else (), line=line))


def _words(token: "Token") -> str:
    parts = (
        " " if part.type.endswith("break") else part.content
        for part in token.children or ()
        if part.type != "html_inline"
    )
    return shorten("".join(parts), 2 * MAX_TEXT)
