"""The inbox's routes as one application.

To add a page, fold its messages in `view`, give it a route and a template, and list it in
`rendering.NAVIGATION`, with an icon. Give an `id` to any element that can move and holds a field, a
button or a link: live updates go by ids to keep drafts and to hold the page still.
"""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send

from proactive_notifier.inbox import (
    actions,
    forgetting,
    frame,
    given,
    pages,
    personas,
    reworking,
    routines,
    searching,
)
from proactive_notifier.inbox.address import Address
from proactive_notifier.inbox.guard import Guard
from proactive_notifier.inbox.health import Health
from proactive_notifier.inbox.memory import Memory
from proactive_notifier.inbox.mirror import Mirror
from proactive_runtime.bus import Bus
from proactive_runtime.home import Home
from proactive_runtime.web_server import static_files
from proactive_toolkit.disclosures import Disclosures


def inbox_app(bus: Bus, home: Home, mirror: Mirror, address: Address) -> ASGIApp:
    settings, health = mirror.settings, Health(bus, mirror, home)
    static = Mount("/static", static_files(directory=Path(__file__).parent / "static"))
    parts = (pages, actions, reworking, personas, routines, forgetting, searching, given)
    app = Starlette(
        routes=[*(route for part in parts for route in part.ROUTES), static],
        middleware=[Middleware(_informed, mirror, health)],
        exception_handlers={HTTPException: frame.problem},
    )
    app.state.mirror, app.state.health = mirror, health
    app.state.memory = Memory(bus, settings, home)
    app.state.disclosures = Disclosures(home, settings.user)
    return Guard(app, address)


def _informed(app: ASGIApp, mirror: Mirror, health: Health) -> ASGIApp:
    """A request waits a moment for the history to be read. The notifier's start does not."""

    async def waiting(scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith("/static"):
            await mirror.loaded(seconds=1)
            await health.look()
        await app(scope, receive, send)

    return waiting
