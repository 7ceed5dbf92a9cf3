"""An offer, and the messages that carry it from the agent to the person and back."""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, model_validator

from proactive_schemas.base import (
    Line,
    Message,
    Name,
    Part,
    Probability,
    Sentence,
    Text,
    Time,
    new_id,
)
from proactive_schemas.sensing import Activity

MAX_STEPS = 5
MAX_CONTEXT = 100
MAX_PREVIEW = 600
MAX_SOURCES = 100

Outcome = Literal["accepted", "rejected", "never", "ignored", "unseen"]


class Step(Part):
    """One tool call of a plan."""

    tool: Name
    """The tool's name."""
    args: dict[str, JsonValue] = Field(default_factory=dict)
    """Its arguments. `$RESULT(tool.field)` stands for a result of an earlier step."""


class Source(Part):
    """Something that the person saw or did, and that a finding was made from."""

    id: Name
    """The id of its activity or content. Forgetting that takes the finding too."""
    title: Line | None = None
    """The page's title, the command, or the file's name."""
    url: Line | None = None
    """The page's address."""
    time: Time | None = None
    """When it was seen."""


class Offer(Part):
    """Something we could do for the person. It travels whole."""

    id: Name = Field(default_factory=new_id)
    """Unique to this offer. Left out, it is derived from the message that carries it."""
    kind: Name = "help"
    """The sort of help. Feedback is learned, and muting applies, per kind."""
    title: Sentence
    """What the person will get."""
    body: Text = ""
    """Why now, what will be read, and where anything is sent."""
    plan: list[Step] = Field(default_factory=list, max_length=MAX_STEPS)
    """What Accept runs. With no plan, the language model writes what the title promises."""
    expires: Time | None = None
    """After this it is no longer worth an interruption."""
    urgent: bool = False
    """It does not wait for a break."""
    preview: Annotated[Text, Field(max_length=MAX_PREVIEW)] | None = None
    """The finding itself, in Markdown of at most 600 characters. `body` begins with it too."""
    sources: list[Source] = Field(default_factory=list, max_length=MAX_SOURCES)
    """What the finding was made from, the chief one first."""
    strength: Probability | None = None
    """The chance that the finding is right for the person's need."""
    novelty: Probability | None = None
    """The chance that they do not already have it, on the screen or fresh in mind."""
    holds_content: bool = False
    """Its preview, body or plan was made from content. Its title never is."""
    prepared_from: list[Step] | None = Field(default=None, max_length=MAX_STEPS)
    """The lead's plan, where `plan` only hands over what came of it. A standing job runs this."""
    schedule: Line | None = None
    """As in "every Friday at 16:00". Accept then makes a standing job of the plan, or with no
    plan of the work of `repeats`, and runs nothing yet."""
    repeats: Name | None = None
    """The id of an accepted offer."""
    advice: Line | None = None
    """The topic of advice that reads the same whenever it is given, such as a diet. One topic
    is offered once in 30 days."""

    @property
    def later_fields(self) -> dict[str, Any]:
        """Those that are given, of the fields that 0.1.0 does not know and so does not pass on."""
        names = [*Offer.model_fields]
        return {n: value for n in names[names.index("preview") :] if (value := getattr(self, n))}


class Offering(Message):
    """The fields that a lead and a proposal share."""

    offers: list[Offer] = Field(min_length=1, max_length=5)
    """The candidates."""
    context: list[Activity] = Field(default_factory=list, max_length=MAX_CONTEXT)
    """Recent activities, oldest first."""
    proposer: Name | None = None
    """`model`, `skill:NAME`, or your own."""
    purpose: Line | None = None
    """What the person seems to be trying to do."""
    thoughts: Text | None = None
    """The proposer's reasoning."""
    score: float | None = Field(default=None, ge=1, le=5)
    """How much the proposer thinks help is wanted."""
    p_need: Probability | None = None
    """The probability that the person needs help now."""
    requested: bool = False
    """The person asked for help, so it goes past the filter."""
    preaccepted: bool = False
    """With `requested`: the request stands for Accept, which the executor sends at the notice,
    with a `weight` of 0. A step that changes something still waits for consent."""
    prior: Probability | None = None
    """The share of its offers that the proposer expects to be wanted. Reward trusts that above
    its classifier. Left out, it is 0.6 for `skill:`, `routine:` and `reasoner:`, as in 0.1.0."""

    @model_validator(mode="before")
    @classmethod
    def _prior_of_a_released_agent(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and fields.get("prior") is None:
            family = str(fields.get("proposer")).partition(":")[0]
            if family in ("skill", "routine", "reasoner"):
                return {**fields, "prior": 0.6}
        return fields


class Proposal(Offering):
    """What we could offer at one moment."""

    KIND = "proposal"


class Lead(Offering):
    """A proposal whose offers are still to be prepared.

    The executor tries their plans in turn. The first finding becomes a `proposal`, with this
    `time` and `requested`; with none, a `decision` says why. Either names the lead as `cause`.
    """

    KIND = "lead"

    may_ask_model: bool = False
    """The agent has set one model call aside for it, and waits to read in the key
    `preparing_calls` what was spent. A `requested` lead needs no such leave."""


class Verdict(Message):
    """The one decision on a proposal, which is its `cause`."""

    KIND = "verdict"

    show: bool
    """Whether an offer is worth an interruption."""
    offer: Offer | None = None
    """The chosen offer. Required when shown; otherwise the best of those passed over."""
    p_accept: Probability | None = None
    """The probability that the person accepts that offer."""
    p_need: Probability | None = None
    """The need that the decision assumed."""
    threshold: float | None = None
    """What `p_accept` had to reach."""
    reason: Line | None = None
    """Why, in words for the person."""
    requested: bool = False
    """The person asked for help, so it goes past the timing."""
    waits: bool = False
    """Not shown now, but a good finding: keep it where the person can find it."""
    not_before: Time | None = None
    """When one that waits may be shown. Left out, it may not, unless it is rescheduled."""

    @property
    def kept(self) -> bool:
        """Whether the offer may reach the person."""
        return self.show or self.waits

    @model_validator(mode="after")
    def _shown_has_offer(self) -> "Verdict":
        if self.show and self.offer is None:
            raise ValueError("a verdict with show=true needs the offer to show")
        if self.waits and self.offer is None:
            raise ValueError("a verdict with waits=true needs the offer that waits")
        return self


class Notice(Message):
    """An offer was put before the person."""

    KIND = "notice"

    offer: Offer
    """The offer, exactly as shown."""
    proposal_id: Name | None = None
    """The proposal it came from."""
    channel: Name | None = None
    """`toast`, `inbox`, or your own."""


class Feedback(Message):
    """What the person did with an offer."""

    KIND = "feedback"

    offer: Offer
    """The offer, exactly as shown."""
    outcome: Outcome
    """`never` refuses the whole kind. `unseen` teaches nothing."""
    proposal_id: Name | None = None
    """The proposal it came from."""
    weight: Probability = 1.0
    """How much it says: closing a toast is a rejection of less weight than Not useful."""
