"""What every message has, and the field types that carry its limits."""

import hashlib
import re
import uuid
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

DEFAULT_USER = "me"
USER_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
MAX_LINE = 4_000
MAX_TEXT = 100_000

_UNSENDABLE = re.compile("[\x00\ud800-\udfff]")


def sendable(text: str) -> str:
    """Replace NULs and lone surrogates, which window titles hold and UTF-8 or D-Bus cannot."""
    return _UNSENDABLE.sub("\ufffd", text)


def new_id() -> str:
    return uuid.uuid4().hex[:20]


def derive_id(*parts: object) -> str:
    """The same id for the same parts, safe in a file name, a KV key or a URL."""
    joined = "\x1f".join(map(str, parts))
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:20]


def _plausible(time: datetime) -> datetime:
    # Leaves room for date arithmetic, which overflows near years 1 and 9999.
    if not 1970 <= time.year <= 2200:
        raise ValueError("must lie between the years 1970 and 2200")
    return time


_clean = BeforeValidator(lambda value: sendable(value) if isinstance(value, str) else value)

Name = Annotated[str, Field(min_length=1, max_length=200), _clean]
Line = Annotated[str, Field(max_length=MAX_LINE), _clean]
Sentence = Annotated[str, Field(min_length=1, max_length=MAX_LINE), _clean]
Text = Annotated[str, Field(max_length=MAX_TEXT), _clean]
Probability = Annotated[float, Field(ge=0, le=1)]
Time = Annotated[AwareDatetime, AfterValidator(_plausible)]


class Part(BaseModel):
    """An immutable piece of a message. Unknown fields are ignored, so senders may add their own."""

    model_config = ConfigDict(
        frozen=True, extra="ignore", allow_inf_nan=False, use_attribute_docstrings=True
    )

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True, by_alias=True)


class Message(Part):
    KIND: ClassVar[str]

    v: Literal[1] = 1
    """The format's version."""
    id: Name = Field(default_factory=new_id)
    """Unique to this message. Left out, it is derived from the place in the stream."""
    user: str = Field(default=DEFAULT_USER, pattern=USER_PATTERN)
    """Whose message it is. The subject always overrides it."""
    time: Time = Field(default_factory=lambda: datetime.now(UTC))
    """When the thing happened, in RFC 3339. Left out, it is when the stream stored it."""
    cause: Name | None = None
    """The id of the message that this one answers."""

    @property
    def subject(self) -> str:
        return f"proactive.{self.KIND}.{self.user}"
