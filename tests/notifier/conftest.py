import httpx2
import pytest

from proactive_notifier.inbox.address import Address
from proactive_notifier.service import serve
from proactive_schemas import Notice, Offer, Verdict
from tests.harness.browser import page  # noqa: F401
from tests.harness.bus import eventually
from tests.harness.desktop import desktop  # noqa: F401


class Notifier:
    """The service running in this process, with a plain HTTP client for its inbox."""

    def __init__(self, bus, seen, task, address):
        self.bus, self.seen, self.task, self.address = bus, seen, task, address

    async def offer(self, title="Summarise the pages", **fields):
        offer = Offer(title=title, **fields)
        await self.bus.publish(Verdict(show=True, offer=offer, cause="proposal-1"))
        return await self.seen.wait(Notice, offer=offer)

    async def request(self, method, path, *, token=True, **options):
        url = self.address.origin + path
        if token:
            url += ("&" if "?" in path else "?") + f"token={self.address.token}"
        async with httpx2.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
            return await client.request(method, url, **options)

    async def post(self, path, **form):
        return await self.request("POST", path, data=form)

    async def showing(self, text, path="/"):
        """The page, once it has the text."""

        async def read():
            html = (await self.request("GET", path)).text
            return text in html and html

        return await eventually(read, f"{text!r} on {path}")


@pytest.fixture
async def start(bus, seen, run_service, home):
    tasks = []

    async def start(**settings):
        tasks.append(task := await run_service(serve, **settings))
        address = Address.model_validate_json((home.data / "inbox.json").read_bytes())
        return Notifier(bus, seen, task, address)

    yield start
    if not all(task.done() for task in tasks):
        await seen.settle("notifier")


@pytest.fixture
async def notifier(start):
    return await start()
