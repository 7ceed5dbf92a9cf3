from datetime import UTC

import pytest

from proactive_gym.simulation.run import Plan, first_midnight
from proactive_gym.simulation.scene_files import load_scenes


@pytest.fixture(scope="session")
def plan():
    return Plan(seed=1, people=2, days=1, start=first_midnight(UTC), scenes=load_scenes())
