"""Who a simulated person is. None of it reaches the bus, and all but `MEAN_TASTE` is assumed."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from pydantic import BaseModel

from proactive_gym.simulation.forms import FORMS, Form
from proactive_gym.simulation.scene import Scene, Setting

MEAN_TASTE = -0.5
"""With the spreads below, 41% of fitting offers are wanted. Annotators accepted 40% of theirs."""
TASTE_SPREAD = 2.0
SCENE_SPREAD = 0.5
STAKES_SPREAD = 1.0
"""How much one occasion differs from the next, in the units of taste."""
SCENES_EACH = 3


class ChangeOfMind(BaseModel):
    day: int
    form: Form
    taste: float


class Person(BaseModel):
    seed: str
    setting: Setting
    scenes: list[int]
    """Their projects, as places in the run's list of scenes."""
    tastes: dict[Form, float]
    """Above 0, they want that form of help on most of the occasions that it fits."""
    scene_tastes: dict[int, float]
    """Added to every taste in that scene: people want less help with what they know well."""
    change: ChangeOfMind | None
    patience: float
    """The irritation, in unwanted offers, at which they read only half of what is shown."""
    frankness: float
    """How often they reject an unwanted offer instead of letting it pass."""
    refocus_seconds: float
    """What an interruption costs them."""
    pace: float
    """How long their steps take, against the usual."""
    begins_at: float
    """The hour at which their day begins."""

    def dice(self, *occasion: object) -> Random:
        """Separate dice for each occasion, so that one answer does not reshuffle the future."""
        return Random("/".join(map(str, (self.seed, *occasion))))

    def taste(self, form: Form, scene: int, day: int) -> float:
        change = self.change
        if change and change.form == form and day >= change.day:
            return change.taste + self.scene_tastes[scene]
        return self.tastes[form] + self.scene_tastes[scene]

    def is_busy(self, day: int, time: datetime) -> bool:
        """Up to two spells a day, which nothing in their activity betrays."""
        dice, hour = self.dice("busy", day), time.hour + time.minute / 60
        starts = [self.begins_at + dice.uniform(0, 7) for _ in range(dice.randint(0, 2))]
        return any(0 <= hour - start < dice.uniform(0.5, 1.5) for start in starts)


def draw_person(seed: int, number: int, scenes: Sequence[Scene]) -> Person:
    """The settings take turns, so that each has its share of any number of people."""
    name = f"{seed}/{number}"
    dice = Random(name)
    settings = sorted({scene.setting for scene in scenes})
    setting = settings[number % len(settings)]
    fitting = [place for place, scene in enumerate(scenes) if scene.setting == setting]
    own = dice.sample(fitting, min(SCENES_EACH, len(fitting)))
    change = ChangeOfMind(
        day=dice.randint(2, 8), form=dice.choice(FORMS), taste=dice.gauss(MEAN_TASTE, TASTE_SPREAD)
    )
    return Person(
        seed=name,
        setting=setting,
        scenes=own,
        tastes={form: dice.gauss(MEAN_TASTE, TASTE_SPREAD) for form in FORMS},
        scene_tastes={place: dice.gauss(0, SCENE_SPREAD) for place in own},
        change=change if dice.random() < 0.5 else None,
        patience=dice.uniform(4, 12),
        frankness=dice.uniform(0.4, 0.95),
        refocus_seconds=dice.uniform(20, 90),
        pace=dice.uniform(0.8, 1.25),
        begins_at=dice.uniform(8, 10),
    )
