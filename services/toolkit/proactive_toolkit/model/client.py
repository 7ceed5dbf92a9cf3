"""The language model as services see it: there or not, and a few calls at a time."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import structlog

from proactive_runtime.metrics import MODEL_CALLS, MODEL_SECONDS
from proactive_runtime.urls import is_loopback
from proactive_schemas import MAX_TEXT, ModelCall, sendable
from proactive_toolkit.model.completion import Completion
from proactive_toolkit.model.discovery import Endpoint, find_endpoints
from proactive_toolkit.model.errors import ModelError
from proactive_toolkit.model.exchange import Question, ask
from proactive_toolkit.model.functions import Function
from proactive_toolkit.model.hosting import list_remote_hosts, may_pass_on
from proactive_toolkit.model.sending import Sending
from proactive_toolkit.model.slots import slots
from proactive_toolkit.model.transport import Json

if TYPE_CHECKING:
    from proactive_runtime.settings.model import ModelSettings

FIRST_WAIT = 5.0
LONGEST_WAIT = 300.0
LONGEST_ASKED_WAIT = 3600.0

log = structlog.get_logger()


class LanguageModel:
    """Any OpenAI-compatible endpoint. After a failure it rests, longer each time, then retries."""

    def __init__(
        self, settings: "ModelSettings", clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._endpoints: list[Endpoint] = []
        self._wait = 0.0
        self._resume_at = -math.inf
        self.problem: ModelError | None = None
        """Why the last attempt failed, until one succeeds."""
        if settings.base_url == "none":
            self.problem = ModelError("no_model", 'No language model: model.base_url is "none".')
            self._resume_at = math.inf

    async def available(self) -> bool:
        """Whether a call is worth trying. It sends no activity, and is cheap to ask often."""
        try:
            await self.endpoint()
        except ModelError:
            return False
        return True

    async def endpoint(self) -> Endpoint:
        """Where a call would go now. Raises `ModelError` if nowhere."""
        if self.problem and self._clock() < self._resume_at:
            raise ModelError(self.problem.code, str(self.problem))
        if not self._endpoints:
            try:
                self._endpoints = await find_endpoints(self._settings)
            except ModelError as error:
                self._rest(error)
                raise
        return self._endpoints[0]

    async def is_local(self) -> bool:
        """Whether a call made now would stay on this machine. Raises `ModelError` if none can."""
        await self._check_host(await self.endpoint())
        endpoint = await self.endpoint()
        return is_loopback(endpoint.server.base_url) and not endpoint.remote_host

    async def complete(
        self,
        messages: Sequence[Mapping[str, Any]],
        schema: Json | None = None,
        max_tokens: int = 1000,
        *,
        tools: Sequence[Function] = (),
    ) -> Completion:
        """One reply, held to the JSON Schema where the server can do that.

        Not every server shows the schema to the model, so the messages must describe it too.
        With `tools` the model may call those instead, and is held to no schema. The client runs
        none of them. A call is untrusted: its `name` may be one that was never offered, and its
        `arguments` are None unless they are a JSON object.
        """
        chat = [_sendable(message) for message in messages]
        question = Question(chat, max_tokens, self._settings.temperature, schema, tools)
        async with slots(self._settings):
            # Asked after the wait, so that a queue behind a failed call does not try one by one.
            endpoint, sending = await self.endpoint(), Sending()
            try:
                await self._check_host(endpoint)
                completion = await sending.outcome(self._ask_each(sending, question))
            except ModelError as error:
                if error.code not in ("withheld", "too_long"):  # which are no fault of the server's
                    self._rest(error)
                raise
        MODEL_CALLS.labels("ok").inc()
        MODEL_SECONDS.observe(completion.call.seconds)
        if self.problem:
            log.info("The language model answers again", endpoint=completion.call.endpoint)
        self.problem, self._wait = None, 0.0
        return completion

    async def _check_host(self, endpoint: Endpoint) -> None:
        """A model that was chosen as local may since have been made again from a hosted one."""
        if may_pass_on(endpoint.server):
            await list_remote_hosts(endpoint.server)
            if endpoint.remote_host and not (self._settings.base_url and self._settings.name):
                self._endpoints = await find_endpoints(self._settings)

    async def _ask_each(self, sending: Sending, question: Question) -> Completion:
        endpoints = self._endpoints or await find_endpoints(self._settings)
        while True:
            try:
                completion = await self._ask(sending, endpoints[0], question)
            except ModelError as error:
                endpoints = endpoints[1:]
                if not endpoints or error.code not in ("not_found", "bad_response"):
                    raise
            else:
                self._endpoints = endpoints[:1]
                return completion

    async def _ask(self, sending: Sending, endpoint: Endpoint, question: Question) -> Completion:
        began = self._clock()
        try:
            completion = await ask(sending, endpoint, question, self._settings)
        except ModelError as error:
            error.call = error.call and self._billed(error.call, began)
            raise
        return replace(completion, call=self._billed(completion.call, began))

    def _billed(self, call: ModelCall, began: float) -> ModelCall:
        per_million = (
            call.prompt_tokens * self._settings.input_price
            + call.completion_tokens * self._settings.output_price
        )
        return call.model_copy(
            update={"cost": per_million / 1e6, "seconds": round(self._clock() - began, 3)}
        )

    def _rest(self, error: ModelError) -> None:
        MODEL_CALLS.labels(error.code).inc()
        # A server's own words may quote the prompt. They reach neither the log nor the next
        # caller, who may be another person.
        ours = not error.quotes
        if self.problem is None or self.problem.code != error.code:
            announce = log.info if error.code == "no_model" else log.warning
            announce(str(error) if ours else "The language model failed", code=error.code)
        unquoted = f"The language model failed ({error.code}), and will be tried again shortly."
        self.problem = error if ours or error.call is None else ModelError(error.code, unquoted)
        self._endpoints = []
        if self._clock() >= self._resume_at:  # calls that fail together are one outage
            self._wait = min(max(FIRST_WAIT, 2 * self._wait), LONGEST_WAIT)
        if error.code == "refused":  # one prompt's fault, which must not silence everybody's
            self._wait = FIRST_WAIT
        wait = max(self._wait, min(error.retry_after, LONGEST_ASKED_WAIT))
        stop = error.code == "unauthorized" and self._settings.base_url
        self._resume_at = math.inf if stop else self._clock() + wait


def _sendable(message: Mapping[str, Any]) -> Json:
    whole = message["role"] == "tool" or message.get("tool_calls")
    kept = message if whole else {"role": message["role"]}
    return {**kept, "content": sendable(message.get("content") or "")[:MAX_TEXT]}
