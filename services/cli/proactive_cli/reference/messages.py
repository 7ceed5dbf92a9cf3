"""messages.md and schemas/: each kind of message, and the keys that services share."""

import json
import re
from collections.abc import Iterator

import proactive_schemas
from proactive_cli.reference.fields import Schema, fields, parts
from proactive_cli.reference.markdown import page, prose, table
from proactive_cli.reference.source import Module, assignments, documented
from proactive_runtime.profile import Profile
from proactive_schemas import KINDS, Message, own_files, progress

_OPENING = """\
JSON, on `proactive.<kind>.<user>`. Another program need send only the fields in **bold**. Readers \
ignore unknown fields. A message that cannot be read, or is over a [limit](limits.md), is reported \
on `dead`. [schemas/](schemas/) has the JSON Schema of each kind."""

_BUCKET = """\
Each person has the KV bucket `proactive_<user>`. Services share these keys, whose values, if \
JSON, are described among the parts below. Any other key is one service's own."""

_DECLARING = ("proactive_schemas", "proactive_runtime.profile", "proactive_runtime.bus.working")


def text() -> str:
    return page("Subjects and messages", [_OPENING, *_sections()])


def schema_files() -> dict[str, str]:
    return {
        f"schemas/{kind}.json": json.dumps(s, indent=2) + "\n" for kind, s in _schemas().items()
    }


def _schemas() -> dict[str, Schema]:
    return {kind: model.model_json_schema() for kind, model in KINDS.items()}


def _sections() -> Iterator[str]:
    yield from ("## Every message", fields(Message.model_json_schema()))
    for kind, schema in (schemas := _schemas()).items():
        yield from (f"## {kind}", schema["description"], fields(schema, Message.model_fields))
    keys = [*_keys()]
    yield from ("## The person's bucket", _BUCKET, table(("Key", "Meaning"), keys))
    # A key's docstring names the model of its value.
    models = vars(proactive_schemas) | vars(progress) | vars(own_files) | {"Profile": Profile}
    named = (name for _, doc in keys for name in re.findall(r"`([A-Z]\w+)`", doc))
    values = [(name, models[name].model_json_schema()) for name in named]
    held = ({"$defs": {name: value} | value.get("$defs", {})} for name, value in values)
    yield from parts([*schemas.values(), *held], [kind.__name__ for kind in KINDS.values()])


def _keys() -> Iterator[tuple[str, str]]:
    for module in (each for name in _DECLARING for each in Module(name).walk()):
        for statement, doc in documented(module.tree.body):
            for name, value in assignments(statement):
                if name.endswith("_KEY"):
                    yield f"`{module.evaluate(value)}`", doc
    key = progress.progress_key("").replace(proactive_schemas.derive_id(""), "<derive_id(offer)>")
    yield f"`{key}`", prose(progress.progress_key.__doc__)
