"""Material for a scene that lists none, taken from its entities and example events."""

import re
from itertools import pairwise

from proactive_gym.simulation.scene import Material, Scene

_QUOTED = re.compile(r"(?<!\w)['\"“]([^'\"”]{3,80})['\"”](?!\w)")
_FILE = re.compile(r"[\w-]+\.[a-z]{1,5}")
_TROUBLES = ("{} not responding", "{} will not sync", "{} settings missing", "{} keeps failing")


def material_of(scene: Scene) -> Material:
    if scene.material:
        return scene.material
    quoted = dict.fromkeys(_QUOTED.findall(" ".join(scene.environment.events_example)))
    files = [text for text in quoted if _FILE.fullmatch(text)]
    phrases = [text for text in quoted if len(text.split()) > 2]
    project, things = slug(scene.theme), [thing.lower() for thing in scene.things]
    ending = "py" if scene.setting == "coding" else "docx"
    return Material(
        project=project,
        files=files[:20] or [f"{project}.{ending}", "notes.md"],
        problems=[_TROUBLES[at % len(_TROUBLES)].format(thing) for at, thing in enumerate(things)],
        topics=[*phrases[:20], scene.theme.lower()],
        choices=[f"{one} vs {other}" for one, other in pairwise([*things, "doing it by hand"])],
    )


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())[:5])[:60] or "untitled"
