"""A prompt of the person's own: a Jinja file that makes a chat.

    {% call message("system") %}Say whether to help.{% endcall %}
    {% call message("user") %}{{ events | map(attribute="text") | list | tojson }}{% endcall %}

Messages are collected apart from their text, so no title can begin one or change its role.
`message` takes `system`, `user` or `assistant`, and the last must be `user`. A file with no
`message` is one message from the user. It runs in Jinja's sandbox, and is read when the service
starts. A fault stops the service, with its line, and `proactive doctor` reports it too.
`tojson(indent=None, ensure_ascii=False)` keeps the order of keys, and escapes nothing for HTML.

| In `agent.template` | Holds |
| --- | --- |
| `events` | The last 12 activities of 15 minutes' work, oldest first |
| An event's `text`, `source`, `app`, `title`, `url` | As in the activity, or empty |
| An event's `time`, `timestamp` | A datetime in your zone; epoch seconds as text |
| An event's `reply` | What the model replied at it, in the paper's protocol. Otherwise empty |
| `now`, `language`, `requested` | The time, the language to write in, and whether you asked |
| `personas`, `rejected` | What is known of you; the titles that you rejected |
| `kinds`, `tools` | The kinds of offer that are not muted; the signatures of fitting tools |

In a benchmark with ProactiveAgent's protocol, `events` is the whole trace so far. If the file has
`Proactive Task` or `Proactive_Task` in quotes, the reply is held to `Purpose`, `Thoughts`, that key
and `Response`, and a null task is silence. If it has `"offers"`, the reply is held to our own form.
Otherwise it is free, and either form is read.
"""

import json
import traceback
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text
from proactive_schemas import Activity

MAX_BYTES = 65_536
MAX_CHARS = 400_000
ROLES = ("system", "user", "assistant")

Chat = list[dict[str, str]]


class BadTemplate(ProactiveError):
    """Its text may quote a value that the template was given, and so belongs in no log."""


class PromptTemplate:
    def __init__(self, path: Path, setting: str, example: Mapping[str, Any]) -> None:
        """`example` has every variable. It is rendered now, so that a fault shows at the start."""
        self._path, self._setting = path, setting
        jinja = ImmutableSandboxedEnvironment(
            undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        jinja.filters["tojson"] = _to_json
        try:
            self.source = read_text(path, MAX_BYTES, "utf-8-sig")
            parsed = jinja.parse(self.source)
            unknown = meta.find_undeclared_variables(parsed) - {"message", *example}
            self._template = jinja.from_string(parsed)
        except TemplateSyntaxError as error:
            raise self._bad(error.message or "", error.lineno) from None
        except RecursionError:
            raise self._bad("it is nested too deeply") from None
        except ProactiveError as error:
            raise BadTemplate(f"`{setting}`: {error}") from None
        if unknown:
            known = ", ".join(sorted(example))
            raise self._bad(f"there is no `{min(unknown)}`. The variables are {known}")
        self.chat(example)

    def chat(self, values: Mapping[str, Any]) -> Chat:
        """A template that calls for no message is one message from the user."""
        chat: Chat = []
        written = 0

        def count(text: str) -> str:
            nonlocal written
            if (written := written + len(text)) > MAX_CHARS:
                raise ValueError(f"it makes over {MAX_CHARS:,} characters")
            return text

        def message(role: str, caller: Callable[[], str] | None = None) -> str:
            if role not in ROLES or not callable(caller):
                raise ValueError(
                    f'write {{% call message("ROLE") %}}…{{% endcall %}}, with {", ".join(ROLES)}'
                )
            chat.append({"role": role, "content": count(caller().strip())})
            return ""

        try:
            outside = "".join(map(count, self._template.generate(values, message=message))).strip()
        except Exception as error:  # a template is a program, and can raise anything
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
            raise self._bad(str(error), lines[-1] if lines else None) from None
        if chat and outside:
            raise self._bad("it has text outside every message. A comment is written {# so #}")
        chat = chat or [{"role": "user", "content": outside}]
        if chat[-1]["role"] != "user" or not chat[-1]["content"]:
            raise self._bad("it must end with a message from the user that is not empty")
        return chat

    def _bad(self, problem: str, line: int | None = None) -> BadTemplate:
        place = f"{self._path}, line {line}" if line else self._path
        return BadTemplate(f"{place}: {problem.rstrip('.')}. Mend it, or unset `{self._setting}`.")


def events_of(activities: Iterable[Activity], zone: tzinfo) -> list[dict[str, Any]]:
    """Activities as every template sees them. `timestamp` is as ProactiveAgent's data writes it."""
    return [
        {
            "time": activity.time.astimezone(zone),
            "timestamp": str(round(activity.time.timestamp(), 3)),
            "text": activity.text,
            **{name: getattr(activity, name) or "" for name in ("source", "app", "title", "url")},
        }
        for activity in activities
    ]


def _to_json(value: Any, indent: int | None = None, ensure_ascii: bool = False) -> str:
    """Jinja's own sorts the keys and escapes for HTML, which no model was trained on."""
    return json.dumps(value, indent=indent, ensure_ascii=ensure_ascii, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return str(value) if isinstance(value, Undefined) else list(value)  # the first raises
