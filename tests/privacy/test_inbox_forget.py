import asyncio
import html
import re

from proactive_admin.erasing.janitor import orders
from proactive_notifier.inbox.mirror import Mirror
from proactive_runtime.settings import Settings
from proactive_schemas import Activity, Control, Notice, Offer, Result
from tests.harness.bus import eventually
from tests.notifier.conftest import notifier, start  # noqa: F401
from tests.privacy.person import forget, on_disk
from tests.privacy.test_memory import reading, remember


async def test_the_inbox_asks_then_orders_and_stops_showing_it(notifier, bus, home):  # noqa: F811
    await bus.publish(Activity(source="a", text="Baked bread"))
    notice = await notifier.offer("Explain zorblat")
    await bus.publish(Result(offer_id=notice.offer.id, ok=True, title="A <i>plan", text="Done"))
    await notifier.showing("zorblat", "/results")
    assert (await notifier.post("/forget", what="site", name=" ")).status_code == 400
    assert (await notifier.post("/forget", what="all", sure="yes")).status_code == 400
    asked = await notifier.post("/forget", what="site", name="*zorblat")
    assert "This erases 1 offer and 1 result" in asked.text
    assert "A &lt;i&gt;plan" in asked.text and "Explain zorblat" in asked.text
    assert await orders(bus, "me") == {}

    sent = await notifier.post("/forget", what="site", name="zorblat", sure="yes")
    await notifier.showing("Erasing", sent.headers["location"])
    await forget(bus, home)

    await notifier.showing("Forgot 1 offer", sent.headers["location"])
    assert "zorblat" not in await notifier.showing("Baked bread", "/timeline")
    assert "zorblat" not in (await notifier.request("GET", "/")).text
    assert on_disk(home, "zorblat") == set()


def agreeing_to(asked):
    form = re.search(r'(?s)action="/forget".*?</form>', asked.text)[0]
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
    return {name: html.unescape(value) for name, value in fields}


async def test_a_yes_covers_what_was_listed_and_no_more(notifier, bus, home):  # noqa: F811
    await bus.publish(Activity(source="a", text="Read zorblat"))
    word = await notifier.post("/forget", what="site", name="zorblat")
    hour = await notifier.post("/forget", what="hour")
    assert "Read zorblat" in word.text and "Read zorblat" in hour.text
    await bus.publish(Activity(source="a", text="Read zorblat anew"))

    again = await notifier.post("/forget", **agreeing_to(word))
    assert "Nothing is erased yet" in again.text and "Read zorblat anew" in again.text
    assert await orders(bus, "me") == {}

    assert (await notifier.post("/forget", **agreeing_to(hour))).status_code == 303
    await forget(bus, home)
    left = [each.text async for _, each in bus.history("me") if isinstance(each, Activity)]
    assert left == ["Read zorblat anew"]
    assert (await notifier.post("/forget", what="hour", asked="soon")).status_code == 400


async def test_it_lists_and_takes_what_only_memory_holds(notifier, bus, home):  # noqa: F811
    remember(home, *reading("Newts <b>", "An axolotl has gills."))
    asked = await notifier.post("/forget", what="site", name="axolotl")
    assert "This erases 1 page text." in asked.text and "Newts &lt;b&gt;" in asked.text
    assert (await notifier.post("/forget", **agreeing_to(asked))).status_code == 303
    await forget(bus, home)
    assert on_disk(home, "axolotl") == set()


async def test_an_inbox_that_nobody_looks_at_reads_its_history_when_visited(bus, home):
    for message in (
        Activity(source="a", text="Baked bread"),
        Activity(source="a", text="Read zorblat"),
        Control(action="pause"),
        Notice(offer=Offer(title="Slice the loaf")),
    ):
        await bus.publish(message)
    mirror = Mirror(bus, Settings())
    following = asyncio.create_task(mirror.follow())
    await eventually(lambda: mirror.view.timeline.days, "the history")
    first = mirror.view
    await forget(bus, home, value="zorblat")
    await eventually(lambda: mirror.view is not first, "a new view")
    assert mirror.view.steering.pause and not mirror.view.places.first_active
    assert [card.offer.title for card in mirror.view.cards] == ["Slice the loaf"]  # for the tray

    await mirror.loaded(30)
    assert "Baked bread" in (shown := str(mirror.view.timeline.days)) and "zorblat" not in shown
    following.cancel()
    await asyncio.wait([following])
