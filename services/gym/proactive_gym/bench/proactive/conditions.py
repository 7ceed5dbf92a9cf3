"""What the outcomes of our agent and filter depend on, so that only the same run is resumed."""

import filecmp
import hashlib

from proactive_agent.api import load_need, need, own_prompt
from proactive_gym.bench.judges import ClassifierJudge, Judge, ModelJudge
from proactive_reward.api import SHIPPED, JudgePrompt, load_scorer
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import derive_id
from proactive_toolkit.classifier import Classifier
from proactive_toolkit.model import LanguageModel, ModelError

_INSTEAD = "cannot judge what the filter passed. Name another --judge, or add --no-filter."


async def of_our_agent(settings: Settings, home: Home, *, model_alone: bool) -> dict[str, str]:
    """A model that is down would be measured as one that is quiet, so it is an error."""
    deciding = settings.agent.model_dump_json(exclude={"template"}, exclude_defaults=True)
    setup = {"settings": derive_id(deciding, settings.eagerness, settings.model.temperature)[:8]}
    if settings.agent.template:
        setup["template"] = derive_id(own_prompt.load(settings.agent.template).source)[:8]
    if not model_alone and (trigger := load_need(settings, home).classifier).path != need.SHIPPED:
        setup["trigger"] = _named(trigger)
    if settings.local_model.enabled:
        return setup | {"model": settings.local_model.source}
    try:
        return setup | {"model": (await LanguageModel(settings.model).endpoint()).model}
    except ModelError as error:
        if model_alone or error.code != "no_model":
            raise ProactiveError(f"The agent's model cannot be asked. {error}") from None
        return setup


async def of_our_filter(settings: Settings, home: Home, judge: Judge) -> dict[str, str]:
    """A filter passes what it likes, so as the judge it would find all its choices good."""
    reward, own = settings.reward, load_scorer(settings, home).classifier
    if isinstance(judge, ClassifierJudge) and _are_alike(judge.classifier, own):
        raise ProactiveError(
            f"{judge.classifier.path} is the filter's own classifier, or was fitted on the same "
            f"labels, so it {_INSTEAD}"
        )
    deciding = (settings.eagerness, reward.learning, reward.hourly_calls, reward.daily_calls)
    setup = {"filter_settings": derive_id(*deciding)[:8]}
    if own.path != SHIPPED:
        setup["filter_classifier"] = _named(own)
    if reward.judge != "model":
        return setup
    setup["filter_prompt"] = JudgePrompt(reward.template).name
    if settings.local_model.enabled and not reward.base_url:
        return setup | {"filter_model": settings.local_model.source}
    try:  # or the classifier that stands in for it would be measured under its name
        endpoint = await LanguageModel(reward.judge_model(settings.model)).endpoint()
    except ModelError as error:
        raise ProactiveError(f"The filter's model cannot be asked. {error}") from None
    if isinstance(judge, ModelJudge) and await judge.is_at(endpoint):
        raise ProactiveError(f"{endpoint.model} is the filter's own model, so it {_INSTEAD}")
    return setup | {"filter_model": endpoint.model}


def _are_alike(one: Classifier, other: Classifier) -> bool:
    is_copy = filecmp.cmp(one.path, other.path, shallow=False)
    return is_copy or bool(one.trained_on & other.trained_on)


def _named(classifier: Classifier) -> str:
    return f"{classifier.path.name}@{hashlib.sha256(classifier.path.read_bytes()).hexdigest()[:8]}"
