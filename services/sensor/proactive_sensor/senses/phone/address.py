"""Where a phone reaches the sensor."""

import socket
from dataclasses import dataclass

from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.process.address import address_of
from proactive_runtime.settings.senses import PhoneSense


@dataclass(frozen=True)
class PhoneAddress:
    """The port never moves by itself, since a phone would not find it again."""

    host: str
    port: int
    token: str
    secure: bool

    @classmethod
    def of(cls, phone: PhoneSense, home: Home) -> "PhoneAddress":
        kept = address_of(home, "phone")
        return cls(phone.host, phone.port or kept.port, kept.token, bool(phone.certificate))

    @property
    def url(self) -> str:
        host = socket.gethostname() if self.host in ("0.0.0.0", "::") else self.host
        host = f"[{host}]" if ":" in host else host
        return f"{'https' if self.secure else 'http'}://{host}:{self.port}/v1"

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family)
        except OSError as error:
            raise ProactiveError(
                f"Cannot listen at {self.host}, port {self.port}: {error.strerror}. "
                "Change `senses.phone.host` or `senses.phone.port`."
            ) from None
