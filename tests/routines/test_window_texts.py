from datetime import timedelta

import pytest

from proactive_agent.deed import Deed
from proactive_agent.proposers.routines.desktop.texts import Texts
from proactive_agent.proposers.routines.graph import Graph, Node
from proactive_schemas import Activity
from proactive_schemas.memory_requests import Closeness


@pytest.mark.parametrize(("due", "asked_about"), [(0, ["front"]), (60, ["left", "front"])])
async def test_memory_is_asked_about_a_window_only_while_its_text_may_come(due, asked_about):
    requests = []

    async def compare(request):
        requests.append(request)
        return Closeness()

    texts = Texts([Graph("tax", "Tax", [Node("1", "Open the form")])], timedelta(seconds=due))
    deeds = [
        Deed(activity=Activity(id=id, source="web", text=id), doing="read", subject=id)
        for id in ("left", "front")
    ]
    assert not await texts.ask(deeds, compare)
    assert [list(request.activities) for request in requests] == [asked_about]
