"""Trusting a shared bus's own certificate authority, for as long as the bus lives."""

import functools
import logging
import ssl
import time
from datetime import UTC, datetime

AUTHORITY_NAME = "Proactive bus authority"
NO_END = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)
"""RFC 5280's way to say that a certificate does not expire."""
_LONGEST_RUN = 365 * 24 * 3600


@functools.cache
def trusting(authority: str) -> ssl.SSLContext:
    """Raises `ssl.SSLError` or `TypeError` for what is no PEM certificate."""
    # asyncio complains of this, harmlessly, at the end of every connection that began in the clear.
    logging.getLogger("asyncio").addFilter(lambda record: "eof_received" not in str(record.msg))
    context = ssl.create_default_context(cadata=authority)
    match context.get_ca_certs():
        case [{"subject": ((("commonName", name),),), "notAfter": str(ends)}]:
            if (
                name == AUTHORITY_NAME
                and ssl.cert_time_to_seconds(ends) < time.time() + _LONGEST_RUN
            ):
                return ssl.create_default_context(cadata=_without_end(authority))
    return context


def _without_end(authority: str) -> str:
    """0.1.0 handed everybody an authority that lasts ten years, and its key does not change.

    What is trusted is that key and its name (RFC 5280, 6.1.1), so this copy may be signed by any
    key: OpenSSL does not check a trusted certificate's own signature. A node's dates still count.
    """
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    old = x509.load_pem_x509_certificate(authority.encode())
    copy = x509.CertificateBuilder(
        old.issuer,
        old.subject,
        old.public_key(),
        old.serial_number,
        old.not_valid_before_utc,
        NO_END,
        list(old.extensions),
    )
    signed = copy.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return signed.public_bytes(serialization.Encoding.PEM).decode()
