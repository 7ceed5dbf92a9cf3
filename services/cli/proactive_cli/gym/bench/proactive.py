"""`proactive gym bench proactive`"""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from proactive_admin.replacements import Replacements
from proactive_cli.gym.bench.judge_options import (
    is_endpoint,
    judge_model_option,
    judge_settings,
    judge_template_option,
)
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import data_option, in_a_folder, plot_option, require_train_extra
from proactive_cli.gym.service_options import replacement_options
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_gym.datasets.sources import data_folder
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings, load_settings
from proactive_runtime.settings.model import ModelSettings
from proactive_toolkit.model import LanguageModel

if TYPE_CHECKING:
    from proactive_gym.bench.judges import Judge

PLOTTED = ("f1", "accuracy", "speaking_rate", "false_alarm")


@click.command("proactive")
@click.argument("traces", nargs=-1)
@data_option
@click.option(
    "--protocol",
    type=click.Choice(["paced", "paper"]),
    default="paced",
    show_default=True,
    help="The services as they run for a person; or the model alone, asked at every event.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=in_a_folder,
    help="Write each event's outcome here, as JSON lines, and go on from any that are there.",
)
@replacement_options
@click.option(
    "--judge",
    metavar="URL|FILE",
    help="An OpenAI-compatible endpoint, with any key in JUDGE_API_KEY, or an accept classifier. "
    "Without it ours judges, and so our filter is off.",
)
@judge_model_option
@judge_template_option
@click.option(
    "--filter/--no-filter",
    "filtered",
    default=None,
    help="Judge what the reward service passes, or the agent's first offer. By default the filter "
    "is on if it is yours, or when paced with a --judge.",
)
@json_option
@plot_option
@config_option
def command(
    traces: tuple[str, ...],
    data: Path | None,
    protocol: Literal["paced", "paper"],
    out: Path | None,
    replacements: Replacements,
    judge: str | None,
    judge_model: str | None,
    filtered: bool | None,
    as_json: bool,
    plot: Path | None,
    judge_template: Path | None = None,
) -> None:
    """Play the twelve recorded traces through the real services, and judge what they did.

    TRACES choose some of them, such as code_11. A classifier judges only the offers, and people's
    labels then judge the silences. For a slow model, raise `model.timeout`.
    """
    own = replacements.commands.keys()
    if protocol == "paper" and own - {"reward", "notifier"}:
        raise click.UsageError(
            "With --protocol paper only the model proposes. An agent of your own chooses its "
            "moments itself, so leave --protocol out."
        )
    if filtered is False and own & {"reward", "notifier"}:
        raise click.UsageError("With --no-filter no reward or notifier would run.")
    if filtered is None:
        filtered = bool(own & {"reward", "notifier"} or (judge and protocol == "paced"))
    asks = is_endpoint(judge, judge_model=judge_model, judge_template=judge_template)
    require_train_extra()
    from proactive_gym.bench.proactive.benchmark import run
    from proactive_reward.scorer import SHIPPED
    from proactive_toolkit.encoder import with_shipped_encoder

    home, data = Home.find(), data_folder(data, "proactivebench")
    settings = load_settings(home)
    if judge and asks:
        chosen = _model_judge(judge_settings(judge, judge_model, settings), judge_template)
    else:
        judging = settings if judge else with_shipped_encoder(settings)
        chosen = _classifier_judge(Path(judge or SHIPPED), data, judging)
    work = run(
        data,
        settings,
        home,
        chosen,
        filtered=filtered,
        protocol=protocol,
        names=traces,
        replacements=replacements,
        out=out,
    )
    show(finished(work), as_json, plot, PLOTTED)


def _model_judge(endpoint: ModelSettings, template: Path | None) -> "Judge":
    from proactive_gym.bench.judges import ModelJudge
    from proactive_reward.api import JudgePrompt

    return ModelJudge(LanguageModel(endpoint), JudgePrompt(template, "--judge-template"))


def _classifier_judge(path: Path, data: Path, settings: Settings) -> "Judge":
    from proactive_gym.bench.judges import ClassifierJudge
    from proactive_gym.datasets.reward_rows import moments_of, read_official
    from proactive_toolkit.encoder import load_encoder

    train, test = read_official(data)
    return ClassifierJudge(path, load_encoder(settings), moments_of([*train, *test]))
