"""Getting onto a bus: its addresses, TLS and credentials, and what a refusal means."""

import ssl
from typing import Any

import nats.errors

from proactive_runtime.bus.authority import trusting
from proactive_runtime.bus.nkeys import Credentials
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings.nats import NatsSettings

PING_SECONDS = 10
"""On a cluster, three of these without an answer and we try another node."""
_EXPIRED = 10
"""OpenSSL's X509_V_ERR_CERT_HAS_EXPIRED."""
_FRESH_FILE = "Ask the bus's operator for a new file, and run `proactive people join` on it."


class BusUnreachable(ProactiveError):
    """Nothing answers; it may come back."""


class CertificateExpired(BusUnreachable):
    """Services wait for its renewal."""


def connect_options(url: str, access: NatsSettings) -> dict[str, Any]:
    options: dict[str, Any] = {"servers": _nodes(url)}
    if len(options["servers"]) > 1:
        options["ping_interval"] = PING_SECONDS
    if access.authority:
        try:
            options["tls"] = trusting(access.authority)
        except (ssl.SSLError, TypeError):
            raise ProactiveError(
                f"`nats.authority` is not a PEM certificate. {_FRESH_FILE}"
            ) from None
    if access.credentials:
        try:
            credentials = Credentials.read(access.credentials)
        except ValueError:
            raise ProactiveError(f"`nats.credentials` is damaged. {_FRESH_FILE}") from None
        options["user_jwt_cb"] = credentials.jwt.encode
        options["signature_cb"] = lambda nonce: credentials.key.sign(nonce).encode()
        options["connect_timeout"] = 10  # a busy node's TLS handshake outlasts the default
    return options


def place(url: str) -> str:
    """The addresses without their tokens."""
    return ", ".join(node.rpartition("://")[2].rpartition("@")[2] for node in _nodes(url))


def refusal(url: str, access: NatsSettings, error: Exception) -> ProactiveError:
    at = place(url)
    if isinstance(error, ssl.SSLCertVerificationError) and error.verify_code == _EXPIRED:
        return CertificateExpired(
            f"The certificate of the bus at {at} has expired, or this machine's clock is wrong. "
            "The bus's operator renews it with `proactive people renew`."
        )
    if isinstance(error, ssl.SSLCertVerificationError):
        return ProactiveError(
            f"The certificate of the bus at {at} is not trusted ({error.verify_message}). "
            "Check `nats.url` and `nats.authority`."
        )
    if "authoriz" in str(error).lower() or "authentication" in str(error).lower():
        fix = _FRESH_FILE if access.credentials else "Correct them in `nats.url`."
        return ProactiveError(f"The bus at {at} refused our credentials. {fix}")
    if "maximum account active connections" in str(error).lower():
        return BusUnreachable(f"This account has all its connections to {at} in use. Close some.")
    is_stopping = "empty response from server" in str(error)
    if is_stopping or isinstance(error, OSError | nats.errors.NoServersError):
        return BusUnreachable(f"No bus answers at {at}. Start it, or mend `nats.url`.")
    return ProactiveError(f"Cannot use the bus at {at}: {error}. Check `nats.url`.")


def _nodes(url: str) -> list[str]:
    return [node.strip() for node in url.split(",") if node.strip()]
