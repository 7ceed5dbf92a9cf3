"""`proactive gym annotate`"""

import asyncio
import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path

import click

from proactive_cli.options import config_option, json_option
from proactive_gym.annotation.agreement import Agreement, Summary, summarise
from proactive_gym.annotation.folder import Folder
from proactive_gym.annotation.sheet import Sheet
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings, load_settings
from proactive_toolkit.model import LanguageModel

MAX_MOMENTS = 1000


@click.command("annotate", context_settings={"show_default": True})
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for answers and rows. By default NAME.labels, here, after the first file.",
)
@click.option(
    "--moments", type=click.IntRange(1, MAX_MOMENTS), default=100, help="Ask about at most these."
)
@click.option(
    "--model",
    "names",
    multiple=True,
    help="A model at your endpoint to ask for candidates, in place of the usual one. Repeat it.",
)
@click.option("--no-model", is_flag=True, help="Ask no language model for candidates.")
@click.option(
    "--quorum", type=click.IntRange(1), default=1, help="The answers a moment needs to give rows."
)
@click.option("--port", type=click.IntRange(0, 65_535), default=0, help="0 keeps the last one.")
@click.option(
    "--report", is_flag=True, help="Write the rows and print the agreement, with no page."
)
@json_option
@config_option
def command(
    files: Sequence[Path],
    out: Path | None,
    moments: int,
    names: Sequence[str],
    no_model: bool,
    quorum: int,
    port: int,
    report: bool,
    as_json: bool,
) -> None:
    """Serve a page on which people label candidate offers, and write rows for `gym train`.

    FILES are ActivityWatch exports, ProactiveBench traces, saved taps or folders of gym runs. To
    go on with a labelling, name the same files again, or just its folder.

    For somebody at another machine, send them that folder, which holds the recorded activity, and
    copy their file back into its `ballots`. An offer is valid by majority, and help was needed if
    everyone accepted the same offer.
    """
    if names and no_model:
        raise click.UsageError("Give --model or --no-model, not both.")
    home = Home.find()
    folder = Folder(files[0], quorum)
    if len(files) > 1 or out or not folder.sheet_file.exists():
        folder = Folder(out or Path(f"{files[0].resolve().stem}.labels"), quorum)
        asyncio.run(
            _begin(folder, files, moments, None if no_model else names, load_settings(home))
        )
    sheet = folder.sheet()
    rows = folder.write_rows(sheet)
    if not report:
        from proactive_gym.annotation.server import serve

        with folder.held():
            serve(folder, sheet, home, port, lambda url: _invite(sheet, url))
        rows = folder.write_rows(sheet)
    summary = summarise(sheet.questions, folder.ballots())
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(summary) | {"rows": rows}))
    else:
        _print(summary, rows, folder)


async def _begin(
    folder: Folder,
    sources: Sequence[Path],
    moments: int,
    names: Sequence[str] | None,
    settings: Settings,
) -> None:
    """Candidates are gathered once, so that every annotator judges the same ones."""
    from proactive_gym.annotation.gather import digest, gather
    from proactive_gym.export.taps import files_in

    files = list(files_in(sources))
    if not folder.sheet_file.exists():
        models = [] if names is None else await _models(names, settings)
        folder.begin(await gather(files, moments, models, settings))
    elif folder.sheet().recordings != digest(files):
        raise ProactiveError(
            f"{folder.path} holds the labels of other recordings. Name a new folder with --out, "
            f"or go on with those: proactive gym annotate {folder.path}"
        )


async def _models(names: Sequence[str], settings: Settings) -> list[LanguageModel]:
    if names:
        return [LanguageModel(settings.model.model_copy(update={"name": name})) for name in names]
    usual = LanguageModel(settings.model)
    if await usual.available():
        return [usual]
    click.echo(f"{usual.problem} Candidates come from the other proposers.", err=True)
    return []


def _invite(sheet: Sheet, url: str) -> None:
    click.echo(f"Moments to label: {len(sheet.questions)}. Ctrl-C stops. Open {url}", err=True)


def _print(summary: Summary, rows: int, folder: Folder) -> None:
    for name, count in summary.answered.items():
        click.echo(f"{name} answered {count} of {summary.moments}.")
    click.echo(f"Agreement on each offer: {_worded(summary.offers)}")
    click.echo(f"Agreement on rejecting all: {_worded(summary.silence)}")
    for name, each in summary.proposers.items():
        click.echo(f"{name}: {each.accepted:.0%} of {each.votes} votes accept")
    advice = f" Train on them with: proactive gym train {folder.rows_file}" if rows else ""
    click.echo(f"Rows: {rows:,}.{advice}")


def _worded(found: Agreement) -> str:
    if found.observed is None:
        return "no moment has two answers yet"
    alpha = "undefined" if found.alpha is None else f"{found.alpha:.2f}"
    return f"{found.observed:.0%} of votes on {found.compared}, Krippendorff's alpha {alpha}"
