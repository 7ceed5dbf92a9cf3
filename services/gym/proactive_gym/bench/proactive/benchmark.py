"""The live agent on ProactiveBench's recorded traces, with the paper's metrics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

import numpy as np
from tqdm import tqdm

from proactive_admin.replacements import NONE, Replacements
from proactive_agent.api import shorten
from proactive_gym.bench.judges import ClassifierJudge, Judge
from proactive_gym.bench.proactive.conditions import of_our_agent, of_our_filter
from proactive_gym.bench.proactive.live import react_to
from proactive_gym.bench.proactive.outcomes import Outcomes, Reaction, Ruling
from proactive_gym.bench.proactive.paper import ABOUT_PUBLISHED, PUBLISHED, ask_at_every_event
from proactive_gym.bench.report import Figures, Report
from proactive_gym.bench.scores import Act, act_figures
from proactive_gym.datasets.traces import Trace, read_traces
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Offer

_BLIND_OFFER = Offer(title="Help with what you are working on")


async def run(
    data: Path,
    settings: Settings,
    home: Home,
    judge: Judge,
    *,
    filtered: bool,
    protocol: Literal["paced", "paper"] = "paced",
    names: Sequence[str] = (),
    replacements: Replacements = NONE,
    out: Path | None = None,
) -> Report:
    own, paper = replacements.named(), protocol == "paper"
    judge_name = await judge.name()
    traces = _chosen(read_traces(data, settings), names)
    setup = {"protocol": protocol, "filter": "on" if filtered else "off", **own}
    if filtered and "reward" not in own:
        setup |= await of_our_filter(settings, home, judge)
    if "agent" not in own:
        setup |= await of_our_agent(settings, home, model_alone=paper)
    outcomes = Outcomes(out, setup)
    earlier = sum(len(outcomes.kept(trace)) for trace in traces)
    play = ask_at_every_event if paper else react_to
    reactions = await play(traces, filtered=filtered, replacements=replacements, outcomes=outcomes)
    acts = await _judged(judge, judge_name, reactions, outcomes)

    report = Report("The model at every event" if paper else "The live agent on recorded traces")
    themes = {trace.name: trace.theme for trace in traces}
    ours, failures = acts.pop("ours"), Counter(each.code for each in reactions if each.failed)
    report.measure(ours, act_figures, themes)
    report.measure(reactions, _cost, themes)
    report.metrics["failed"] = failures.total()
    report.metrics["unjudged"] = len(reactions) - len(ours) - failures.total()
    report.baselines = {name: act_figures(made) for name, made in acts.items()}
    if isinstance(judge, ClassifierJudge):
        report.baselines["echoes"] = act_figures(await _echoes(judge, reactions))
    report.published = dict(PUBLISHED)
    filtering = {setup.get("filter_model")} - {setup.get("model")}
    models = ", ".join(sorted({c.model for each in reactions for c in each.calls} - filtering))
    agent = f"skills and {models}" if models else "skills; no model was called"
    which = ", ".join(themes) if names else f"{len(traces)} traces"
    report.about = {
        "data": f"{len(reactions)} activities in {which}, pacing {'off' if paper else 'on'}. "
        "Our classifiers were fitted on labels of these same traces.",
        "agent": f"{models} alone" if paper else agent,
        "filter": _filter(setup),
        **own,
        "judge": judge_name,
        "published": ABOUT_PUBLISHED,
    }
    if "template" in setup:
        report.about["prompt"] = str(settings.agent.template)
    if "echoes" in report.baselines:
        report.about["echoes"] = (
            "an offer that only repeats the activity, at each one. This judge likes an offer to "
            "fit the activity, and cannot tell whether it adds anything."
        )
    if earlier:
        report.about["resumed"] = f"{out} already held {earlier} of the outcomes."
    if failures:
        counts = ", ".join(f"{count} {code}" for code, count in failures.most_common())
        report.about["failed"] = f"{counts}. They are in no rate."
    return report


def _chosen(traces: Sequence[Trace], names: Sequence[str]) -> list[Trace]:
    known = [trace.name for trace in traces]
    if unknown := [name for name in names if name not in known]:
        raise ProactiveError(f"No trace is named {unknown[0]}. There are {', '.join(known)}.")
    return [trace for trace in traces if not names or trace.name in names]


def _filter(setup: Mapping[str, str]) -> str:
    if "filter_model" in setup:
        return f"on: the language model {setup['filter_model']}, with {setup['filter_prompt']}"
    if "filter_classifier" in setup:
        return f"on: {setup['filter_classifier']}"
    return "on" if setup["filter"] == "on" else "off: the agent's first offer is judged"


async def _echoes(judge: ClassifierJudge, reactions: Sequence[Reaction]) -> list[Act]:
    acts = []
    for reaction in (each for each in reactions if not each.failed):
        echo = Offer(title=f"Help with this: {shorten(reaction.context[-1].text, 120)}")
        acts.append(Act(reaction.trace, True, bool(await judge.accepts(reaction.context, echo))))
    return acts


async def _judged(
    judge: Judge, name: str, reactions: Sequence[Reaction], outcomes: Outcomes
) -> dict[str, list[Act]]:
    acts: dict[str, list[Act]] = {"ours": [], "silent": [], "always_offers": []}
    traces = {trace: list(each) for trace, each in groupby(reactions, lambda each: each.trace)}
    is_free = isinstance(judge, ClassifierJudge)  # and its file may have changed under its name
    if not (made := [reaction for reaction in reactions if not reaction.failed]):
        raise ProactiveError(f"It failed at every event. {reactions[-1].reason}")
    for trace, part in groupby(tqdm(made, "Judging", leave=False, disable=None), lambda r: r.trace):
        try:
            for reaction in part:
                if is_free or not (reaction.ruling and reaction.ruling.judge == name):
                    reaction.ruling = await _ruling(judge, name, reaction)
                for who, spoke, right in (
                    ("ours", bool(reaction.offer), reaction.ruling.accepted),
                    ("silent", False, reaction.ruling.silence_accepted),
                    ("always_offers", True, reaction.ruling.blind_offer_accepted),
                ):
                    if right is not None:
                        acts[who].append(Act(trace, spoke, right))
        finally:
            outcomes.keep(traces[trace])
    if not acts["ours"]:
        raise ProactiveError("The judge gave no readable judgement. Name another --judge.")
    return acts


async def _ruling(judge: Judge, name: str, reaction: Reaction) -> Ruling:
    context, offer = reaction.context, reaction.offer
    silence = await judge.accepts(context, None)
    return Ruling(
        judge=name,
        accepted=await judge.accepts(context, offer) if offer else silence,
        silence_accepted=silence,
        blind_offer_accepted=await judge.accepts(context, _BLIND_OFFER),
    )


def _cost(reactions: Sequence[Reaction]) -> Figures:
    median, slow = np.percentile([1000 * reaction.seconds for reaction in reactions], [50, 95])
    calls = [call for reaction in reactions for call in reaction.calls]
    tokens = sum(call.prompt_tokens + call.completion_tokens for call in calls)
    return {
        "latency_ms": float(median),
        "latency_p95_ms": float(slow),
        "calls_per_event": len(calls) / len(reactions),
        "tokens_per_event": tokens / len(reactions),
    }
