"""A stop's next departures in all the feeds, as the person reads them."""

from datetime import datetime

from proactive_executor.tool import Context, Finding, Output, Source, ToolError
from proactive_executor.tools.everyday.places import Place
from proactive_executor.tools.everyday.transit.feed import Feed
from proactive_executor.tools.everyday.transit.stops import WALK_METRES, find_stop, near_names
from proactive_executor.tools.everyday.transit.timetable import Departure, read_board
from proactive_toolkit.markdown import plain, table

MAX_DEPARTURES = 10
MAX_BRIEF = 4


def schedule(wanted: str | Place, context: Context) -> Output:
    tools = context.settings.tools
    feeds = [Feed(path) for path in tools.timetables]
    boards, briefs, sources, faults = [], [], [], []
    for feed in feeds:
        if stop := find_stop(feed, wanted):
            try:
                board = read_board(feed, stop, context.now, tools.date_order)
            except ToolError as fault:
                # Next season's feed may lie beside this one's.
                faults.append(fault)
                continue
            boards.append(_listed(stop.name, board.departures))
            briefs.append(_in_brief(stop.name, board.departures, context.now))
            if board.undated:
                some = plain(", ".join(board.undated[:MAX_DEPARTURES]))
                boards.append(f"Left out, since the feed gives no days for them: trips {some}.")
            sources.append(Source(title=feed.path.name))
    if boards:
        notes = [
            *(plain(str(one)) for one in faults),
            "These are timetabled times, without delays.",
        ]
        brief = "\n\n".join(briefs)
        plain_finding = Finding(preview=brief, holds_content=False)
        finding = wanted.finding(brief) if isinstance(wanted, Place) else plain_finding
        return Output(text="\n\n".join([*boards, *notes]), sources=sources, finding=finding)
    if faults:
        raise faults[0]
    if isinstance(wanted, str):
        near = "; ".join(near_names(feeds, wanted))
        advice = f"Did you mean: {near}?" if near else "Check its name."
        raise ToolError(f'Your timetables have no stop called "{wanted}". {advice}')
    raise ToolError(f"Your timetables have no stop within {WALK_METRES} m of {wanted.address}.")


def _in_brief(stop: str, leaving: list[Departure], now: datetime) -> str:
    lines = [
        f"- **{'about ' if one.estimated else ''}"
        f"{one.time:{'' if one.time.date() == now.date() else '%a '}%H:%M}** "
        f"{plain(one.route)} to {plain(one.towards)}"
        for one in leaving[:MAX_BRIEF]
    ]
    return "\n".join([f"From {plain(stop)}:", "", *lines]) if lines else _listed(stop, leaving)


def _listed(stop: str, leaving: list[Departure]) -> str:
    if not leaving:
        return f"Nothing leaves **{plain(stop)}** in the next 24 hours."
    rows = [
        [
            f"{one.time:%a} {'about ' if one.estimated else ''}{one.time:%H:%M}",
            plain(one.route),
            plain(one.towards),
        ]
        for one in leaving[:MAX_DEPARTURES]
    ]
    return f"From **{plain(stop)}**:\n\n{table(['Leaves', 'Line', 'Towards'], rows)}"
