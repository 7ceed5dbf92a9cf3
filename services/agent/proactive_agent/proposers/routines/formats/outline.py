"""Our own format (`.yaml`) has a `title`, a list of `steps`, and optionally `version: 1`.

A step follows the one above it. In a step's place may stand a `phase` with `threads`, which are
named lists of steps that run side by side. The phase ends with all of them, or with any one if it
says `needs: any`. Phases may nest. Where no thread is named, each unbranched chain is one. A cycle,
an unknown step or an unknown field is refused with its line. A step is a text, or has these fields:

- `do`: what is done, which is also the offer's title.
- `plan`: up to five tool calls, each a `tool` with `args`. Without one, only people do the step.
- `after`, `after_any`: it needs all, or any one, of these instead of the step above. Give a step's
  text, its `id`, or a phase's name. `after: []` starts a branch.
- `id`, `thread`: a short name for it, and its thread.
- `minutes`: how long it takes, 5 by default.
- `like`: other ways to say it.
- `seen`: regular expressions, in any case, that are tried on `KIND: TEXT URL`. The kind is `edit`,
  `run`, `read`, `call` or `other`, and `proactive tap` shows the texts.
- `begins`: only such a step starts the routine. With `true`, its `seen` is enough. With `warily`, a
  title also needs a later step, or your return to it from another.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches

import yaml
from pydantic import JsonValue, ValidationError

from proactive_agent.proposers.routines.formats.builder import Item, Phase, build, slug
from proactive_agent.proposers.routines.graph import USUAL_MINUTES, Graph, Node, RoutineError
from proactive_agent.proposers.routines.pattern import Pattern
from proactive_agent.proposers.routines.placeholders import PLACEHOLDERS, named_in
from proactive_schemas import MAX_STEPS, Step, explain
from proactive_toolkit.yaml_limits import Limited, OverLimit

MAX_TEXT = 300
MAX_MINUTES = 24 * 60

_ROUTINE = ("version", "title", "steps")
_PHASE = ("phase", "threads", "needs")
_STEP = ("do", "id", "after", "after_any", "thread", "minutes", "plan", "like", "seen", "begins")
_BEGINS = ("true", "yes", "false", "no", "warily")
_PLAIN_TAGS = ("int", "float", "bool", "null")


def read_outline(name: str, text: str) -> Graph:
    # Node by node, to know each one's line.
    try:
        root = yaml.compose(text, Limited)
    except OverLimit as error:
        mark = error.problem_mark
        raise RoutineError(str(error.problem), mark.line + 1 if mark else None) from None
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        fix = "Indent with spaces, and quote a text that holds a colon or begins with a brace."
        raise RoutineError(f"It is not YAML: {problem}. {fix}", mark and mark.line + 1) from None
    if root is None:
        raise RoutineError("It is empty. Give it a `title` and a list of `steps`.")
    fields = _fields(root, _ROUTINE, needs="steps")
    if "version" in fields and _text(fields["version"]) != "1":
        raise _fault(fields["version"], "This release reads version 1 only. Upgrade Proactive.")
    title = _text(fields["title"]) if "title" in fields else ""
    return build(name, title, _items(fields["steps"]))


def _items(node: yaml.Node) -> list[Item | Phase]:
    return [_item(each) for each in _list(node)]


def _item(node: yaml.Node) -> Item | Phase:
    if isinstance(node, yaml.ScalarNode):
        return Item(Node("", _text(node), line=_line(node)))
    return _phase(node) if {"phase", "threads"} & _mapping(node).keys() else _step(node)


def _phase(node: yaml.Node) -> Phase:
    fields = _fields(node, _PHASE, needs="threads")
    needs = _choice(fields["needs"], "all", "any") if "needs" in fields else "all"
    threads = {name: _items(steps) for name, steps in _mapping(fields["threads"]).items()}
    name = _text(fields["phase"]) if "phase" in fields else ""
    return Phase(name, threads, needs == "any", _line(node))


def _step(node: yaml.Node) -> Item:
    fields = _fields(node, _STEP, needs="do")
    if "after" in fields and "after_any" in fields:
        raise _fault(node, "A step has `after` or `after_any`, not both.")
    link = fields.get("after") or fields.get("after_any")
    begins = _choice(fields["begins"], *_BEGINS) if "begins" in fields else "no"
    step = Node(
        id=slug(_text(fields["id"])) if "id" in fields else "",
        text=_text(fields["do"]),
        after=tuple(slug(_text(each)) for each in _list(link)),
        needs_one="after_any" in fields,
        thread=_text(fields["thread"]) if "thread" in fields else "",
        minutes=_minutes(fields["minutes"]) if "minutes" in fields else USUAL_MINUTES,
        plan=_plan(fields["plan"]) if "plan" in fields else (),
        like=tuple(map(_text, _list(fields.get("like")))),
        seen=tuple(map(_pattern, _list(fields.get("seen")))),
        begins=begins not in ("false", "no"),
        wary=begins == "warily",
        line=_line(link or node),
    )
    return Item(step, linked=link is not None)


def _plan(node: yaml.Node) -> tuple[Step, ...]:
    if len(calls := _list(node)) > MAX_STEPS:
        raise _fault(node, f"A plan has at most {MAX_STEPS} tool calls. Split the step.")
    return tuple(map(_call, calls))


def _call(node: yaml.Node) -> Step:
    _fields(node, ("tool", "args"), needs="tool")
    try:
        call = Step.model_validate(_value(node))
    except ValidationError as error:
        raise _fault(node, f"The tool call is wrong: {explain(error)}.") from None
    if unknown := named_in(call) - PLACEHOLDERS.keys():
        known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
        raise _fault(node, f"{{{min(unknown)}}} stands for nothing. There are {known}.")
    return call


def _value(node: yaml.Node) -> JsonValue:
    if isinstance(node, yaml.SequenceNode):
        return [_value(each) for each in node.value]
    if isinstance(node, yaml.MappingNode):
        fields = _mapping(node)
        if node.flow_style and len(fields) == 1 and not next(iter(fields.values())).value:
            return f"{{{next(iter(fields))}}}"  # a placeholder that was left unquoted
        return {name: _value(value) for name, value in fields.items()}
    # YAML would read 10:30 as the number 630, and 2026-01-02 as a date, which JSON lacks.
    if node.tag.rpartition(":")[2] in _PLAIN_TAGS and ":" not in node.value:
        try:
            return yaml.load(node.value, Limited)  # type: ignore[no-any-return]
        except (yaml.YAMLError, ValueError):
            pass
    return str(node.value)


def _minutes(node: yaml.Node) -> float:
    text = _text(node).replace(",", ".")
    if not re.fullmatch(r"\d*\.?\d{1,2}", text) or not 0 < float(text) <= MAX_MINUTES:
        raise _fault(node, f"`minutes` is a number above 0 and up to {MAX_MINUTES}, such as 2.5.")
    return float(text)


def _pattern(node: yaml.Node) -> Pattern:
    try:
        return Pattern(_text(node))
    except ValueError as error:
        raise _fault(node, f"`seen` takes regular expressions, and this has: {error}.") from None


def _choice(node: yaml.Node, *choices: str) -> str:
    if (text := _text(node).lower()) not in choices:
        raise _fault(node, f"{text!r} is not one of: {', '.join(choices)}.")
    return text


def _fields(node: yaml.Node, known: Collection[str], needs: str) -> dict[str, yaml.Node]:
    fields = _mapping(node)
    for key, _ in node.value:
        if (name := _text(key)) not in known:
            close = get_close_matches(name.lower(), known, n=1)
            fix = f"Did you mean `{close[0]}`?" if close else f"There are: {', '.join(known)}."
            quote = " Quote a step that holds a colon." if needs == "do" and not close else ""
            raise _fault(key, f"`{name}` is not a field here. {fix}{quote}")
    if needs not in fields:
        raise _fault(node, f"`{needs}` is missing. Add it.")
    return fields


def _mapping(node: yaml.Node) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _fault(node, "Write fields here, as `name: value`.")
    fields: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if fields.setdefault(_text(key), value) is not value:
            raise _fault(key, f"`{key.value}` is given twice. Is a `- ` missing before it?")
    return fields


def _list(node: yaml.Node | None) -> list[yaml.Node]:
    """One item needs no brackets."""
    if node is None or node.tag.endswith(":null"):
        return []
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.Node) -> str:
    text = " ".join(node.value.split()) if isinstance(node, yaml.ScalarNode) else ""
    if not 0 < len(text) <= MAX_TEXT:
        raise _fault(node, f"Write a text of up to {MAX_TEXT} characters here, quoted if need be.")
    return text


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1


def _fault(node: yaml.Node, problem: str) -> RoutineError:
    return RoutineError(problem, _line(node))
