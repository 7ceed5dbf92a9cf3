"""A language model whose replies are kept as JSON lines, so that a long benchmark can resume."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, JsonValue

from proactive_gym import files
from proactive_runtime.settings.model import ModelSettings
from proactive_schemas import ModelCall, derive_id
from proactive_toolkit.loose_json import Fields, answer_in
from proactive_toolkit.model import Completion, LanguageModel, ModelError


class Reply(BaseModel):
    v: Literal[1] = 1
    key: str
    """Of the model's name and the whole request, so another model's reply is never taken."""
    about: dict[str, JsonValue]
    """Which case it is, for whoever reads the file."""
    answer: str
    cut_off: bool
    call: ModelCall


class ResumingModel:
    """It does not ask again for a reply that it has. With no `path`, nothing is written."""

    def __init__(self, settings: ModelSettings, path: Path | None) -> None:
        self._settings, self._model, self._path = settings, LanguageModel(settings), path
        earlier = files.load_lines(path, Reply, "Name another with --replies.")
        self._kept = {reply.key: reply for reply in earlier}
        self.used: list[ModelCall] = []
        self._save()  # so that a file that cannot be written costs no call

    async def name(self) -> str:
        return (await self._model.endpoint()).model

    async def complete(
        self,
        messages: Sequence[Mapping[str, str]],
        schema: Fields | None,
        max_tokens: int,
        **about: JsonValue,
    ) -> Completion:
        key = derive_id(await self.name(), json.dumps([messages, schema, max_tokens, about]))
        if key not in self._kept:
            try:
                done = await self._model.complete(messages, schema, max_tokens)
            except ModelError:
                # That client now rests, and would fail the next cases without asking.
                self._model = LanguageModel(self._settings)
                raise
            call = done.call.model_copy(update={"sent": []})
            self._kept[key] = Reply(
                key=key, about=about, answer=answer_in(done), cut_off=done.cut_off, call=call
            )
            self._save()
        reply = self._kept[key]
        self.used.append(reply.call)
        return Completion(reply.answer, "", reply.cut_off, reply.call)

    def _save(self) -> None:
        if self._path:
            files.save_lines(self._path, self._kept.values())
