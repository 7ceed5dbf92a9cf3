"""Scenes for `proactive gym bench value --scenes`: YAML documents, parted by `---`.

```yaml
name: tar-into-nowhere
kind: solved
why: The same complaint ended two weeks earlier when the folder was made first.
any: [mkdir]
steps:
  - {day: 2, at: "10:30"}
  - project: photos
  - given: touch a.jpg && tar cf old.tar a.jpg
  - fail: tar xf old.tar -C out
  - run: mkdir out
  - run: tar xf old.tar -C out
  - {day: 16, at: "14:00"}
  - project: thesis
  - given: touch a.tex && tar cf drafts.tar a.tex
  - {fail: tar xf drafts.tar -C out, need: true}
```

Commands run as you, unconfined. Each has a new bash, the system's programs and no input, so a
variable or a `cd` does not last. Use nothing that needs the network or depends on being root. Quote
a YAML value that holds `: ` or ` #`, and within braces or brackets also `,` or `?`.

A page is its path below `/usr/share/doc`, in `python3.11/html/`, `git-doc/`,
`postgresql-doc-15/html/`, `sqlite3/`, `python-django-doc/html/` or `apache2-doc/manual/en/`. Its
first 40,000 characters are read, and `--save` shows the text as it is kept.

Every run first checks that each string of the fact stands in something seen before the need, that
the search or error of that moment does not hold the fact itself, and that nothing `absent` stands
in a page, file or output. `--check` does only that.

- Write what a person would do. Searches are a few keywords in their own words, not the page's.
- Make the fact the thing that they need, such as an option or a command. It should be in any
  passage that would help, and in none that would not. List the alternatives in `any`, since a
  preview is short.
- Any other offer counts as wrong, so end the earlier days with nothing broken, unless that is the
  need. Keep to a few minutes a day, before 17:00, so that no report is due.
- Make most scenes without a fact near misses: a page on the subject that lacks the answer, the same
  exception with another cause, an error that was never solved, the answer already in front of them.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import time
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text
from proactive_schemas import explain
from proactive_toolkit.yaml_limits import load_as_text

DEVELOPMENT = Path(__file__).with_name("development")
REPORTED = Path(__file__).with_name("reported")
MAX_BYTES = 8 * 2**20

WITH_FACT = ("seen", "solved", "further", "left_off", "meeting", "report")
Kind = Literal["seen", "solved", "further", "left_off", "meeting", "report", "near_miss", "quiet"]
Name = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,59}$")]
Words = Annotated[str, Field(min_length=1, max_length=2_000)]
Minutes = Annotated[float, Field(gt=0, le=1_440)]

_TAKES = {
    "day": {"at", "need"},
    "project": set(),
    "given": set(),
    "read": {"need", "seconds"},
    "skim": {"need", "seconds"},
    "visit": {"need", "seconds", "url", "text"},
    "search": {"need", "seconds"},
    "edit": {"need", "seconds", "text"},
    "run": {"need", "seconds"},
    "fail": {"need", "seconds"},
    "commit": {"need", "seconds"},
    "away": {"need"},
    "meeting": {"need", "agenda", "people"},
    "call": set(),
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Step(_Strict):
    """One verb, and the details that it takes."""

    day: Annotated[int, Field(ge=1, le=170)] | None = None
    """Leaves, and returns on that day. Day 1 is a Monday. A scene begins so."""
    project: Name | None = None
    """Works in `~/code/NAME` from here on, which begins as an empty git repository."""
    given: str | None = None
    """A script that sets the project up unseen. Its commits are a colleague's."""
    read: Words | None = None
    """Has this page in front for 150 seconds."""
    skim: Words | None = None
    """The same for 15 seconds. Its whole text is kept either way."""
    visit: Words | None = None
    """Opens any other page with this title, for 40 seconds."""
    search: Words | None = None
    """Searches the web for these words, for 35 seconds."""
    edit: Words | None = None
    """Has this file in the editor for 60 seconds."""
    run: Words | None = None
    """Runs a line that must succeed. As with the sensor, its output is not kept."""
    fail: Words | None = None
    """Runs a line that must fail."""
    commit: Words | None = None
    """Commits everything with this message."""
    away: Minutes | None = None
    """Leaves, and returns after so many minutes."""
    meeting: Words | None = None
    """Has a meeting of this title in ten minutes."""
    call: Minutes | None = None
    """Waits for that meeting, and is in the call for so many minutes."""

    at: time = time(10)
    """With `day`: the time of the return."""
    seconds: Annotated[float, Field(ge=10, le=7_200)] | None = None
    """Changes how long the step lasts."""
    url: str = ""
    """With `visit`, which needs it."""
    text: str | None = None
    """With `visit`, the page's text. With `edit`, the whole file when they are done."""
    agenda: str = ""
    """With `meeting`. It is kept when that begins, so the fact must be in something earlier."""
    people: tuple[str, ...] = ()
    """With `meeting`: who attends."""
    need: bool = False
    """Marks the moment of need: a search, a failure, a return or a meeting's announcement."""

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        verbs = self.model_fields_set & _TAKES.keys()
        if len(verbs) != 1:
            raise ValueError(f"a step has exactly one of {', '.join(_TAKES)}")
        if strays := self.model_fields_set - verbs - _TAKES[verb := min(verbs)]:
            raise ValueError(f"`{verb}` takes no `{min(strays)}`")
        if self.visit and not self.url:
            raise ValueError("`visit` needs a `url`")
        return self


class Scene(_Strict):
    name: Name
    """Unique, and in lower case."""
    kind: Kind
    """With a fact: `seen` (a page read earlier has the answer), `solved` (they ended this error
    before), `further` (a skimmed page has it, and they search on), `left_off`, `meeting`, and
    `report` (a stand-up or a work log). With none: `near_miss` and `quiet`."""
    why: Words
    """The author's reason for the label."""
    any: tuple[Words, ...] = ()
    """The fact: an offer must hold one of these strings."""
    all: tuple[Words, ...] = ()
    """And every one of these. Give either list, or both."""
    absent: tuple[Words, ...] = ()
    """What would have been the answer, and so must stand in no page, file or output."""
    steps: tuple[Step, ...] = Field(min_length=2)
    """What the person does. They leave two minutes after the last."""

    @property
    def has_fact(self) -> bool:
        return self.kind in WITH_FACT

    @property
    def pages(self) -> list[str]:
        return [*dict.fromkeys(page for step in self.steps if (page := step.read or step.skim))]

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if not self.steps[0].day:
            raise ValueError("the first step is a `day`")
        if self.has_fact != bool(self.any or self.all):
            raise ValueError(
                f"the kinds {', '.join(WITH_FACT)}, and no others, have `any` or `all`"
            )
        if sum(step.need for step in self.steps) != self.has_fact:
            raise ValueError("one step has `need: true` if there is a fact, and none otherwise")
        return self


def read_scenes(place: Path, names: Sequence[str] = ()) -> list[Scene]:
    """From a file, or a folder's. `names` choose by name or kind, and may have wildcards."""
    files = [place] if place.is_file() else sorted(place.glob("*.yaml"))
    scenes = [scene for file in files for scene in _read(file)]
    if not scenes:
        raise ProactiveError(f"There are no scenes in {place}. Try --development, or --scenes.")
    name, count = Counter(scene.name for scene in scenes).most_common(1)[0]
    if count > 1:
        raise ProactiveError(f"Two scenes in {place} are named {name}. Rename one.")
    for name in names:
        if not any(_is_named(scene, name) for scene in scenes):
            raise ProactiveError(f"No scene in {place} is named {name}. --check lists them.")
    return [s for s in scenes if not names or any(_is_named(s, name) for name in names)]


def _is_named(scene: Scene, name: str) -> bool:
    return name == scene.kind or fnmatchcase(scene.name, name)


def _read(file: Path) -> list[Scene]:
    try:
        documents = load_as_text(read_text(file, MAX_BYTES))
    except yaml.YAMLError as error:
        raise ProactiveError(f"{file} is not YAML that can be read: {error}") from None
    scenes = []
    for number, document in enumerate(filter(None, documents), 1):
        try:
            scenes.append(Scene.model_validate(document))
        except ValidationError as error:
            name = document.get("name", number) if isinstance(document, dict) else number
            raise ProactiveError(
                f"Scene {name} in {file}: {explain(error)}. docs/formats.md has the format."
            ) from None
    return scenes
