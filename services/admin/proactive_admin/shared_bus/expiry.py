"""When the certificate that each running node shows will expire."""

import asyncio
import contextlib
import ssl
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from cryptography import x509

from proactive_admin.shared_bus.nodes import CLIENT_PORT
from proactive_runtime.bus.access import place
from proactive_runtime.finding import Finding

WARNING = timedelta(days=90)
PATIENCE_SECONDS = 3


async def expiring(urls: Sequence[str]) -> list[Finding]:
    """A warning for each node whose certificate has expired, or soon will."""
    now, found = datetime.now(UTC), []
    for url, ends in zip(urls, await asyncio.gather(*map(shown_until, urls)), strict=True):
        if ends and ends - now < WARNING:
            verb = "expired" if ends < now else "expires"
            detail = f"The certificate of {place(url)} {verb} on {ends:%Y-%m-%d}."
            fix = "The operator runs `proactive people renew`."
            found.append(Finding("certificate", "warn", detail, fix))
    return found


async def shown_until(url: str) -> datetime | None:
    """None if the node does not answer. Nothing is sent to it, so it need not be trusted."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with contextlib.suppress(OSError, ValueError):  # a timeout is an OSError too
        address = urlsplit(f"//{place(url)}")
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection(
                address.hostname, address.port or CLIENT_PORT
            )
            try:
                await reader.readline()  # the server greets in the clear
                await writer.start_tls(context, server_hostname=address.hostname)
                shown = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
            finally:
                writer.transport.abort()
        return x509.load_der_x509_certificate(shown).not_valid_after_utc
    return None
