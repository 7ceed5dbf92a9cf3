"""Your own reward service, with nats-py alone. Start `proactive up --without reward`, then:
python own_reward.py NATS_URL [USER]        (`proactive status` prints the URL)
"""

import asyncio
import json
import sys

import nats


async def main(url: str, user: str = "me") -> None:
    js = (await nats.connect(url, max_reconnect_attempts=-1)).jetstream()
    # Durable, so that proposals made while this is down are judged when it returns.
    proposals = await js.subscribe(f"proactive.proposal.{user}", durable="own-reward")
    async for message in proposals.messages:
        try:
            proposal = json.loads(message.data)
            offer = min(proposal["offers"], key=lambda offer: len(offer["title"]))
        except (ValueError, LookupError, TypeError) as error:
            print(f"Skipping a malformed proposal: {error!r}", file=sys.stderr)
        else:
            verdict = {"show": True, "offer": offer, "reason": "The shortest title wins."}
            verdict |= {"cause": proposal.get("id"), "time": proposal.get("time")}
            key = {"Nats-Msg-Id": f"own-reward-{message.metadata.sequence.stream}"}
            await js.publish(f"proactive.verdict.{user}", json.dumps(verdict).encode(), headers=key)
        await message.ack()


asyncio.run(main(*sys.argv[1:]))
