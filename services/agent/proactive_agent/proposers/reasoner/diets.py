"""A medical reason to mind one's food bears on every meal, however unlike the words are."""

import re
from collections.abc import Sequence

from proactive_agent.proposers.reasoner.scene import Scene
from proactive_schemas import MAX_LINE, MAX_STEPS, Step
from proactive_toolkit.encoder import Encoder

ADVISE = "get_medical_knowledge"
AT_EVERY_MEAL = "diabetes diet"
"""Any dish moves blood sugar. Other conditions have to do with some foods."""
LEAST_LIKENESS = 0.42

_FOODS = (
    r"(?:pea|tree |wal|hazel)?nut|shellfish|seafood|fish|prawn|shrimp|egg|milk|dairy|soy|wheat"
    r"|sesame|gluten|lactose|fructose|food"
)
_TOPICS = {
    rf"(?:allergic|allergy|intolerant) to (?:\w+ and )?({_FOODS})": "{} allergy",
    rf"({_FOODS})s? allerg": "{} allergy",
    rf"({_FOODS})[ -]intoleran": "{} intolerance",
    r"(?:pre)?diabet|blood (?:sugar|glucose)|insulin": AT_EVERY_MEAL,
    r"hypertensi|blood pressure": "high blood pressure diet",
    r"co?eliac|gluten": "celiac disease",
    r"(cholesterol|gout|(?:kidney|heart|liver) disease|crohn|irritable bowel|reflux)": "{} diet",
    r"pregnan": "pregnancy nutrition",
}
"""What a persona says, and the few words under which health advice is filed."""
_MEALS = (
    "a meal or dish on the table, about to be eaten",
    "ordering food from a menu in a restaurant",
    "a dessert, cake, snack or sweet drink",
)
_NO_MEALS = (
    "cooking, chopping or washing up in the kitchen",
    "chatting with friends over coffee",
    "a table, a desk or other furniture in a room",
    "feeding a pet",
)
_STANDING = re.compile(r"(?i)\b(?:diet|nutrition)\b")
_SEARCHES = {"wikipedia_search", "google_search", ADVISE}


def topic_of(persona: str) -> str:
    """Empty if it names no such reason."""
    for pattern, topic in _TOPICS.items():
        if found := re.search(rf"\b(?:{pattern})", persona, re.IGNORECASE):
            return topic.format(*found.groups()).lower()
    return ""


def standing_topic(plan: Sequence[Step]) -> str | None:
    """Advice on a diet reads the same at every meal. An allergy warns of the dish at hand."""
    topics = (str(step.args.get("query", "")) for step in plan if step.tool == ADVISE)
    return next((topic[:MAX_LINE] for topic in topics if _STANDING.search(topic)), None)


def is_meal(encoder: Encoder, scene: Scene) -> bool:
    parts = encoder.embed([part for part in (scene.seen, scene.heard) if part])
    meal, other = ((parts @ encoder.embed(kind).T).max(axis=1) for kind in (_MEALS, _NO_MEALS))
    return bool(((meal >= LEAST_LIKENESS) & (meal > other)).any())


def advised(calls: Sequence[Step], persona: str) -> list[Step]:
    """An encyclopedia or a search engine is no source for what a patient may eat."""
    advice = Step(tool=ADVISE, args={"query": topic_of(persona)})
    return [advice, *(call for call in calls if call.tool not in _SEARCHES)][:MAX_STEPS]


def on_topic(calls: Sequence[Step], persona: str) -> list[Step]:
    """Words picked from each dish would make the same advice look new at every meal."""
    [advice] = advised((), persona)
    return [advice if call.tool == ADVISE else call for call in calls]
