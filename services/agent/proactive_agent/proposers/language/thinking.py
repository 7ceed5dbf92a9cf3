"""From a moment to a model's offers, or to the reason why there are none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from pydantic import ValidationError

from proactive_agent import plans
from proactive_agent.deed import Deed, distinct
from proactive_agent.proposers.language import own_prompt, prompt
from proactive_agent.proposers.language.reply import Idea, Reply, read_reply
from proactive_agent.skill import MAX_OFFERS, Moment
from proactive_agent.words import similarity
from proactive_runtime.errors import ProactiveError
from proactive_schemas import MEMORY_TOOLS, ModelCall, Offer, Step
from proactive_toolkit.loose_json import Model, answer_in
from proactive_toolkit.model import Completion, ModelError
from proactive_toolkit.sentence import URL
from proactive_toolkit.words import any_of, keywords

LASTS = timedelta(minutes=15)
MAX_TOKENS = 500
MAX_PAGES = 5
SAME = 0.7
"""Titles that share this much of their words are one offer."""

_KIND_WORDS = {
    "summary": any_of(r"summar\w+|overview|recap"),
    "comparison": any_of(r"compar\w+|versus|vs"),
    "fix": any_of(r"fix\w*|debug\w*|diagnos\w+|troubleshoot\w*"),
    "example": any_of(r"examples?|snippets?|samples?|code"),
    "checklist": any_of(r"checklist|steps|list|plan"),
    "draft": any_of(r"draft\w*|write|outline|rewrite"),
}
_SILENCES = {
    "cut_off": "The model's reply was cut off before it made an offer.",
    "empty_reply": "The model's reply was empty.",
    "unreadable_reply": "The model's reply held no JSON that could be read.",
    "low_score": "The model thought that you did not need help.",
    "no_offer": "The model had nothing to offer.",
    "example_repeated": "The model only repeated the prompt's example.",
    "already_refused": "The model only offered what you have refused.",
    "invalid_plan": "The model's plan needed a tool, an argument or a page that it may not use.",
}


@dataclass(frozen=True)
class Thought:
    """How asking the model went."""

    code: str
    reason: str
    call: ModelCall | None
    reply: Reply | None = None
    offers: list[Offer] = field(default_factory=list)


async def think(
    model: Model,
    moment: Moment,
    rejected: Sequence[str],
    muted: Sequence[str],
    *,
    deeds: Sequence[Deed] = (),
    replies: Mapping[str, str] | None = None,
) -> Thought:
    """A benchmark may choose the `deeds` to show, and give a template the earlier `replies`."""
    deeds = deeds or prompt.shown_deeds(moment)
    tools = prompt.fitting_tools(moment, deeds)
    kinds = [kind for kind in prompt.KINDS if kind not in muted] or prompt.KINDS
    ours = prompt.schema(kinds, tools)
    if path := moment.settings.agent.template:
        try:
            template = own_prompt.load(path)
            values = own_prompt.values(moment, deeds, tools, kinds, rejected, replies or {})
            chat, schema = template.chat(values), own_prompt.schema(template.source, ours)
        except ProactiveError as error:
            return Thought("bad_template", str(error), None)
    else:
        chat, schema = prompt.chat(moment, deeds, tools, kinds, rejected), ours
    try:
        completion = await model.complete(chat, schema, MAX_TOKENS)
    except ModelError as error:
        return Thought(f"model_{error.code}", str(error), error.call)
    return interpret(completion, moment, rejected, muted)


def interpret(
    completion: Completion, moment: Moment, rejected: Sequence[str], muted: Sequence[str]
) -> Thought:
    text = answer_in(completion)
    reply = read_reply(text)

    def silence(code: str) -> Thought:
        return Thought(code, _SILENCES[code], completion.call, reply)

    if completion.cut_off and not (reply and reply.ideas):
        return silence("cut_off")
    if reply is None:
        return silence("unreadable_reply" if text else "empty_reply")
    if reply.score and reply.score < moment.settings.agent.min_score and not moment.requested:
        return silence("low_score")
    offers: list[Offer] = []
    fault = "no_offer"
    for idea in reply.ideas:
        offer = _offer(idea, moment)
        if offer is None:
            fault = "invalid_plan"
        elif _repeats_example(offer, moment):
            fault = "example_repeated"
        elif not moment.requested and (offer.kind in muted or _among(offer.title, rejected)):
            fault = "already_refused"
        elif len(offers) < MAX_OFFERS and not _among(offer.title, [o.title for o in offers]):
            offers.append(offer)
    if not offers:
        return silence(fault)
    return Thought("proposed", "The model made an offer.", completion.call, reply, offers)


def _offer(idea: Idea, moment: Moment) -> Offer | None:
    """None if its plan is invalid: without the plan, the title would be an empty promise."""
    kind = idea.kind if idea.kind in prompt.KINDS else kind_of(idea.title)
    try:
        offer = Offer(kind=kind, title=idea.title, body=idea.body, plan=idea.plan)
    except ValidationError:
        return None
    deeds = prompt.shown_deeds(moment)
    if not offer.plan:
        return offer.model_copy(update={"plan": _reading_plan(offer, deeds, moment)})
    # A title can tell a model to visit an address that carries the activity away.
    known = {deed.url for deed in moment.deeds}.union(URL.findall(moment.wish))
    if not (plans.can_run(offer.plan, moment.tools) and known >= {*plans.addresses(offer.plan)}):
        return None
    if all(plans.arguments_fit(step, moment.tools[step.tool]) for step in offer.plan):
        return offer
    # It knew the tools and not yet their arguments. That is worth its cost only when asked.
    tools = [step.tool for step in offer.plan]
    if not (moment.requested and moment.can(plans.WORK_ON)) or plans.WORK_ON in tools:
        return None
    work = plans.in_steps(f"{offer.title}\n{offer.body}".strip(), [*MEMORY_TOOLS, *tools])
    return offer.model_copy(update={"plan": [work]})


def _reading_plan(offer: Offer, deeds: Sequence[Deed], moment: Moment) -> list[Step]:
    """Titles cannot be summarised, and small models cannot plan, so we add the reading."""
    writer = {"summary": "summarise", "comparison": "compare"}.get(offer.kind)
    about = keywords(f"{offer.title} {offer.body}")
    urls = [page.url for page in distinct(deeds, "read") if page.url and page.keywords & about]
    if not writer or not moment.can("read_pages", writer) or len(urls) <= (writer == "compare"):
        return []
    return [
        Step(tool="read_pages", args={"urls": [*urls[-MAX_PAGES:]]}),
        Step(tool=writer, args={"question": offer.title}),
    ]


def kind_of(title: str) -> str:
    return next((kind for kind, words in _KIND_WORDS.items() if words.search(title)), "explanation")


def _among(title: str, others: Sequence[str]) -> bool:
    return any(similarity(title, other) >= SAME for other in others)


def _repeats_example(offer: Offer, moment: Moment) -> bool:
    """Unless the person really is doing what the example does."""
    examples = [example["title"] for example in prompt.EXAMPLE_REPLY["offers"]]
    seen = keywords(" ".join([moment.wish, *(deed.activity.text for deed in moment.deeds)]))
    return offer.title.casefold() == "what you will write" or (
        _among(offer.title, examples) and len(keywords(offer.title) & seen) < 3
    )
