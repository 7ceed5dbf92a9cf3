"""`proactive browser`: a paired copy of the extension, and how to load it."""

import json
from pathlib import Path

import click

from proactive_admin.settings_file import save_settings
from proactive_cli.options import config_option, json_option
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_sensor.senses.browser import pairing

_QUESTION = "Keep the address, title and text of the pages that you read, on this machine?"
_STEPS = """\
The extension is paired with this home. Its files hold the key, so give them to nobody.

Chrome, Chromium, Edge, Brave
  Open chrome://extensions, turn on Developer mode, press "Load unpacked", and choose
  {chromium}
Firefox ESR, Developer Edition, LibreWolf
  In about:config, set xpinstall.signatures.required to false. In about:addons, choose
  "Install Add-on From File", and then
  {firefox}
Other Firefox
  Load that file at about:debugging#/runtime/this-firefox. It lasts until Firefox closes.

If it is loaded already, reload it. `proactive doctor` says when it was last heard."""


@click.command("browser")
@click.option("--yes", "-y", is_flag=True, help="Agree that the text of pages is kept.")
@click.option(
    "--to",
    type=click.Path(file_okay=False, path_type=Path, resolve_path=True),
    help="Write the extension to this folder, for a browser that cannot read the data folder.",
)
@click.option(
    "--reset", is_flag=True, help="Choose a new port and key. Earlier copies stop working."
)
@json_option
@config_option
def command(yes: bool, to: Path | None, reset: bool, as_json: bool) -> None:
    """Write the browser extension that reports the pages you read, and say how to load it.

    It asks first whether their text may be kept. Run it again after an upgrade.
    """
    home = Home.find()
    if turn_on := not load_settings(home).content.pages:
        if not yes:
            click.confirm(_QUESTION, abort=True, err=True)
        save_settings(home, {"content.pages": True})
    if reset:
        pairing.unpair(home)
    chromium, firefox = pairing.write_extension(home, to or home.folder("browser"))
    facts = {"chromium": str(chromium), "firefox": str(firefox)}
    click.echo(json.dumps(facts) if as_json else _STEPS.format(**facts))
    if turn_on or reset:
        click.echo("Start `proactive up`, or restart it if it runs.", err=as_json)
