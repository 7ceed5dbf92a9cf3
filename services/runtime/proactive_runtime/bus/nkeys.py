"""NATS's Ed25519 keys, and the credentials file that holds one beside its JWT."""

import base64
import binascii
import re
import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

_SEED = 18 << 3
_PREFIXES = {"operator": 14 << 3, "account": 0, "user": 20 << 3}
_BLOCK = re.compile(r"-{3,}\s*BEGIN[^\n]*\n\s*([\w.=-]+)")


@dataclass(frozen=True)
class Key:
    seed: str = field(repr=False)

    @classmethod
    def new(cls, kind: Literal["operator", "account", "user"]) -> "Key":
        prefix = _PREFIXES[kind]
        head = bytes([_SEED | prefix >> 5, (prefix & 31) << 3])
        return cls(_encode(head + secrets.token_bytes(32)))

    @property
    def public(self) -> str:
        first, second = _decode(self.seed)[:2]
        prefix = (first & 7) << 5 | second >> 3
        return _encode(bytes([prefix]) + self._private().public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        return base64url(self._private().sign(text.encode()))

    def _private(self) -> "Ed25519PrivateKey":
        # Only a shared bus needs it, so it stays out of other processes' memory.
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        return Ed25519PrivateKey.from_private_bytes(_decode(self.seed)[2:])


@dataclass(frozen=True)
class Credentials:
    jwt: str
    key: Key

    @classmethod
    def read(cls, text: str) -> "Credentials":
        """Raises `ValueError` for anything but a whole file."""
        jwt, seed = _BLOCK.findall(text)
        if not seed.startswith("SU") or len(_decode(seed)) != 34:
            raise ValueError("not a user's seed")
        return cls(jwt, Key(seed))

    @property
    def text(self) -> str:
        blocks = {"NATS USER JWT": self.jwt, "USER NKEY SEED": self.key.seed}
        return "".join(
            f"-----BEGIN {name}-----\n{body}\n------END {name}------\n"
            for name, body in blocks.items()
        )


def base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _checksum(raw: bytes) -> bytes:
    return binascii.crc_hqx(raw, 0).to_bytes(2, "little")


def _encode(raw: bytes) -> str:
    return base64.b32encode(raw + _checksum(raw)).decode().rstrip("=")


def _decode(text: str) -> bytes:
    raw = base64.b32decode(text + "=" * (-len(text) % 8))
    if raw[-2:] != _checksum(raw[:-2]):
        raise ValueError("wrong checksum")
    return raw[:-2]
