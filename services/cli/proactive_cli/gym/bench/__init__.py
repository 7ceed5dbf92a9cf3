"""The table of benchmarks."""

import click

from proactive_cli.lazy import LazyGroup

_SUMMARIES = {
    "value": "Whether shown offers hold the fact that would help.",
    "fixes": "Finding and mending the faults of broken projects, and refusing cheats.",
    "reward": "A reward model against people's labels.",
    "offers": "The trigger and filter choosing among labelled offers.",
    "proactive": "The live agent on twelve recorded traces, before a judge.",
    "learning": "Ten days of simulated people, with learning on and off.",
    "variety": "Generated activity beside the recorded traces.",
    "context": "The reasoner on ContextAgentBench.",
    "tuned": "A language model by itself, before and after fine-tuning.",
    "routines": "Following recorded recipes, and working alongside.",
    "practice": "Practice on MiniWoB++ pages, scored by their own reward.",
    "recall": "Memory's search, on long conversations.",
    "answers": "Memory's answers to questions of fact, and its silences.",
    "languages": "Memory's search in other languages, and across them.",
    "search": "Memory's speed and size with 200,000 items.",
    "speed": "Latency, memory and idle cost, beside their floors.",
    "scale": "A thousand people through two agents and two rewards.",
    "replicas": "What a second agent gains when the model is slow.",
    "inbox": "The inbox's speed with a month of history.",
}
BENCHMARKS = {name: (f"proactive_cli.gym.bench.{name}", text) for name, text in _SUMMARIES.items()}


@click.group("bench", cls=LazyGroup, table=BENCHMARKS)
def command() -> None:
    """Run a benchmark. With --json, each prints {"metrics": {…}, "baselines": {…}}.

    Beside those are `intervals`, `breakdown` and `about`. Rates are fractions of 1, and one that
    is undefined is null.
    """
