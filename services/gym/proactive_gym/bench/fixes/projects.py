"""Projects for `proactive gym bench fixes --projects`: a YAML list, or a folder of such files.

```yaml
- name: area
  language: shell
  command: sh test.sh
  files:
    area.sh: |
      # Width and height.
      echo $(($1 + $2))
    test.sh: |
      test "$(sh area.sh 2 3)" = 6
  history: uncommitted
  worked:
    - {file: area.sh, old: "$1 + $2", new: "$2 * $1"}
  fault: {file: area.sh, lines: [2]}
  fix:
    - {file: area.sh, old: "+", new: "*"}
  hidden:
    files: {checks/more.sh: 'test "$(sh area.sh 4 5)" = 20'}
    command: sh checks/more.sh
  earlier:
    command: sh cost.sh
    files: {cost.sh: "test $((4 + 3)) = 12"}
    fix: [{file: cost.sh, old: "+", new: "*"}]
    commit: Multiply
```

Their commands run as you, unconfined. `--check` only shows that each project fails, that its
reference fix is right, and that its history and its twin are as written.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text
from proactive_schemas import derive_id, explain
from proactive_toolkit.yaml_limits import Limited

MAX_BYTES = 2**20
HERE = Path(__file__).parent
SETS = {
    "reported": [HERE / "reported"],
    "development": [HERE / "development"],
    "all": [HERE / "development", HERE / "reported"],
}


def _inside(name: str) -> str:
    parts = PurePosixPath(name).parts
    if not parts or parts[0] in ("/", ".git") or ".." in parts:
        raise ValueError(f"{name!r} is no file within the project")
    return name


File = Annotated[str, AfterValidator(_inside)]


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Edit(_Written):
    file: File
    old: str
    """Occurs once. Empty to make a new file."""
    new: str
    """What takes its place."""


class Fault(_Written):
    file: File
    lines: list[int] = Field(min_length=1)
    """From 1. A cause that names any of them is right."""


class Hidden(_Written):
    files: dict[File, str] = {}
    """Added only after the fix, with other inputs than the visible test has."""
    command: str
    """Must pass too, for the fix to be right."""


class Broken(_Written):
    """What a project and its twin both have."""

    command: str
    """The one that fails."""
    files: dict[File, str]
    """The text of each, as it is now."""
    fix: list[Edit] = []
    """The reference fix. Give this, or `ran`."""
    ran: list[str] = []
    """Commands that mend it."""

    @model_validator(mode="after")
    def _has_a_remedy(self) -> Self:
        if not (self.fix or self.ran):
            raise ValueError("give a `fix`, or the commands that `ran`")
        edited(self.files, self.fix)
        return self


class Earlier(Broken):
    """Another project, in which the person met the same fault and mended it."""

    commit: str | None = None
    """The message with which they committed the fix, if they did."""


class Project(Broken):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")
    """Unique, and in lower case."""
    language: Literal["python", "javascript", "c", "go", "rust", "make", "shell"]
    """It is skipped where that toolchain is missing."""
    history: Literal["never", "uncommitted", "committed"]
    """It never worked, or broke in uncommitted edits, or in the last commit."""
    worked: list[Edit] = []
    """What turns the files back into those that worked."""
    fault: Fault
    """Where the cause is."""
    hidden: Hidden
    """The check that the fixer never sees."""
    earlier: Earlier | None = None
    """Its twin, which has the fields of `Broken`, and perhaps the message of a `commit`."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if (self.history == "never") == bool(self.worked):
            raise ValueError("give `worked` unless the history is `never`, and only then")
        edited(self.files, self.worked)
        length = len(self.files.get(self.fault.file, "").splitlines())
        if not all(1 <= line <= length for line in self.fault.lines):
            raise ValueError("the `fault` names a line that is not there")
        return self


def edited(files: Mapping[str, str], edits: Iterable[Edit]) -> dict[str, str]:
    result = dict(files)
    for edit in edits:
        text = result.get(edit.file, "")
        if text.count(edit.old) != 1:
            raise ValueError(f"{edit.old!r} must occur exactly once in {edit.file}")
        result[edit.file] = text.replace(edit.old, edit.new)
    return result


def load(places: Sequence[Path]) -> list[Project]:
    """From YAML files, and folders of them."""
    files = [
        file
        for place in places
        for file in (sorted(place.glob("*.yaml")) if place.is_dir() else [place])
    ]
    projects = [project for file in files for project in _read(file)]
    if not projects:
        named = ", ".join(map(str, places))
        raise ProactiveError(f"There are no projects in {named}. Name YAML files that hold some.")
    name, times = Counter(project.name for project in projects).most_common(1)[0]
    if times > 1:
        raise ProactiveError(f"{times} projects are called {name}. Give each a name of its own.")
    return projects


def chosen(
    projects: Sequence[Project], names: Sequence[str], limit: int | None = None
) -> list[Project]:
    """`names` choose by name or language, and may have wildcards. None choose all."""

    def is_named(project: Project, name: str) -> bool:
        return name == project.language or fnmatchcase(project.name, name)

    for name in names:
        if not any(is_named(project, name) for project in projects):
            raise ProactiveError(f"No project is named {name}. --check lists them.")
    named = [each for each in projects if not names or any(is_named(each, n) for n in names)]
    # Shuffled, so that the first few of a run that is cut short are not all of one language.
    return sorted(named, key=lambda project: derive_id(project.name))[:limit]


def _read(file: Path) -> list[Project]:
    try:
        written = yaml.load(read_text(file, MAX_BYTES), Limited)
        return TypeAdapter(list[Project]).validate_python(written)
    except ValidationError as error:
        raise ProactiveError(f"{file}: {explain(error)}. docs/formats.md has the format.") from None
    except yaml.YAMLError as error:
        raise ProactiveError(f"{file} is not YAML that can be read: {error}") from None
