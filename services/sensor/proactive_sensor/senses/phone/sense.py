"""Serving the phone's endpoint."""

import asyncio
import socket
import ssl
from ipaddress import ip_address
from pathlib import Path

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_runtime.web_server import serving
from proactive_sensor.senses.errors import NotRunning
from proactive_sensor.senses.outlet import Outlet
from proactive_sensor.senses.phone.address import PhoneAddress
from proactive_sensor.senses.phone.endpoint import Endpoint
from proactive_sensor.senses.roster import Source


def sources(settings: Settings) -> dict[str, Source]:
    return {"phone endpoint": listen}


async def listen(outlet: Outlet) -> None:
    phone = outlet.settings.senses.phone
    address = PhoneAddress.of(phone, outlet.home)
    _require_usable(phone.certificate)
    with address.listen() as listener:
        async with serving(Endpoint(outlet, address.token).app(), listener, phone.certificate):
            await asyncio.Event().wait()


async def check(settings: Settings, home: Home) -> str:
    address = PhoneAddress.of(settings.senses.phone, home)
    _require_usable(settings.senses.phone.certificate)
    host = ip_address(address.host)
    place = ("localhost" if host.is_unspecified else address.host, address.port)
    try:
        (await asyncio.to_thread(socket.create_connection, place, 3)).close()
    except OSError:
        address.listen().close()
        raise NotRunning from None
    if host.is_loopback:
        return f"Listens at {address.url}. A phone needs a tunnel, or `senses.phone.host`."
    caution = "" if address.secure else " It is not encrypted: use a VPN, or a certificate."
    return f"Listens at {address.url}.{caution}"


def _require_usable(certificate: Path | None) -> None:
    try:
        if certificate:
            ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(certificate)
    except OSError:
        raise ProactiveError(
            f"{certificate} is not a PEM file with both a certificate and its private key. "
            "Change `senses.phone.certificate`."
        ) from None
