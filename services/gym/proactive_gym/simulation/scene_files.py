"""Reading and writing scenes and seed tasks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from proactive_gym.simulation.scene import Prose, Scene
from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text
from proactive_schemas import explain
from proactive_toolkit.yaml_limits import OverLimit, load_as_text

SHIPPED = Path(__file__).with_name("scenes")
MAX_BYTES = 8 * 2**20


class SeedTasks(BaseModel):
    """One kind of work in ProactiveAgent's `seedtask.yaml`."""

    tasks: list[Prose] = Field(min_length=1)
    sample_events: list[Prose] = []


def load_scenes(paths: Sequence[Path] = ()) -> list[Scene]:
    """The scenes in these files, or else our own."""
    return [scene for path in paths or sorted(SHIPPED.glob("*.yaml")) for scene in _scenes(path)]


def dump_scene(scene: Scene) -> str:
    """As an item of a list, so that scenes can be appended to a file one by one."""
    fields = scene.model_dump(exclude_none=True)
    return yaml.safe_dump([fields], sort_keys=False, allow_unicode=True, width=100)


def load_seed_tasks(path: Path) -> list[SeedTasks]:
    groups = TypeAdapter(dict[str, SeedTasks])
    try:
        return [
            group for found in _documents(path) for group in groups.validate_python(found).values()
        ]
    except ValidationError as error:
        raise ProactiveError(
            f"{path} holds no seed tasks ({explain(error)}). "
            "Under a name for each kind of work, list its `tasks`."
        ) from None


def _scenes(path: Path) -> list[Scene]:
    scenes: list[Scene] = []
    for found in _documents(path):
        for entry in found if isinstance(found, list) else [found]:
            try:
                scenes.append(Scene.model_validate(entry))
            except ValidationError as error:
                raise ProactiveError(
                    f"Scene {len(scenes) + 1} of {path} is not valid: {explain(error)}. "
                    "docs/formats.md shows the format."
                ) from None
    return scenes


def _documents(path: Path) -> list[Any]:
    # Editors and web pages bring spaces that YAML forbids, and that look no different.
    text = read_text(path, MAX_BYTES).replace("\xa0", " ").expandtabs(4)
    try:
        documents = list(filter(None, load_as_text(text)))
    except OverLimit as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ProactiveError(f"{path}{line}: {error.problem}") from None
    except yaml.YAMLError as error:
        problem = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise ProactiveError(f"{path} is not valid YAML: {problem}") from None
    if not documents:
        raise ProactiveError(f"{path} is empty. docs/formats.md shows the format.")
    return documents
