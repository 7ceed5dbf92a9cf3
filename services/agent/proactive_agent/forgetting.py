"""What `forget` and retention take from the agent's state. Its history follows the stream."""

from datetime import datetime

from proactive_agent.personas.book import Book
from proactive_agent.proposers.routines.following import Following
from proactive_agent.state import AgentState
from proactive_runtime.traces import Traces


def blank_state(state: AgentState) -> AgentState:
    """The budget stays, or forgetting would buy more model calls."""
    steering = state.steering.model_copy(update={"muted": []})
    return AgentState(budget=state.budget, steering=steering)


def forget_learned(state: AgentState, traces: Traces) -> None:
    _forget_personas(state.personas, traces)
    _forget_routines(state.routines, traces)
    state.rejected = [
        title
        for title in state.rejected
        if not (traces.echoes(title) or traces.shown_by(None, title))
    ]
    state.trim_undoable()
    outcomes = state.outcomes
    outcomes.offered = [e for e in outcomes.offered if not traces.may_be_behind(e.id, e.time)]
    state.steering.unmute(lambda kind: traces.shown_by(None, kind))


def expire_learned(state: AgentState, before: datetime) -> None:
    routines, outcomes = state.routines, state.outcomes
    outcomes.offered = [each for each in outcomes.offered if each.time >= before]
    routines.lessons = [each for each in routines.lessons if each.activity.time >= before]
    state.personas.hunches = {
        key: recent
        for key, evidence in state.personas.hunches.items()
        if (recent := [piece for piece in evidence if piece.time >= before])
    }


def _forget_personas(book: Book, traces: Traces) -> None:
    """A drawn persona goes with any of its evidence. If it is true, it is soon drawn again."""
    book.hunches = {
        key: evidence
        for key, evidence in book.hunches.items()
        if not any(traces.shown_by(piece.time, piece.text) for piece in evidence)
    }
    for persona in list(book.personas):
        if any(traces.shown_by(e.time, e.text, persona.text) for e in persona.evidence):
            book.personas.remove(persona)
            traces.add_echo(persona.text)


def _forget_routines(following: Following, traces: Traces) -> None:
    """A routine ends only if it is itself forgotten. A step whose offer goes is due again."""
    gone = {
        name: run
        for name, run in following.runs.items()
        if traces.shown_by(run.seen, name, run.project, run.file)
        or (len(following.by_person(name)) == 1 and traces.shown_by(run.seen))
    }
    following.drop(gone)
    following.lessons = [
        each
        for each in following.lessons
        if not (
            traces.has_activity(each.activity)
            or traces.shown_by(each.activity.time, each.routine, *each.texts)
        )
    ]
    for run in following.runs.values():
        run.taken = [each for each in run.taken if not traces.shown_by(each.time)]
        run.captions = [each for each in run.captions if not traces.shown_by(each.time)]
        run.settled = {id: step for id, step in run.settled.items() if id in run.activities}
        run.handovers = {
            step: handover
            for step, handover in run.handovers.items()
            if traces.offers.isdisjoint(handover.offers)
        }
    taught = {name for name, run in gone.items() if run.stage == "finished"}
    following.habits = {
        name: habits
        for name, habits in following.habits.items()
        if not (name in taught or traces.shown_by(None, name))
    }
