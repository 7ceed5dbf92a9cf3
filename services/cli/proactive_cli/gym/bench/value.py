"""`proactive gym bench value`"""

from pathlib import Path

import click

from proactive_admin.replacements import Replacements
from proactive_cli.gym.bench.output import show
from proactive_cli.gym.service_options import replacement_options
from proactive_cli.options import json_option
from proactive_cli.stopping import finished

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("value")
@click.argument("names", nargs=-1)
@click.option("--data", type=_FOLDER, help="Debian's documentation, if not in /usr/share/doc.")
@click.option("--development", is_flag=True, help="Use the half that it was developed on.")
@click.option(
    "--scenes",
    "own",
    type=click.Path(exists=True, path_type=Path),
    help="Your own file or folder of scenes. Their commands run as you, unconfined.",
)
@click.option("--check", is_flag=True, help="Only check the scenes, and list pages and errors.")
@click.option("--save", type=_FOLDER, help="Only write the scenes here, as taps for `replay`.")
@click.option("--released", metavar="COMMAND", help="Also score this other `proactive` program.")
@click.option("--resume", type=_FOLDER, help="Keep each scene's outcome here, and reuse any there.")
@replacement_options
@json_option
def command(
    names: tuple[str, ...],
    data: Path | None,
    development: bool,
    own: Path | None,
    check: bool,
    save: Path | None,
    released: str | None,
    resume: Path | None,
    replacements: Replacements,
    as_json: bool,
) -> None:
    """Play scenes of several days, and see whether what is shown holds the fact that would help.

    NAMES choose scenes by name or kind, and may have wildcards. The services run with default
    settings and no language model. A scene takes about ten seconds of one core. --resume cannot
    tell that the product has changed: name a new folder then.
    """
    from proactive_gym.bench.value import run, scenes

    if own and development:
        raise click.UsageError("Give --scenes or --development, not both.")
    place = own or (scenes.DEVELOPMENT if development else scenes.REPORTED)
    recordings = finished(run.record(scenes.read_scenes(place, names), data))
    if check:
        click.echo("\n".join(line for each in recordings for line in run.outline(each)))
    if save:
        run.save(recordings, save)
        click.echo(f"Saved {len(recordings)} taps and index.json in {save}.", err=True)
    if not (check or save):
        playing = run.run(
            recordings,
            development=development,
            released=released,
            resume=resume,
            replacements=replacements,
        )
        show(finished(playing), as_json)
