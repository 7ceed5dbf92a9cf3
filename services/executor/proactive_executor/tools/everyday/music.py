"""Starting a music player over MPRIS, on the desktop's D-Bus.

It needs Linux, and a player that is running.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from proactive_executor.tool import Arguments, Context, Output, Tool, ToolError
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import plain

REPLY_SECONDS = 3
START_CHECKS = 30

_PREFIX = "org.mpris.MediaPlayer2."
_PLAYER = "org.mpris.MediaPlayer2.Player"
_PATH = "/org/mpris/MediaPlayer2"
_DBUS = "org.freedesktop.DBus"
_ORDER = {"Playing": 0, "Paused": 1}
_NO_BUS = "Run Proactive in a Linux desktop session: music players are reached over its D-Bus."
_NO_PLAYER = "Start a music player that speaks MPRIS, such as Spotify or VLC, and queue something."


class PlayMusic(Tool[Arguments]):
    name = "play_music"
    effect = "change"
    description = "Press Play in the music player that is running."
    arguments = Arguments

    def discloses(self, settings: Settings) -> str:
        return "Presses Play in a music player on this machine, once you confirm it."

    async def missing(self, settings: Settings) -> str | None:
        try:
            async with _session() as bus:
                return None if await _players(bus) else _NO_PLAYER
        except ToolError as error:
            return str(error)

    async def run(self, args: Arguments, context: Context) -> Output:
        async with _session() as bus:
            states = {player: await _state(bus, player) for player in await _players(bus)}
            able = [player for player, state in states.items() if state.get("CanPlay")]
            if not able:
                raise ToolError(_NO_PLAYER)
            player = min(able, key=lambda name: _ORDER.get(states[name]["PlaybackStatus"], 2))
            name = player.removeprefix(_PREFIX).partition(".")[0]
            await _call(bus, player, _PATH, _PLAYER, "Play")
            # Play returns before the player has acted, and succeeds with nothing queued.
            for _ in range(START_CHECKS):
                state = await _state(bus, player)
                if state.get("PlaybackStatus") == "Playing":
                    title = str(state.get("Metadata", {}).get("xesam:title", ""))
                    text = f"{name} is playing {title}".strip()
                    return Output(text=f"{plain(text)}.", fields={"player": name, "title": title})
                await asyncio.sleep(0.1)
        raise ToolError(f"{name} did not start playing. Queue something in it.")


@asynccontextmanager
async def _session() -> AsyncIterator[Any]:
    if sys.platform != "linux" or not os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        raise ToolError(_NO_BUS)
    from dbus_fast.aio import MessageBus

    try:
        bus = await asyncio.wait_for(MessageBus().connect(), REPLY_SECONDS)
    except Exception:  # each stage of connecting has an exception class of its own
        raise ToolError(_NO_BUS) from None
    try:
        yield bus
    finally:
        bus.disconnect()


async def _players(bus: Any) -> list[str]:
    names = await _call(bus, _DBUS, "/org/freedesktop/DBus", _DBUS, "ListNames")
    return sorted(name for name in names or () if name.startswith(_PREFIX))


async def _state(bus: Any, player: str) -> dict[str, Any]:
    return await _call(bus, player, _PATH, f"{_DBUS}.Properties", "GetAll", _PLAYER) or {}


async def _call(bus: Any, to: str, path: str, interface: str, member: str, *texts: str) -> Any:
    """The reply's value. A player that hangs or has just quit gives None."""
    from dbus_fast import Message, MessageType, unpack_variants

    message = Message(to, path, interface, member, signature="s" * len(texts), body=list(texts))
    try:
        reply = await asyncio.wait_for(bus.call(message), REPLY_SECONDS)
    except TimeoutError:
        return None
    answered = reply.message_type is MessageType.METHOD_RETURN and reply.body
    return unpack_variants(reply.body[0]) if answered else None
