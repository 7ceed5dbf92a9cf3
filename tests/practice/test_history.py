from random import Random
from types import SimpleNamespace

from proactive_cli.gym.practice import visits
from proactive_executor.browsing.guard import Guard
from proactive_executor.browsing.page import Element, Page
from proactive_gym.practice.explorer import Explorer
from proactive_runtime.settings import Settings
from proactive_schemas import Activity

SITE = "http://localhost:8000"
LINKS = [Element(role="link", name=name, hint=name, path=f"/{name}/1") for name in ("a", "b")]


async def test_exploring_leans_to_the_kind_of_page_that_the_person_visits_on_that_site(bus):
    for url in (f"{SITE}/b/7", "http://localhost:8001/a/1", None):
        await bus.publish(Activity(source="web", text="Read a page", url=url))
    seen = await visits(bus, Settings(), SITE)
    assert [activity.url for activity in seen] == [f"{SITE}/b/7"]

    async def act(page, action):
        return Page(url=SITE)

    tab, start = (
        SimpleNamespace(guard=Guard.around([SITE]), act=act),
        Page(url=SITE, elements=LINKS),
    )
    runs = [await Explorer(Random(seed), seen).wander(tab, start) for seed in range(200)]
    assert sum(run.moves[0].element.name == "b" for run in runs) > 130
