"""For `proactive doctor`: score a real offer."""

from proactive_reward.scorer import load_scorer
from proactive_reward.shadow import load_shadow_scorer
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Offer


async def checks(settings: Settings, home: Home) -> list[Finding]:
    context = [Activity(source="web", text="Searched for how to undo a git commit")]
    offer = Offer(title="Show how to undo the last git commit")
    (p_accept,) = load_scorer(settings, home).p_accept([offer], context)
    found = [
        Finding("filter", "ok", f"The encoder and classifier rate a sample at {p_accept:.0%}.")
    ]
    if settings.reward.shadow:
        try:
            (p_accept,) = load_shadow_scorer(settings, home).p_accept([offer], context)
            found.append(Finding("shadow", "ok", f"It rates the same sample at {p_accept:.0%}."))
        except ProactiveError as error:
            found.append(Finding("shadow", "warn", str(error), "Mend or unset `reward.shadow`."))
    return found
