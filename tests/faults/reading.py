"""The load on memory and on preparing: pages that are read, and questions that they answer."""

import itertools

from proactive_schemas import Activity, Content, Lead, Offer, Step
from proactive_schemas.memory_requests import Listing
from proactive_toolkit.memory_client import MemoryClient

TOWNS = ("Arvik", "Belmora", "Cassany", "Dunmere", "Elsby", "Farrow", "Glenock", "Hallin")
BIRDS = ("herons", "puffins", "storks", "falcons", "swifts", "owls", "gannets")


class Reader:
    def __init__(self, person):
        self.person, self.record = person, person.record
        self._numbers = itertools.count(1)
        self._question = None

    async def read_a_page(self):
        """One that may have fallen in a pause is neither owed nor forbidden."""
        person, number = self.person, next(self._numbers)
        town, birds = TOWNS[number % len(TOWNS)], BIRDS[number % len(BIRDS)]
        text = f"In {town}, the {birds} nest on the roof of the old mill at {number} Quay Street."
        url, retreats = f"https://birds.example/{number}", person.retreats
        was_private = person.in_private
        page = await person.send(Content, text=text, title=f"Birds, part {number}", url=url)
        if not was_private and person.retreats == retreats:
            self.record.pages.append(page)
            self._question = f"Where do the {birds} nest in {town}?"

    async def ask_about_a_page(self):
        """As a request, so that its finding never waits for a break that another offer needs."""
        if self._question and self.person.has_room():
            step = Step(tool="recall_answer", args={"question": self._question})
            offer = Offer(kind="answer", title=self._question, plan=[step])
            await self.person.send(Lead, offers=[offer], requested=True)

    async def search_in_vain(self):
        """The agent makes a lead of it, for which nothing is found."""
        words = f"how to tune a harpsichord{next(self._numbers)} string"
        url = f"https://search.example/?q={words.replace(' ', '+')}"
        await self.person.send(
            Activity, source="browser", text=f"Searched for {words}", query=words, url=url
        )


async def filed(bus):
    return [entry async for entry in MemoryClient.on(bus, "me").entries(Listing())]
