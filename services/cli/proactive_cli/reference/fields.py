"""The table of a model's fields, from its JSON Schema."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from proactive_cli.reference.markdown import table

Schema = dict[str, Any]


def fields(schema: Schema, leave_out: Collection[str] = (), heading: str = "Field") -> str:
    """Those that are needed are in bold. With none, there is no table."""
    rows = [
        (
            f"**`{name}`**" if name in schema.get("required", ()) else f"`{name}`",
            _type(field),
            field.get("description", ""),
        )
        for name, field in schema["properties"].items()
        if name not in leave_out
    ]
    return table((heading, "Type", "Meaning"), rows) if rows else ""


def parts(schemas: Iterable[Schema], leave_out: Collection[str] = ()) -> Iterator[str]:
    """A section for each model that these contain."""
    found = {name: part for schema in schemas for name, part in schema.get("$defs", {}).items()}
    for name, part in found.items():
        if "properties" in part and name not in leave_out:
            yield from (f"## Part: {name}", part.get("description", ""), fields(part))


def _type(field: Schema) -> str:
    if "anyOf" in field:
        return " or ".join(_type(one) for one in field["anyOf"] if one.get("type") != "null")
    if "enum" in field:
        return ", ".join(f"`{value}`" for value in field["enum"])
    if "items" in field:
        return f"list of {_type(field['items'])}"
    named = field.get("$ref", "any").rpartition("/")[2]
    return str(field.get("format") or field.get("type") or named)
