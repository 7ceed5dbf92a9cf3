"""A Gymnasium environment, for a policy of your own. Importing this registers `Proactive-v0`."""

from collections.abc import Sequence
from datetime import UTC
from pathlib import Path
from typing import Any, get_args

import gymnasium
import numpy as np
from gymnasium import spaces

from proactive_gym.simulation.forms import FORMS
from proactive_gym.simulation.procedural.engine import ProceduralEngine, weigh
from proactive_gym.simulation.run import Plan, first_midnight
from proactive_gym.simulation.scene_files import load_scenes
from proactive_gym.simulation.task import Answer
from proactive_schemas import Activity, Offer

CATEGORIES = (None, "search", "reading", "editing", "terminal", "call", "leisure", "messages")
ANSWERS = (None, *get_args(Answer))
MAX_TEXT = 300

_PRINTABLE = "".join(map(chr, range(32, 127)))

Observation = dict[str, Any]
Transition = tuple[Observation, float, bool, bool, dict[str, Any]]


class ProactiveEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is one person's days, and a step is one activity.

    Action 0 is silence; action `n` offers `FORMS[n - 1]` for the work in hand. The reward is the
    minutes that the person saved, less those that the interruption cost.
    """

    def __init__(self, days: int = 1, scenes: Sequence[str | Path] = ()) -> None:
        loaded = load_scenes([Path(path) for path in scenes])
        self._plan = Plan(seed=0, people=1, days=days, start=first_midnight(UTC), scenes=loaded)
        self._engine = ProceduralEngine(loaded)
        self.action_space = spaces.Discrete(1 + len(FORMS))
        self.observation_space = spaces.Dict(
            text=spaces.Text(MAX_TEXT, charset=_PRINTABLE),
            category=spaces.Discrete(len(CATEGORIES)),
            away=spaces.Discrete(2),
            hour=spaces.Box(0, 24, shape=(1,)),
            answer=spaces.Discrete(len(ANSWERS)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._world = self._plan.world(int(self.np_random.integers(2**32)), "sim")
        self._advance()
        return self._observe(None), self._info()

    def step(self, action: np.int64) -> Transition:
        if not self.action_space.contains(action):
            raise ValueError(f"the action must be a whole number from 0 to {len(FORMS)}")
        subject = self._world.tasks[-1].subject or self._activity.text
        return self.offer(Offer(kind=FORMS[action - 1], title=subject) if action else None)

    def offer(self, offer: Offer | None) -> Transition:
        """A step for a policy that writes its own offers, which must then name the right matter."""
        world, answer, minutes = self._world, None, 0.0
        if offer and not self._activity.away:
            record = world.respond(offer, self._activity.time, weigh(world, offer))
            answer, minutes = record.answer, record.seconds_saved / 60
        over = not self._advance()
        return self._observe(answer), minutes, over, False, self._info()

    def _advance(self) -> bool:
        if self._world.between_tasks:
            task = self._engine.draw_task(self._world)
            if task.day >= self._plan.days:
                return False
            self._world.begin(task)
        self._activity: Activity = self._world.act()
        return True

    def _observe(self, answer: Answer | None) -> Observation:
        activity = self._activity
        text = "".join(char if char in _PRINTABLE else "?" for char in activity.text[:MAX_TEXT])
        return {
            "text": text,
            "category": CATEGORIES.index(activity.category),
            "away": int(bool(activity.away)),
            "hour": np.array([activity.time.hour + activity.time.minute / 60], dtype=np.float32),
            "answer": ANSWERS.index(answer),
        }

    def _info(self) -> dict[str, Any]:
        return {"activity": self._activity.to_json()}


gymnasium.register("Proactive-v0", entry_point=f"{__name__}:ProactiveEnv")
