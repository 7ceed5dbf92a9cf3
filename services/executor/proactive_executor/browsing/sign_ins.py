"""The person's sign-ins: for each site, one private file with its cookies and web storage.

It is not encrypted, and cannot hold HTTP authentication or a token in session storage.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from proactive_executor.browsing.guard import checked_origin, origin_of
from proactive_executor.browsing.sites import site_name
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home, write_private
from proactive_runtime.textfile import read_text

FOLDER = "sign-ins"
MAX_BYTES = 8 * 2**20


class SignedOut(ProactiveError):
    """The site does not know the person. The text names the command that mends it."""

    def __init__(self, cause: str, url: str) -> None:
        super().__init__(f"{cause} Run: proactive sign-in {url}")


class SignIn(BaseModel):
    v: Literal[1] = 1
    url: str
    time: AwareDatetime
    gate: str = ""
    """The path to which the site sends a visitor whom it does not know."""
    profile: dict[str, Any] = Field(repr=False)
    """Playwright's storage state. It is as good as the password, and is never shown."""

    @property
    def public(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include={"v", "url", "time"})

    def save(self, home: Home) -> None:
        text = self.model_dump_json().encode()
        if len(text) > MAX_BYTES:
            raise ProactiveError(
                f"{self.url} stores over {MAX_BYTES // 2**20} MiB in the browser, too much to keep."
            )
        home.folder(FOLDER)
        write_private(file_of(home, self.url), text)

    @classmethod
    def read(cls, path: Path) -> "SignIn":
        try:
            return cls.model_validate_json(read_text(path, MAX_BYTES))
        except ValidationError as error:  # its text would quote the cookies
            newer = any(fault["loc"] == ("v",) for fault in error.errors())
            cause = "comes from a newer release" if newer else "is damaged"
            raise ProactiveError(f"{path} {cause}. Run `proactive sign-in URL` again.") from None

    @classmethod
    def find(cls, home: Home, url: str) -> "SignIn | None":
        path = file_of(home, url)
        return cls.read(path) if path.exists() else None


def file_of(home: Home, url: str) -> Path:
    """Two origins can share a tool's name, and must not share a session."""
    mark = hashlib.sha256(checked_origin(url).encode()).hexdigest()[:8]
    return home.data / FOLDER / f"{site_name(url)}-{mark}.json"


def files(home: Home) -> list[Path]:
    return sorted((home.data / FOLDER).glob("[!.]*.json"))


def readable(path: Path) -> SignIn | None:
    with suppress(ProactiveError):
        return SignIn.read(path)
    return None


def own_part(profile: Any, url: str) -> dict[str, Any]:
    """What the site itself is sent. The session at an identity provider is left out."""
    origin = checked_origin(url)
    host = urlsplit(origin).hostname or ""

    def is_sent(domain: str) -> bool:
        return domain.strip("[]") == host or (domain[:1] == "." and f".{host}".endswith(domain))

    return {
        "cookies": [cookie for cookie in profile["cookies"] if is_sent(cookie["domain"])],
        "origins": [kept for kept in profile["origins"] if origin_of(kept["origin"]) == origin],
    }
