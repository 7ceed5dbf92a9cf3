"""Reading a list that a running service keeps, and asking the service to change it."""

from typing import Any, TypeVar

import click
from pydantic import BaseModel, ValidationError

from proactive_cli.connection import decided, on_bus
from proactive_cli.transcript import plain
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import Settings
from proactive_schemas import Control, explain

M = TypeVar("M", bound=BaseModel)

PATIENCE = 30
"""Seconds to wait for the service, which may be asking a model."""
_REFUSALS = ("persona_refused", "routine_refused", "standing_refused")


async def stored_list(bus: Bus, settings: Settings, key: str, model: type[M], what: str) -> M:
    stored = await (await bus.bucket(settings.user)).get(key)
    try:
        return model.model_validate_json(stored or b"{}")
    except ValidationError as error:
        raise ProactiveError(f"The {what} cannot be read ({explain(error)}). Upgrade.") from None


async def send_change(bus: Bus, settings: Settings, service: str, **fields: Any) -> None:
    """`fields` are a control's. The service's answer is printed."""
    try:
        control = Control(user=settings.user, **fields)
    except ValidationError as error:
        raise ProactiveError(f"That cannot be sent: {explain(error)}.") from None
    if not (answer := await decided(bus, control, service, PATIENCE)):
        click.echo(f"Sent. The {service} is busy or not running, and will make the change later.")
    elif answer.code in _REFUSALS:
        raise ProactiveError(plain(answer.reason))
    else:
        click.echo(plain(answer.reason))


def tell_agent(**fields: Any) -> None:
    on_bus(lambda bus, settings: send_change(bus, settings, "agent", **fields))
