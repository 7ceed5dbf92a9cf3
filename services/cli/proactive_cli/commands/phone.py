"""`proactive phone`: what to type into a phone."""

import json

import click

from proactive_cli.options import config_option, json_option
from proactive_notifier.ntfy.keys import Keys
from proactive_runtime.home import Home
from proactive_runtime.settings import load_settings
from proactive_runtime.settings.tools import OFF
from proactive_sensor.senses.phone.address import PhoneAddress


@click.command("phone")
@json_option
@config_option
def command(as_json: bool) -> None:
    """Show where a phone sends what it notices, and where it gets offers. Keep both secret."""
    home = Home.find()
    settings = load_settings(home)
    facts: dict[str, str] = {}
    sending = "Off. Set `senses.phone.enabled` to true."
    receiving = "Off. Set `ntfy.url` to an ntfy server."
    if settings.senses.phone.enabled:
        address = PhoneAddress.of(settings.senses.phone, home)
        facts |= {"url": address.url, "token": address.token}
        sending = (
            f"POST {address.url}/notification (or location, health, image, video, audio)\n"
            f"  Authorization: Bearer {address.token}"
        )
    if settings.ntfy.url != OFF:
        topic = Keys.of(home).offers_topic
        facts |= {"ntfy_url": settings.ntfy.url, "ntfy_topic": topic}
        receiving = f"In the ntfy app, subscribe to {settings.ntfy.url}/{topic}"
    text = f"From the phone\n  {sending}\nTo the phone\n  {receiving}"
    click.echo(json.dumps(facts) if as_json else text)
