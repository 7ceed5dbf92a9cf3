"""The benchmark from end to end, and fitting the weights that are shipped."""

import math
from collections.abc import Collection, Sequence
from pathlib import Path

from tqdm import tqdm

from proactive_agent.api import (
    Embed,
    Perceiver,
    RoutineWeights,
    field,
    greedy,
    least_entropy,
    look_ahead,
)
from proactive_gym.bench.report import Report
from proactive_gym.bench.routines import acted, planning, strangers
from proactive_gym.bench.routines.desktop_fitting import fit_desktop
from proactive_gym.bench.routines.desktop_folds import add_folds
from proactive_gym.bench.routines.fitting import Lesson, fit
from proactive_gym.bench.routines.following import add_desktop
from proactive_gym.bench.routines.seeing import Answer, answers_of, figures_of, nearest_steps
from proactive_gym.bench.routines.streams import Event, streams_of
from proactive_gym.bench.routines.watching import add_watching
from proactive_gym.bench.scores import share
from proactive_gym.datasets.cooking import Kitchen, read_kitchen
from proactive_gym.datasets.sources import data_folder
from proactive_gym.datasets.traces import read_traces
from proactive_runtime.settings import Settings
from proactive_schemas import Activity
from proactive_sensor.api import DEMO_DAY, read_recording
from proactive_toolkit.encoder import Encoder, ensure_encoder, with_shipped_encoder

FOLDS = 3
FOREIGN_STREAMS = 5
"""In each fold, this many streams are shown again to a library that lacks their recipes."""


def run_all(data: Path | None, settings: Settings, development: bool = False) -> Report:
    report = run(data, settings)
    report.title = "Routines, in recorded cooking and on an acted desktop"
    folder = acted.DEVELOPMENT if development else acted.REPORTED
    if development:
        add_folds(report, _embedder(settings))
    else:
        add_desktop(report, folder, _embedder(settings))
    add_watching(report, settings, folder)
    return report


def run(data: Path | None, settings: Settings) -> Report:
    """The part that needs no services."""
    folder = _cooking_folder(data)
    kitchen = read_kitchen(folder)
    report = Report("Routines, on recorded cooking", main_baseline="greedy")
    people = {recording.person for recording in kitchen.recordings}
    report.about["data"] = (
        f"{len(kitchen.recordings)} recordings of {len(kitchen.graphs)} recipes by {len(people)} "
        f"people. {kitchen.unmatched} recorded steps match no further step and are left out."
    )
    _add_planning(report, kitchen)
    if missing := sorted(kitchen.graphs.keys() - kitchen.paraphrases.keys()):
        report.about["left_out"] = f"There are no paraphrases for {', '.join(missing)}."
    if len(_captioned(kitchen)) < FOLDS:
        report.about["perception"] = f"Not measured: it needs {FOLDS} recipes with paraphrases."
        report.metrics |= dict.fromkeys(("trigger_mf1", "task_f1", "step_f1"), math.nan)
        return report
    unrelated, origin = _unrelated(folder.parent, settings)
    _add_perception(report, kitchen, unrelated, _embedder(settings))
    report.about["perception"] = (
        f"Model-written paraphrases, mixed with {origin}. Recipes are held out in {FOLDS} folds. "
        "These are text figures, not comparable with figures from video."
    )
    return report


def fit_to_all(data: Path | None, settings: Settings) -> RoutineWeights:
    """With no recipe held out, as the package's weights are."""
    folder = _cooking_folder(data)
    kitchen, (unrelated, _) = read_kitchen(folder), _unrelated(folder.parent, settings)
    recipes = _captioned(kitchen)
    graphs = [kitchen.graphs[name] for name in recipes]
    lesson = Lesson(kitchen, graphs, _streams(kitchen, recipes, unrelated), _embedder(settings))
    return fit(lesson)


def fit_to_desktop(settings: Settings) -> field.Field:
    return fit_desktop(_embedder(settings))


def _add_planning(report: Report, kitchen: Kitchen) -> None:
    recordings, pasts = kitchen.recordings, planning.pasts_of(kitchen.recordings)
    ticks = {}
    for name, rule, foresight in (
        ("greedy", greedy, planning.PAPER_FORESIGHT),
        ("entropy_rule", least_entropy, planning.PAPER_FORESIGHT),
        ("look_ahead", look_ahead, None),
    ):
        ticks[name] = planning.tick_figures(recordings, rule)
        report.add_baseline(name, ticks[name])
        report.add_baseline(name, planning.time_figures(recordings, pasts, rule, foresight))
    report.metrics |= report.baselines["look_ahead"] | ticks["entropy_rule"]
    report.metrics["choice_ms"] = planning.choice_milliseconds()
    report.about["planning"] = (
        "Figures in ticks (saved_steps, entropy, parallel_actions, and their strict forms) are the "
        "entropy rule's. Those in time are the look-ahead's; online, each person is held out."
    )


def _add_perception(
    report: Report, kitchen: Kitchen, unrelated: Sequence[Sequence[str]], embed: Embed
) -> None:
    recipes, library = _captioned(kitchen), list(kitchen.graphs.values())
    answers: list[Answer] = []
    nearest: list[Answer] = []
    foreign: list[Answer] = []
    ours, rivals = [], []
    for fold in tqdm(range(FOLDS), "Holding out", unit=" folds", leave=False, disable=None):
        held = recipes[fold::FOLDS]
        graphs = [kitchen.graphs[name] for name in recipes if name not in held]
        others = [trace for at, trace in enumerate(unrelated) if at % FOLDS != fold]
        withheld = {
            t for name in held for texts in kitchen.paraphrases[name].values() for t in texts
        }
        lessons = _streams(kitchen, [graph.name for graph in graphs], others)
        weights = fit(Lesson(kitchen, graphs, lessons, embed, withheld))
        streams = _streams(kitchen, held, unrelated[fold::FOLDS])
        own = list(answers_of(Perceiver(library, embed, weights), streams))
        report.breakdown[f"fold {fold + 1}"] = figures_of(own)
        answers += own
        nearest += nearest_steps(library, embed, streams)
        foreign += answers_of(Perceiver(graphs, embed, weights), streams[:FOREIGN_STREAMS])
        training = strangers.trials_of(kitchen, (graph.name for graph in graphs), graphs)
        follow, rival = (
            strangers.following_with(weights, embed),
            strangers.nearest_with(training, embed),
        )
        for trial in strangers.trials_of(kitchen, held, library):
            ours.append((trial, follow(trial)))
            rivals.append((trial, rival(trial)))
    mistaken = [bool(answer.sighting) for answer in foreign if answer.event.truth]
    report.metrics |= figures_of(answers)
    report.metrics["false_positive_rate_other_recipes"] = share(sum(mistaken), len(mistaken))
    report.metrics |= strangers.rejection_figures(ours)
    report.add_baseline("nearest_step", figures_of(nearest) | strangers.rejection_figures(rivals))
    report.add_baseline("silent", figures_of([Answer(answer.event) for answer in answers]))


def _cooking_folder(data: Path | None) -> Path:
    if data and (data / "task_graphs").is_dir():
        return data.absolute()
    return data_folder(data, "captaincook4d") / "captaincook4d"


def _captioned(kitchen: Kitchen) -> list[str]:
    return sorted({r.graph.name for r in kitchen.recordings} & kitchen.paraphrases.keys())


def _streams(
    kitchen: Kitchen, recipes: Collection[str], unrelated: Sequence[Sequence[str]]
) -> list[list[Event]]:
    recordings = [r for r in kitchen.recordings if r.graph.name in recipes]
    return streams_of(kitchen, recordings, unrelated)


def _unrelated(data: Path, settings: Settings) -> tuple[list[list[str]], str]:
    """At least one list of activities for each fold, and where they come from."""
    traces = read_traces(data, settings) if (data / "proactivebench").is_dir() else []
    texts = [[e.text for e in trace.events if isinstance(e, Activity)] for trace in traces]
    if len(texts) >= FOLDS:
        return texts, f"real activity from {len(texts)} ProactiveBench traces, also held out"
    day = [e.text for e in read_recording(DEMO_DAY, settings) if isinstance(e, Activity)]
    origin = "the made-up demo day, for want of ProactiveBench's traces beside the data"
    return [day[fold::FOLDS] for fold in range(FOLDS)], origin


def _embedder(settings: Settings) -> Embed:
    return Encoder(ensure_encoder(with_shipped_encoder(settings)), remembered=10_000).embed
