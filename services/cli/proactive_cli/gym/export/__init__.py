"""`proactive gym export`"""

import click

from proactive_cli.gym.export import answers, practice, reasoner
from proactive_cli.gym.options import require_train_extra

_KINDS = (answers.proposer, answers.judge, answers.preferences, reasoner.command, practice.command)


@click.group("export", commands=_KINDS)
def command() -> None:
    """Write JSONL for `proactive gym finetune`, or for any other trainer.

    SOURCES are reward rows, saved taps and folders of gym runs. With none, your own history is
    read from the bus. Where thoughts are missing, the language model in the settings is sent the
    activity and writes them, so name a larger one than you will tune. What the benchmarks test on
    is left out, unless both its words and its time were changed.
    """
    require_train_extra()
