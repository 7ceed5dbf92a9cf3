"""The table of gym commands."""

import click

from proactive_cli.lazy import LazyGroup

_SUMMARIES = {
    "data": "Download the public data sets.",
    "train": "Fit the classifiers to labelled rows and your own answers.",
    "train-reasoner": "Rebuild the embedded reasoner.",
    "train-routines": "Rebuild the weights that recognise a routine's steps.",
    "scenes": "List scenes, or write new ones and samples with a language model.",
    "simulate": "Play simulated people against the services.",
    "compare": "Run two configurations on the same simulated people.",
    "annotate": "Label candidate offers in a browser.",
    "export": "Write chats and preference pairs to fine-tune on.",
    "finetune": "Tune a language model with LoRA.",
    "practice": "Learn a web site by practising on it in a browser.",
    "bench": "Run a benchmark.",
}
COMMANDS = {
    name: (f"proactive_cli.gym.{name.replace('-', '_')}", text) for name, text in _SUMMARIES.items()
}


@click.group("gym", cls=LazyGroup, table=COMMANDS)
def command() -> None:
    """Train and measure."""
    from proactive_runtime.logs import configure_logs

    configure_logs("warning")  # or else they go to standard output, amid the JSON
