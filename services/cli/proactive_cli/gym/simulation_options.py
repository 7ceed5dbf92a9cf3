"""The options that say who is simulated, and for how long."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from proactive_runtime.settings import Settings

if TYPE_CHECKING:
    from proactive_gym.simulation.run import Plan

Command = TypeVar("Command", bound=Callable[..., Any])

scenes_option = click.option(
    "--scenes",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A YAML file of scenes, ours or ProactiveAgent's. By default, those that we ship.",
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["procedural", "model"]),
    default="procedural",
    show_default=True,
    help="What plays the people: seeded rules, or your language model.",
)


def crowd_options(people: int, days: int, seed: int) -> Callable[[Command], Command]:
    def option(name: str, default: int, least: int, most: int, text: str) -> Any:
        kind = click.IntRange(least, most)
        return click.option(name, type=kind, default=default, show_default=True, help=text)

    def decorate(command: Command) -> Command:
        for add in (
            option("--seed", seed, 0, 2**32, "Decides the people, their tastes and their days."),
            option("--days", days, 1, 365, "How many days each one works."),
            option("--people", people, 1, 1000, "How many people."),
        ):
            command = add(command)
        return command

    return decorate


def plan_of(settings: Settings, scenes: Sequence[Path], **choices: Any) -> "Plan":
    from proactive_gym.simulation.run import Plan, first_midnight
    from proactive_gym.simulation.scene_files import load_scenes

    return Plan(start=first_midnight(settings.zone), scenes=load_scenes(scenes), **choices)
