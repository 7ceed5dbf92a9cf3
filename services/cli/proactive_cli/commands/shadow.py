"""`proactive shadow`"""

import dataclasses
import json
from collections.abc import Iterator

import click

from proactive_cli.connection import on_bus
from proactive_cli.options import config_option, json_option
from proactive_cli.transcript import plain
from proactive_reward.comparison import ENOUGH_ANSWERS, Comparison, Scoreboard
from proactive_runtime.bus import Bus
from proactive_runtime.settings import Settings


@click.command("shadow")
@json_option
@config_option
def command(as_json: bool) -> None:
    """Compare the reward model with those in its shadow, over the stored history.

    A shadow judges every proposal, and nothing acts on what it says. Offers that you asked for are
    left out. "Lost" and "spared" count the offers that you accepted or rejected and that the shadow
    would have filtered. Brier error and AUC say how well `p_accept` foretold your answers, beside a
    constant guess. The gain is how much lower the shadow's Brier error is, give or take two
    standard errors.

    You answer only what the real model shows, so this cannot tell whether a shadow would have found
    better offers.
    """

    async def work(bus: Bus, settings: Settings) -> None:
        scoreboard = Scoreboard()
        async for _, message in bus.history(settings.user):
            scoreboard.note(message)
        comparisons = scoreboard.compare()
        if as_json:
            click.echo(json.dumps([dataclasses.asdict(found) for found in comparisons]))
        elif comparisons:
            click.echo(plain("\n\n".join("\n".join(_lines(found)) for found in comparisons)))
        elif settings.reward.shadow:
            click.echo("The shadow has judged no proposal yet. `proactive doctor` tries its file.")
        else:
            click.echo(
                "No model runs in shadow. Name an ONNX file in `reward.shadow`, and restart."
            )

    on_bus(work)


def _lines(found: Comparison) -> Iterator[str]:
    yield f"{found.model}. Proposals that both judged: {found.proposals}"
    yield f"  {'':14}{'shadow shows':>14}{'shadow filters':>16}"
    yield f"  {'real shows':14}{found.both_show:>14}{found.only_real:>16}"
    yield f"  {'real filters':14}{found.only_shadow:>14}{found.neither:>16}"
    if found.other_offer:
        yield f"  Where both show, it chose another offer in {found.other_offer}."
    if not found.accepted + found.rejected:
        yield "  You have answered none of these, so nothing says which is better."
        return
    yield f"  It would have lost {found.accepted_lost} of the {found.accepted} that you accepted,"
    yield f"  and spared you {found.rejected_spared} of the {found.rejected} that you rejected."
    if found.only_shadow:
        yield f"  Nobody knows how you would have answered the {found.only_shadow} it alone shows."
    if not found.scores:
        return
    yield f"  {f'{found.scored} answers':14}{'Brier error':>14}{'AUC':>16}"
    for name, scores in found.scores.items():
        auc = "n/a" if scores.auc is None else f"{scores.auc:.3f}"
        yield f"  {name:14}{scores.brier:>14.3f}{auc:>16}"
    yield f"  {_conclusion(found.brier_gain)}"


def _conclusion(gain: tuple[float, float] | None) -> str:
    if gain is None:
        return f"It takes {ENOUGH_ANSWERS} answers to say which is better."
    low, high = gain
    better = "The shadow is" if low > 0 else "The real model is" if high < 0 else "Neither is"
    return f"{better} clearly better: the shadow's gain is {low:+.3f} to {high:+.3f} (95%)."
