"""What makes a simulated person's work and opinions."""

from typing import Protocol

from proactive_gym.simulation.task import Opinion, Task
from proactive_gym.simulation.world import World
from proactive_schemas import Offer


class Engine(Protocol):
    """It keeps nothing between calls: all is in the world, which is what lets a run resume."""

    async def next_task(self, world: World) -> Task:
        """What the person turns to. A task of a day beyond the run's last ends the run."""

    async def opinion(self, world: World, offer: Offer) -> Opinion: ...
