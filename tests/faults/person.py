"""The load: a person who works, is made offers, answers them and consents, whatever breaks."""

import asyncio
import contextlib
import itertools
import os
import subprocess
from datetime import timedelta

import requests

from proactive_schemas import (
    Activity,
    Confirm,
    Consent,
    Control,
    Decision,
    Feedback,
    Notice,
    Offer,
    Proposal,
    Step,
    Verdict,
)
from tests.fakes.model import Fault
from tests.faults.reading import Reader

WINDOW_SECONDS = 1.5
OFFER_LASTS = 120
MODEL_OFFER_LASTS = 15 * 60
LONGEST_LINE = 8
"""Offers that the notifier has yet to get to. On a slow machine the load then eases."""


class Person:
    def __init__(self, record, clock, chance, activitywatch, desktop):
        self.record, self.clock, self.chance = record, clock, chance
        self.activitywatch, self.desktop = activitywatch, desktop
        self.bus = self.fixer = None
        self.reader = Reader(self)
        self.messages = []
        """The stream so far."""
        self.sending = set()
        """The ids of what they have sent that is not yet confirmed."""
        self.at_desk = asyncio.Lock()
        """Held for each window. Whoever else holds it keeps the person from the keyboard."""
        self.in_private, self.retreats = False, 0
        """Whether a pause may be in force, and how often that has begun."""
        self.model_hangs = False
        self.hung_calls = 0
        self.rebooted = False
        """Set after a power cut, which no reader on the machine would have outlived."""
        self._numbers = itertools.count(1)
        self._past_reward = itertools.cycle([True, False])
        self._wishes = itertools.cycle([None, None, "Write an ending for a book"])
        self._awaited = {}
        self._line = set()

    def habits(self):
        """What brings new work. Stopping them lets the pipeline drain."""
        return [
            _every(0, self._open_a_window),
            _every(0.5, self._be_sensed),
            _every(1.5, self._be_made_an_offer),
            _every(3, self._ask_for_help),
            _every(4, self._click_a_toast),
            _every(2, self.reader.read_a_page),
            _every(6, self.reader.ask_about_a_page),
            _every(15, self.reader.search_in_vain),
            _every(1, self.fixer.fix_a_project),
        ]

    def reflexes(self):
        return [
            self._answer(),
            _every(0.1, self._look_at_the_screen),
            _every(0.1, self.fixer.watch),
        ]

    def has_room(self):
        return len(self._line) < LONGEST_LINE

    async def send(self, kind, **fields):
        message = kind(time=self.clock.now(), **fields)
        self.sending.add(message.id)
        await self.bus.publish(message)
        self.sending.remove(message.id)
        self.record.acknowledged.append(message)
        return message

    def offer(self, lasts=OFFER_LASTS, **arguments):
        number = next(self._numbers)
        name, title = f"offer-{number}", f"Offer {number}"
        self.record.deadlines[title] = self.clock.lived() + lasts
        plan = [Step(tool="tally", args={"mark": name, **arguments})]
        expires = self.clock.now() + timedelta(seconds=lasts)
        return Offer(id=name, kind=name, title=title, plan=plan, expires=expires)

    def next_message(self, kind):
        return self._awaited.setdefault(kind, asyncio.Event()).wait()

    def model_reply(self, _request):
        if self.model_hangs:
            self.hung_calls += 1
            return Fault(hang=True)
        title = f"Idea {next(self._numbers)}"
        self.record.deadlines[title] = self.clock.lived() + MODEL_OFFER_LASTS
        return {"purpose": "Write a book", "score": 5, "offers": [{"title": title, "body": "Now."}]}

    async def look_at(self, word):
        """Returns the window's title."""
        title, start = f"{word} {next(self._numbers)}", self.clock.now().timestamp()
        await asyncio.sleep(WINDOW_SECONDS)
        event = ("window", {"app": "Scribe", "title": title}, WINDOW_SECONDS, start)
        while True:  # a watcher keeps what it could not send
            with contextlib.suppress(requests.RequestException):
                await asyncio.to_thread(self.activitywatch.add, *event)
                return title
            await asyncio.sleep(0.3)

    async def _open_a_window(self):
        async with self.at_desk:
            self.record.windows.append(await self.look_at("Chapter"))

    async def _be_sensed(self):
        await self.send(Activity, source="tracker", text=f"Took step {next(self._numbers)}")

    async def _be_made_an_offer(self):
        """Reward learns nothing from a request, so every other one goes past it unseen."""
        if not self.has_room():
            return
        if next(self._past_reward):
            await self.send(Verdict, show=True, offer=self.offer(), requested=True)
        else:
            await self.send(Proposal, offers=[self.offer()], requested=True)

    async def _ask_for_help(self):
        if self.has_room():
            await self.send(Control, action="now", value=next(self._wishes))

    async def _click_a_toast(self):
        """Whichever is on top. It may have been answered another way a moment ago."""
        env = os.environ | self.desktop.env
        command = ["dunstctl", "action", "0"]
        await asyncio.to_thread(subprocess.run, command, env=env, capture_output=True)

    async def _look_at_the_screen(self):
        new = self.desktop.toasts()[len(self.record.toasts) :]
        self.record.toasts += [(toast.title, self.clock.lived()) for toast in new]

    async def _answer(self):
        async with asyncio.TaskGroup() as answers:
            async for message in self._news():
                self.messages.append(message)
                self._watch_the_line(message)
                if awaited := self._awaited.pop(type(message), None):
                    awaited.set()
                if reply := self.fixer.reply_to(message):
                    answers.create_task(reply)
                elif isinstance(message, Notice) and message.offer.kind == message.offer.id:
                    answers.create_task(self._judge(message))
                elif isinstance(message, Confirm):
                    step = message.model_dump(include={"offer_id", "step", "args_hash"})
                    answers.create_task(self.send(Consent, granted=True, **step))

    def _watch_the_line(self, message):
        match message:
            case Verdict(show=True):
                self._line.add(message.offer.id)
            case Notice():
                self._line.discard(message.offer.id)
            case Decision(service="notifier"):
                self._line.discard(message.offer_id)

    async def _news(self):
        while True:
            known = {(message.KIND, message.id) for message in self.messages}
            async with contextlib.aclosing(self.bus.follow("me", from_start=True)) as stream:
                async for _, message in stream:
                    if self.rebooted:
                        self.rebooted, self._line = False, set()
                        break
                    if (message.KIND, message.id) not in known:
                        yield message

    async def _judge(self, notice):
        """One in six is left alone, one is rejected, and one is accepted twice."""
        choices = [[], ["rejected"], ["accepted"] * 2, *[["accepted"]] * 3]
        outcomes = choices[2] if notice.offer.urgent else self.chance.choice(choices)
        for outcome in outcomes:
            await asyncio.sleep(0.3)
            await self.send(Feedback, offer=notice.offer, outcome=outcome, cause=notice.id)


async def _every(seconds, act):
    while True:
        await act()
        await asyncio.sleep(seconds)
