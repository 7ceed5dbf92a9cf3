"""What a person does through the notifier, as messages."""

from proactive_schemas import TOOLS_KEY, Consent, Control, Feedback, Offer, Step, ToolList


def offer(*steps, title="Some help"):
    return Offer(title=title, plan=[Step(tool=tool, args=args) for tool, args in steps])


async def accept(bus, offer, **fields):
    await bus.publish(Feedback(offer=offer, outcome="accepted", **fields))
    return offer


async def answer(bus, confirm, granted=True, **changed):
    copied = confirm.model_dump(include={"offer_id", "step", "args_hash"})
    await bus.publish(Consent(granted=granted, **copied | changed))


async def revise(bus, offer, correction):
    await bus.publish(Control(action="revise", offer_id=offer.id, value=correction))


async def listed(bus):
    stored = await (await bus.bucket("me")).get(TOOLS_KEY)
    return {tool.name: tool for tool in ToolList.model_validate_json(stored).tools}


def statuses(result):
    return [step.status for step in result.steps]
