"""`$RESULT(tool.field)`: how a step's arguments use the results of earlier steps."""

import json
import re
from collections.abc import Mapping

from pydantic import JsonValue

from proactive_executor.tool import Output, ToolError

_REFERENCE = re.compile(r"\$RESULT\(\s*([^()\s]+)\s*\)")
MAX_FACT = 200


class MissingResult(ToolError):
    """The step that an argument refers to did not give a result."""


class References:
    """The results so far, by tool; None for a step that gave none."""

    def __init__(self, results: Mapping[str, Output | None]) -> None:
        self._results = results
        self.carried_text = False
        """Whether more than short facts, such as a city's name, have been filled in."""

    def fill(self, args: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
        """One pass only: a reference inside a fetched page or a file is just text."""
        return {name: self._filled(value) for name, value in args.items()}

    def _filled(self, value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return self.fill(value)
        if isinstance(value, list):
            return [self._filled(item) for item in value]
        if not isinstance(value, str):
            return value
        if whole := _REFERENCE.fullmatch(value.strip()):
            return self._look_up(whole[1])
        return _REFERENCE.sub(self._within_text, value)

    def _within_text(self, reference: re.Match[str]) -> str:
        # A note may quote a page title that merely looks like a reference.
        if self._tool_of(reference[1]) is None:
            return reference[0]
        return _as_text(self._look_up(reference[1]))

    def _tool_of(self, path: str) -> str | None:
        named = (tool for tool in self._results if f"{path}.".startswith(f"{tool}."))
        return max(named, key=len, default=None)

    def _look_up(self, path: str) -> JsonValue:
        tool = self._tool_of(path)
        if tool is None:
            raise ToolError(f"$RESULT({path}) names no earlier step of the plan.")
        output = self._results[tool]
        if output is None:
            raise MissingResult(f"It needs the result of {tool}, and there is none.")
        field = path[len(tool) + 1 :] or "text"
        fields = {"text": output.text, **output.fields}
        if field not in fields:
            raise ToolError(f"{tool} gives no {field!r}. It gives: {', '.join(fields)}.")
        value = _as_text(fields[field])
        whole_texts = (output.text, *(source.content for source in output.sources))
        self.carried_text |= value in whole_texts or len(value) > MAX_FACT
        return fields[field]


def _as_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
