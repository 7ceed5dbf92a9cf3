"""`proactive init`"""

import asyncio
import sys

import click

from proactive_admin.settings_file import save_settings
from proactive_cli import setting_up
from proactive_cli.choosing_model import ask_about_model, with_key_in_keyring
from proactive_cli.questions import Choices, ask_list, folder, valid
from proactive_cli.transcript import plain
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import Settings, load_settings
from proactive_sensor.checks import check_desktop


@click.command("init")
@click.option(
    "--defaults",
    "--yes",
    "-y",
    is_flag=True,
    help="Ask nothing. A new settings file lists the defaults.",
)
def command(defaults: bool) -> None:
    """Choose a language model and what Proactive may see, and write the settings file.

    It also offers to set up your shell and to import your history. Run it again to change an
    answer; Enter keeps the present one. Without a terminal, it lets Proactive see nothing more.
    """
    configure_logs("error")
    home = Home.find()
    settings = load_settings(home)
    chosen: Choices = {}
    if not defaults:
        for title, ask in (
            ("Model", ask_about_model),
            ("Watchers", _watchers),
            ("Privacy", _privacy),
        ):
            click.secho(f"\n{title}", bold=True)
            chosen |= ask(settings, home)
    # Answers that were piped in are for the questions above, and are nobody's yes to more.
    if is_present := not defaults and sys.stdin.isatty():
        click.secho("\nMemory", bold=True)
        chosen |= setting_up.ask_about_memory(settings, home, chosen)
    save_settings(home, with_key_in_keyring(chosen))
    click.echo(f"\nWrote {home.config_file}.")
    if is_present:
        setting_up.finish(load_settings(home), home, chosen)
    else:
        click.echo("To remember more than titles, run `proactive init` at a terminal.")
    click.echo(
        "\nNext: `proactive up`, or restart it if it runs. `proactive doctor` tries each part."
    )


def _watchers(settings: Settings, _home: Home) -> Choices:
    click.echo(
        "ActivityWatch (activitywatch.net) tells which window is in front. Answer none to do\n"
        "without: the shell and the browser can report by themselves."
    )
    url = click.prompt(
        "Its address", default=settings.activitywatch.url, value_proc=valid("activitywatch", "url")
    )
    section = type(settings.activitywatch)(url=url, api_key=settings.activitywatch.api_key)
    trial = settings.model_copy(update={"activitywatch": section})
    for finding in asyncio.run(check_desktop(trial)) if section.enabled else ():
        click.echo(plain(f"  {finding.part}: {finding.detail} {finding.fix}"))
    return {"activitywatch.url": url}


def _privacy(settings: Settings, _home: Home) -> Choices:
    click.echo(
        "Password managers are left out, and so are private windows that can be told from others.\n"
        "Chrome and its relatives need our extension or ActivityWatch's. Safari's cannot\n"
        "be told, so all of Safari is left out until you name it in privacy.trusted_browsers.\n"
        "Messages, sign-ins, money and health are reduced to their category.\n"
        "Separate answers with commas; none empties a list."
    )
    exclude = ask_list(
        "Other apps, sites or words to leave out",
        settings.privacy.exclude,
        valid("privacy", "exclude"),
    )
    folders = ask_list("Folders that accepted work may read", settings.executor.folders, folder)
    current = str(settings.eagerness)  # it may be a number
    levels = click.Choice(list(dict.fromkeys(["quiet", "balanced", "eager", current])))
    eagerness = click.prompt("How readily to speak", type=levels, default=current)
    return {
        "privacy.exclude": exclude,
        "executor.folders": folders,
        "eagerness": Settings(eagerness=eagerness).eagerness,
    }
