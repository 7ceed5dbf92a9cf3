"""The table of a model's fields, from its source, since its module may need an extra to import."""

import ast
from collections.abc import Iterator

from proactive_cli.reference.markdown import table
from proactive_cli.reference.source import Module, documented

_PLAIN = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}


def described(module: Module, name: str) -> Iterator[str]:
    classes = {each.name: each for each in module.tree.body if isinstance(each, ast.ClassDef)}
    yield from (f"### {name}", module.doc_of(name))
    yield table(("Field", "Type", "Meaning"), _fields(module, classes, name))


def _fields(
    module: Module, classes: dict[str, ast.ClassDef], name: str
) -> Iterator[tuple[str, ...]]:
    bases = [*map(ast.unparse, classes[name].bases)]
    is_python = bases in ([], ["ABC"])  # else it is read from JSON or YAML
    for base in bases:
        yield from _fields(module, classes, base) if base in classes else ()
    for statement, doc in documented(classes[name].body):
        if isinstance(statement, ast.AnnAssign):
            field = f"`{ast.unparse(statement.target)}`"
            # A validator may supply what has no default.
            is_optional = _has_default(statement.value) or "left out" in doc.lower()
            annotation = statement.annotation
            kind = f"`{ast.unparse(annotation)}`" if is_python else _type(module, annotation)
            yield field if is_optional else f"**{field}**", kind, doc


def _has_default(value: ast.expr | None) -> bool:
    match value:
        case ast.Call(ast.Name("Field"), arguments, keywords):
            return bool(arguments) or any(k.arg in ("default", "default_factory") for k in keywords)
    return value is not None


def _type(module: Module, annotation: ast.expr) -> str:
    match annotation:
        case ast.BinOp(left, _, ast.Constant(None)):
            return _type(module, left)
        case ast.BinOp(left, _, right):
            return f"{_type(module, left)} or {_type(module, right)}"
        case ast.Subscript(ast.Name(generic), inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if generic == "Literal":
                return ", ".join(f"`{module.evaluate(item)}`" for item in items)
            if generic == "dict":
                return f"map to {_type(module, items[1])}"
            return ("" if generic == "Annotated" else "list of ") + _type(module, items[0])
        case ast.Name(name) if alias := module.definition(name):
            return _type(*alias)
    return _PLAIN.get(written := ast.unparse(annotation), written)
