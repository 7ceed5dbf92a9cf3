"""What a service's `checks` tell `proactive doctor`."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    part: str
    status: Literal["ok", "warn", "fail"]
    """`warn`: the product works without this part, but less well."""
    detail: str
    fix: str = ""
