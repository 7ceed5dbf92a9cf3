"""The person asks for something on a site that the assistant has practised on."""

from urllib.parse import urlsplit

from proactive_agent.skill import Moment, Suggestion
from proactive_schemas import Offer, Step
from proactive_toolkit.phrasing import shorten

MINUTES = 5
ORIGIN_KEY = "x-site"


def suggest(moment: Moment) -> Suggestion | None:
    """You ask for something on a site that Proactive has practised on. It offers to do it there."""
    # The task is the person's own wish, never a page's words.
    recent = moment.recent(MINUTES) if moment.wish else []
    url = next((deed.url for deed in reversed(recent) if deed.url), "")
    for tool in moment.tools.values():
        origin = tool.parameters.get(ORIGIN_KEY)
        if isinstance(origin, str) and f"{url}/".startswith(f"{origin}/"):
            site = urlsplit(origin).netloc
            offer = Offer(
                kind="site_task",
                title=f"On {site}: {shorten(moment.wish, 80)}",
                body=tool.description,
                plan=[Step(tool=tool.name, args={"task": moment.wish})],
            )
            episode = [f"site task {moment.now.isoformat()}"]
            return Suggestion([offer], p_need=1.0, episode=episode, purpose=f"Work on {site}")
    return None
