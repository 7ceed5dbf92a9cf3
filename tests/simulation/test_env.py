import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from proactive_gym.simulation.env import FORMS
from proactive_schemas import Offer


@pytest.fixture(scope="module")
def env():
    return gymnasium.make("proactive_gym.simulation.env:Proactive-v0", days=2).unwrapped


@pytest.mark.filterwarnings("error")
def test_it_passes_the_checker(env):
    check_env(env)


def episode(env, step):
    total = 0
    for seed in range(2):
        (observation, _), over = env.reset(seed=seed), False
        while not over:
            assert observation in env.observation_space
            observation, reward, over, _, _ = step(observation)
            total += reward
    return total


def test_timely_help_pays_and_nagging_costs(env):
    def mind_reader(_):
        task = env._world.tasks[-1]
        return env.step(1 + FORMS.index(task.welcome[0]) if task.welcome and not task.helped else 0)

    nagging = episode(env, lambda _: env.offer(Offer(title="Tell a joke")))
    assert episode(env, mind_reader) > episode(env, lambda _: env.step(0)) == 0 > nagging


def test_an_action_out_of_range_is_refused(env):
    env.reset(seed=0)
    with pytest.raises(ValueError, match="from 0 to 8"):
        env.step(-1)
