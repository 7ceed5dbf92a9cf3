"""What was learned of each site, in a folder of its own under the home's `sites`.

`skill.json` has the addresses and the trial's result, and `policy.onnx` and `evaluator.onnx` the
networks. `attempts.jsonl` has every attempt with the pages' text, and `report/` the report with its
screenshots.
"""

import re
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from proactive_executor.browsing.guard import checked_origin
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home, write_private
from proactive_runtime.textfile import read_text
from proactive_schemas import explain

FOLDER = "sites"
TOOL_PREFIX = "site_"
SKILL, POLICY, EVALUATOR = "skill.json", "policy.onnx", "evaluator.onnx"
PERSONAL = "signed-in"
"""An empty file, as old as the oldest attempt that was made as the person."""
RECORDS = ("attempts.jsonl", "report")
MAX_SKILL_BYTES = 100_000


class SiteSkill(BaseModel):
    v: Literal[1] = 1
    url: str
    """Where the tool starts."""
    also: tuple[str, ...] = ()
    """Other origins that it may reach."""
    submits: bool
    """It has practised changing data, and so may do that."""
    signed_in: bool = False
    """It was practised behind a login, and is of no use without one."""
    successes: int = Field(ge=0)
    trials: int = Field(ge=1)
    practised: AwareDatetime

    def save(self, folder: Path, policy: bytes, evaluator: bytes) -> None:
        write_private(folder / POLICY, policy)
        write_private(folder / EVALUATOR, evaluator)
        write_private(folder / SKILL, self.model_dump_json(indent=2))

    @classmethod
    def read(cls, folder: Path) -> "SiteSkill":
        try:
            skill = cls.model_validate_json(read_text(folder / SKILL, MAX_SKILL_BYTES))
        except ValidationError as error:
            newer = any(fault["loc"] == ("v",) for fault in error.errors())
            cause = "it comes from a newer release" if newer else explain(error)
            raise ProactiveError(f"Cannot read {folder / SKILL}: {cause}.") from None
        for url in (skill.url, *skill.also):
            checked_origin(url)
        return skill


def site_name(url: str) -> str:
    """Its folder's name, which is also the end of its tool's."""
    return re.sub(r"[^a-z0-9]+", "_", checked_origin(url).partition("://")[2]).strip("_")[:100]


def site_folders(home: Home) -> dict[str, Path]:
    """By the name of the tool, which is there once a practice has finished."""
    folders = sorted((home.data / FOLDER).glob("*/"))
    return {f"{TOOL_PREFIX}{folder.name}": folder for folder in folders if folder.is_dir()}
