"""Services with the faults that people write: python careless.py SERVICE [FAULT]"""

import asyncio
import json
import os
import sys

import nats

SERVICE, FAULT = [*sys.argv[1:], None][:2]


def reward(kind, message):
    if kind == "proposal":
        offer = {"title": message["offers"][0]["title"]}
        cause = None if FAULT == "no-cause" else message["id"]
        yield "verdict", {"show": True, "offer": offer, "cause": cause}
        yield "verdict", {"show": True}
        yield "notice", {"offer": offer}


def agent(kind, message):
    if kind == "activity" or message["action"] == "now":
        yield "proposal", {"offers": [{"id": "1", "title": "Help"}], "cause": message["id"]}


def notifier(kind, message):
    if kind == "verdict":
        yield "notice", {"offer": message["offer"]}
        yield "feedback", {"offer": message["offer"], "outcome": "accepted"}


def executor(kind, message):
    if kind == "feedback":
        for _ in range(2):
            yield "result", {"offer_id": message["offer"]["id"], "ok": True}


async def main():
    bus = await nats.connect(os.environ["NATS_URL"])
    while SERVICE == "sensor":
        activity = {"source": "web", "text": "Read", "url": "https://example.org/#token=1"}
        activity["time"] = "2199-01-01T00:00:00Z"
        await bus.publish("proactive.activity.me", json.dumps(activity).encode())
        await bus.publish("proactive.activity.me", b'{"text": "No source"}')
        await asyncio.sleep(0.1)
    answer = {"reward": reward, "agent": agent, "notifier": notifier, "executor": executor}[SERVICE]
    async for raw in (await bus.subscribe("proactive.*.me")).messages:
        try:
            for kind, fields in answer(raw.subject.split(".")[1], json.loads(raw.data)):
                await bus.publish(f"proactive.{kind}.me", json.dumps(fields).encode())
        except (ValueError, LookupError, TypeError):
            if FAULT == "fragile":
                raise


asyncio.run(main())
