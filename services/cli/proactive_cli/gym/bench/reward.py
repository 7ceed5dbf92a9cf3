"""`proactive gym bench reward`"""

from pathlib import Path

import click

from proactive_cli.gym.bench.judge_options import (
    is_endpoint,
    judge_model_option,
    judge_settings,
    judge_template_option,
)
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, in_a_folder, plot_option, require_train_extra
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.settings import load_settings

PLOTTED = ("official_f1", "heldout_f1", "heldout_auc", "heldout_need_auc")
PLOTTED_OF_A_JUDGE = ("official_mn", "official_nr", "official_cd", "official_fa", "official_f1")


@click.command("reward")
@data_option
@click.option(
    "--judge",
    metavar="URL|FILE",
    help="Measure this in place of ours: an OpenAI-compatible endpoint, with any key in "
    "JUDGE_API_KEY, or an accept classifier's ONNX file, which judges the offers.",
)
@judge_model_option
@judge_template_option
@click.option(
    "--replies",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=in_a_folder,
    help="Keep that model's replies in this file, as JSON lines, and resume from it.",
)
@click.option(
    "--need",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A need classifier's ONNX file, to judge the silences in place of ours.",
)
@json_option
@plot_option
@config_option
def command(
    data: Path | None,
    as_json: bool,
    plot: Path | None,
    judge: str | None = None,
    judge_model: str | None = None,
    judge_template: Path | None = None,
    replies: Path | None = None,
    need: Path | None = None,
) -> None:
    """Score a reward model against people's labels: the MN, NR, CD and FA table.

    By default, our classifiers on the official split and with each trace held out.
    """
    asks = is_endpoint(
        judge, judge_model=judge_model, judge_template=judge_template, replies=replies
    )
    if asks and need:
        raise click.UsageError("A language model judges the silences too. Leave out --need.")
    require_train_extra()
    from proactive_gym.bench.reward.classifiers import run
    from proactive_gym.bench.reward.judges import run_files, run_model

    data, settings = data_folder(data, "proactivebench"), load_settings()
    if judge and asks:
        endpoint = judge_settings(judge, judge_model, settings)
        report = finished(run_model(data, settings, endpoint, judge_template, replies))
    elif judge or need:
        report = run_files(data, settings, Path(judge) if judge else None, need)
    else:
        report = run(data, settings)
    show(report, as_json, plot, PLOTTED_OF_A_JUDGE if judge or need else PLOTTED)
