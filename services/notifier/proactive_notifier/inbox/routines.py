"""The routines page: each graph laid out from top to bottom, with a column for each branch."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, islice

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from proactive_notifier.inbox.actions import publish, read_form
from proactive_notifier.inbox.frame import mirror_of, page
from proactive_schemas import ROUTINES_KEY, Control, RoutineBoard, RoutineStep, new_id
from proactive_toolkit.sentence import ELSEWHERE

WIDTH, HEIGHT = 160, 88
COLUMN, ROW = 172, 120
LETTERS, LINES = 20, 3
LATEST = 8
"""So many activities are listed, to be corrected."""
ACTIONS = ("not_doing", "was_step")
_AWAY = re.compile(f"Went away|Came back|{ELSEWHERE}")


@dataclass(frozen=True)
class Box:
    step: RoutineStep
    x: int
    y: int

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.step.text, LETTERS, max_lines=LINES, placeholder="…")


@dataclass(frozen=True)
class Drawing:
    boxes: Sequence[Box]
    links: Sequence[tuple[str, bool]]
    """Each an SVG path, and whether it is one of several alternatives."""
    width: int
    height: int


def draw(steps: Sequence[RoutineStep]) -> Drawing:
    boxes = _boxes(steps)
    links = [
        (_link(boxes[before], box), before in box.step.after_any)
        for box in boxes.values()
        for before in _needs(box.step)
        if before in boxes
    ]
    width = max((box.x for box in boxes.values()), default=0) + WIDTH
    height = max((box.y for box in boxes.values()), default=0) + HEIGHT
    return Drawing(list(boxes.values()), links, width, height)


def _needs(step: RoutineStep) -> list[str]:
    return [*step.after, *step.after_any]


def _boxes(steps: Sequence[RoutineStep]) -> dict[str, Box]:
    """A column stays empty below a step for as long as a link runs down from it."""
    rows: dict[str, int] = {}
    needed_until: dict[str, int] = {}
    for step in steps:
        row = max((rows.get(id, -1) for id in _needs(step)), default=-1) + 1
        rows[step.id], needed_until[step.id] = row, row + 1
        needed_until |= {id: max(row, needed_until.get(id, 0)) for id in _needs(step)}
    boxes: dict[str, Box] = {}
    free_from: dict[int, int] = {}
    for step in sorted(steps, key=lambda step: rows[step.id]):
        row = rows[step.id]
        above = sorted(boxes[id].x for id in _needs(step) if id in boxes)
        x = next(x for x in chain(above, count(0, COLUMN)) if free_from.get(x, 0) <= row)
        free_from[x] = needed_until[step.id]
        boxes[step.id] = Box(step, x, row * ROW)
    return boxes


def _link(start: Box, end: Box) -> str:
    left, right, bend = start.x + WIDTH // 2, end.x + WIDTH // 2, end.y - (ROW - HEIGHT)
    middle = (bend + end.y) // 2
    return f"M{left} {start.y + HEIGHT}V{bend}C{left} {middle} {right} {middle} {right} {end.y}"


async def routines(request: Request) -> Response:
    mirror = mirror_of(request)
    board = await mirror.stored(ROUTINES_KEY, RoutineBoard) or RoutineBoard()
    today = mirror.view.timeline.days.get(mirror.view.now().date(), ())
    seen = (each for each in today if each.tone == "activity" and not _AWAY.match(each.text))
    return page(
        request,
        "routines.html",
        routines=[(routine, draw(routine.steps)) for routine in board.routines],
        box_size=(WIDTH, HEIGHT),
        latest=list(islice(seen, LATEST))[::-1],
    )


async def correct(request: Request) -> Response:
    form, mirror = await read_form(request), mirror_of(request)
    if form.get("action") not in ACTIONS:
        raise HTTPException(400, f"The choice must be one of: {', '.join(ACTIONS)}.")
    fields = {name: form.get(name) or None for name in ("action", "routine", "step", "activity_id")}
    id_ = new_id()
    await publish(request, Control, id=id_, **fields)
    if not await mirror.handled_by("agent"):
        raise HTTPException(503, "The agent is busy or not running. It will make the change later.")
    if refusal := mirror.view.receipts.get(id_):
        raise HTTPException(409, refusal)
    return RedirectResponse("/routines", 303)


ROUTES = [Route("/routines", routines), Route("/routines", correct, methods=["POST"])]
