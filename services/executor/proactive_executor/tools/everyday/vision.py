"""Asking a vision model about a picture in the folders that the person named.

It needs an OpenAI-compatible model at `tools.vision.base_url`. A picture (PNG, JPEG, GIF or WebP)
is sent as it is, with its metadata.
"""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import Field

from proactive_executor.folders import Folders, missing_folders
from proactive_executor.tool import Arguments, Context, Output, Source, Tool, ToolError
from proactive_runtime.settings import Settings
from proactive_runtime.settings.model import ModelSettings
from proactive_runtime.settings.tools import OFF, VisionSettings
from proactive_runtime.textfile import read_bytes
from proactive_runtime.urls import is_loopback
from proactive_toolkit.markdown import inert
from proactive_toolkit.model import Completion, ModelError
from proactive_toolkit.model.discovery import find_endpoints
from proactive_toolkit.model.hosting import remote_host
from proactive_toolkit.model.pictures import ask_about

MAX_IMAGE_BYTES = 10 * 2**20
MAX_TOKENS = 700

_FORMATS = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8", "webp": rb"RIFF.{4}WEBP"}


class PictureArguments(Arguments):
    prompt: str = Field(pattern=r"\S", max_length=4000)
    """What to find out from the picture."""
    image_path: str = ""
    """A picture's path or file name. Anything else means the current view."""


class Vision(Tool[PictureArguments]):
    name = "vllm"
    effect = "network"
    description = "Ask a vision model about a picture."
    arguments = PictureArguments
    timeout = 180

    def discloses(self, settings: Settings) -> str:
        url, name = settings.tools.vision.base_url, settings.tools.vision.name
        host = remote_host(url, name or "") or urlsplit(url).hostname or "your vision model"
        return f"Sends one picture file from your folders, and the question, to {host}."

    async def missing(self, settings: Settings) -> str | None:
        if settings.tools.vision.base_url == OFF:
            return "Set `tools.vision.base_url` to an endpoint whose model reads images."
        if settings.tools.vision.name and is_loopback(settings.tools.vision.base_url):
            with suppress(ModelError):  # so that `discloses` knows where the model runs
                await find_endpoints(_model(settings.tools.vision))
        return None if settings.tools.vision.current_view else missing_folders(settings)

    async def run(self, args: PictureArguments, context: Context) -> Output:
        path = await asyncio.to_thread(_picture, args.image_path, context)
        try:
            reply = await self._ask(args.prompt, path, context.settings.tools.vision)
        except ModelError as error:
            context.calls.extend([error.call] if error.call else [])
            # The client's advice names the language model's settings.
            raise ToolError(re.sub(r"\bmodel\.(?=[a-z])", "tools.vision.", str(error))) from None
        context.calls.append(reply.call)
        if not reply.text:
            raise ToolError("The vision model gave no answer. Check `tools.vision.name`.")
        return Output(text=inert(reply.text), sources=[Source(title=path.name)])

    async def _ask(self, prompt: str, path: Path, vision: VisionSettings) -> Completion:
        raw, kind = _read(path)
        endpoint, *_ = await find_endpoints(_model(vision))
        label = f"the picture {path.name}"
        return await ask_about(
            endpoint,
            [raw],
            prompt,
            label=label,
            seconds=self.timeout,
            kind=kind,
            max_tokens=MAX_TOKENS,
        )


def _model(vision: VisionSettings) -> ModelSettings:
    return ModelSettings(base_url=vision.base_url, name=vision.name, api_key=vision.api_key)


def _picture(name: str, context: Context) -> Path:
    view = context.settings.tools.vision.current_view
    if Path(name).suffix or "/" in name:
        return Folders(context).file(name)
    if view is None:
        raise ToolError("No picture was named. Give its path, or set `tools.vision.current_view`.")
    return view


def _read(path: Path) -> tuple[bytes, str]:
    """The picture, and its format."""
    try:
        raw = read_bytes(path, MAX_IMAGE_BYTES)
    except OSError as error:
        raise ToolError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if raw is None:
        raise ToolError(f"{path.name} is over {MAX_IMAGE_BYTES >> 20} MiB. Scale it down.")
    kind = next((kind for kind, mark in _FORMATS.items() if re.match(mark, raw, re.DOTALL)), None)
    if kind is None:
        raise ToolError(f"{path.name} is not a PNG, JPEG, GIF or WebP picture. Convert it to one.")
    return raw, kind
