"""A certificate authority of the bus's own, which signs its nodes and nothing else."""

import ipaddress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from proactive_runtime.bus.authority import AUTHORITY_NAME, NO_END

LIFETIME = timedelta(days=3650)
"""Of a node's certificate. The authority's has no end, since every desktop holds a copy."""


@dataclass(frozen=True)
class Identity:
    certificate: str
    key: str = field(repr=False)


def new_authority() -> Identity:
    return _authority(ec.generate_private_key(ec.SECP256R1()))


def lasting_authority(authority: Identity) -> Identity:
    """0.1.0 made it for ten years. With the same key and name, either copy vouches for a node."""
    ends = x509.load_pem_x509_certificate(authority.certificate.encode()).not_valid_after_utc
    return authority if ends == NO_END else _authority(_key_of(authority))


def _authority(key: ec.EllipticCurvePrivateKey) -> Identity:
    name = _name(AUTHORITY_NAME)
    others = ("digital_signature", "content_commitment", "key_encipherment", "data_encipherment")
    unused = dict.fromkeys((*others, "key_agreement", "encipher_only", "decipher_only"), False)
    draft = (
        _draft(name, key, name, key, NO_END)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(x509.KeyUsage(key_cert_sign=True, crl_sign=True, **unused), critical=True)
    )
    return _identity(draft.sign(key, hashes.SHA256()), key)


def node_identity(authority: Identity, host: str, lifetime: timedelta = LIFETIME) -> Identity:
    """Nodes also show it to each other, as clients."""
    signer = _key_of(authority)
    issuer = x509.load_pem_x509_certificate(authority.certificate.encode()).subject
    key = ec.generate_private_key(ec.SECP256R1())
    uses = [ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH]
    draft = (
        _draft(_name("Proactive bus node"), key, issuer, signer, datetime.now(UTC) + lifetime)
        .add_extension(x509.SubjectAlternativeName([_address(host)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage(uses), critical=False)
    )
    return _identity(draft.sign(signer, hashes.SHA256()), key)


def _draft(
    name: x509.Name,
    key: ec.EllipticCurvePrivateKey,
    issuer: x509.Name,
    signer: ec.EllipticCurvePrivateKey,
    ends: datetime,
) -> x509.CertificateBuilder:
    begins = min(datetime.now(UTC), ends) - timedelta(days=1)  # some clocks run behind
    signed_by = x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key())
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(begins)
        .not_valid_after(ends)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(signed_by, critical=False)
    )


def _key_of(identity: Identity) -> ec.EllipticCurvePrivateKey:
    key = serialization.load_pem_private_key(identity.key.encode(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _address(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _identity(certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> Identity:
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return Identity(certificate.public_bytes(pem).decode(), secret.decode())
