"""`proactive gym compare`"""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from proactive_admin.replacements import Replacements
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.options import in_a_folder, require_train_extra
from proactive_cli.gym.service_options import replacement_options, service_option
from proactive_cli.gym.simulation_options import (
    crowd_options,
    engine_option,
    plan_of,
    scenes_option,
)
from proactive_cli.options import json_option
from proactive_cli.stopping import finished
from proactive_gym.files import save
from proactive_runtime.settings import load_settings

_CONFIG = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("compare")
@click.argument("first", type=_CONFIG, required=False)
@click.argument("second", type=_CONFIG, required=False)
@crowd_options(people=15, days=3, seed=0)
@scenes_option
@engine_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="comparison.html",
    show_default=True,
    callback=in_a_folder,
    help="Where the report goes.",
)
@replacement_options
@service_option("--first-service", "first_own", "As --service, on the first side only.")
@service_option("--second-service", "second_own", "As --service, on the second side only.")
@json_option
def command(
    first: Path | None,
    second: Path | None,
    replacements: Replacements,
    first_own: dict[str, list[str]],
    second_own: dict[str, list[str]],
    out: Path,
    as_json: bool,
    **choices: Any,
) -> None:
    """Run the settings files FIRST and SECOND on the same people, and write an HTML report.

    Each goes on top of your own settings, on a throw-away bus. An empty file changes nothing.
    Sides that differ in a service need no files. PROACTIVE_… variables override both.
    """
    if not second and (first or not (first_own or second_own)):
        raise click.UsageError("Give two settings files, or --first-service or --second-service.")
    owns = [
        replace(replacements, commands={**replacements.commands, **own})
        for own in (first_own, second_own)
    ]
    require_train_extra()
    from proactive_gym.simulation.comparison.page import render
    from proactive_gym.simulation.comparison.trial import EVERYBODY, contrast, play_sides
    from proactive_gym.simulation.crowd import engine_for

    settings = load_settings()
    plan = plan_of(settings, **choices)
    with tempfile.TemporaryDirectory(prefix="proactive-compare-") as scratch:
        engine = engine_for(plan, settings)
        sides = finished(play_sides(plan, engine, [first, second], Path(scratch), owns))
    names = _names(first, second, owns)
    contrasts = contrast(*sides)
    report = contrasts[EVERYBODY].second
    report.title = f"{names[1]}, with {names[0]} as the baseline"
    report.add_baseline(names[0], contrasts[EVERYBODY].first.metrics)
    report.about = {"figures": "simulated", **replacements.named(), "report": str(out)}
    show(report, as_json)
    save(out, render(plan, names, contrasts))


def _names(first: Path | None, second: Path | None, owns: list[Replacements]) -> list[str]:
    """Each side by what sets it apart."""
    parts: list[list[str]] = [[], []]
    if first and second:
        parts = [
            [str(path) if first.name == second.name else path.name] for path in (first, second)
        ]
    one, other = (own.named().items() for own in owns)
    for part, own in zip(parts, (one - other, other - one), strict=True):
        part += [f"{name}={command}" for name, command in sorted(own)]
    return [", ".join(part) or f"side {side}" for side, part in enumerate(parts, 1)]
