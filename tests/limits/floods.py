"""Messages of every kind, with nothing in them repeated, so that nothing merges by luck."""

from datetime import UTC, datetime, timedelta

from proactive_schemas import (
    Activity,
    Confirm,
    Consent,
    Control,
    Decision,
    Feedback,
    ModelCall,
    Notice,
    Offer,
    Proposal,
    Result,
    StepReport,
    Verdict,
)


def one_of_each(n, bulk=100):
    """`bulk` is how many characters go into each field that can hold many."""
    text = f"{n} ".ljust(bulk, "x")
    lines = [f"{n} {at} ".ljust(150, "x") for at in range(bulk // 150 + 1)]
    offer = Offer(id=f"offer-{n}", kind=f"kind-{n}", title=f"Offer {n}", body=text)
    done = {"offer_id": offer.id, "step": 0, "args_hash": f"hash-{n}"}
    soon = datetime.now(UTC) + timedelta(seconds=1)
    return [
        Activity(source=f"source-{n}", text=f"Read page {n}", app=f"App {n}", project=f"p{n}"),
        Proposal(offers=[offer], proposer=f"proposer-{n}", p_need=0.9),
        Verdict(show=True, offer=offer.model_copy(update={"id": f"held-{n}"})),
        Notice(offer=offer, channel=f"channel-{n}"),
        Confirm(tool=f"tool-{n}", args={"text": text}, **done),
        Consent(granted=True, **done | {"step": 1}),
        Result(offer_id=f"old-{n}", ok=True, steps=[StepReport(tool="t", note=x) for x in lines]),
        Feedback(offer=offer, outcome=("rejected", "never", "ignored", "accepted")[n % 4]),
        Decision(
            service=f"service-{n}",
            code=f"code-{n}",
            scores=dict.fromkeys(lines, 1),
            call=ModelCall(endpoint=f"endpoint-{n}", model=f"model-{n}"),
        ),
        Control(action=f"action-{n}"),
        Control(action="mute", value=f"muted-{n}"),
        Control(action="exclude", value=text),
        Control(action="add_persona", value=f"Likes the number {n}"),
        Control(action="revise", offer_id=offer.id, value=text),
        Control(action="pause", until=soon),
        Control(action="resume"),
    ]
