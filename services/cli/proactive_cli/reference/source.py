"""Reading our own source without importing it, since some modules need an extra or a system."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

PACKAGES = tuple(
    f"proactive_{name}"
    for name in (
        *("cli", "gym", "admin"),
        *("sensor", "memory", "agent", "reward", "notifier", "executor"),
        *("toolkit", "runtime", "schemas"),
    )
)
"""From the top layer down."""


class Module:
    def __init__(self, name: str) -> None:
        package, *inner = name.split(".")
        if not (spec := find_spec(package)) or not spec.origin:
            raise LookupError(f"There is no package {package}.")
        place = Path(spec.origin).parent.joinpath(*inner)
        self.name = name
        self.is_package = (place / "__init__.py").exists()
        self._path = place / "__init__.py" if self.is_package else place.with_suffix(".py")
        self.text = self._path.read_text(encoding="utf-8")

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.text)

    @property
    def doc(self) -> str:
        return ast.get_docstring(self.tree) or ""

    def doc_of(self, name: str) -> str:
        """A class's docstring as written. At run time, a dataclass with none gets its signature."""
        classes = (each for each in self.tree.body if isinstance(each, ast.ClassDef))
        return next((ast.get_docstring(each) or "" for each in classes if each.name == name), "")

    def children(self) -> list["Module"]:
        paths = self._path.parent.iterdir() if self.is_package else ()
        names = (p.stem for p in paths if p.suffix == ".py" or (p / "__init__.py").exists())
        return [Module(f"{self.name}.{name}") for name in sorted(names) if name[0] != "_"]

    def walk(self) -> Iterator["Module"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def definition(self, name: str) -> tuple["Module", ast.expr] | None:
        """What is assigned to the name and where, here or in a module of ours that it is from."""
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith(PACKAGES):
                for alias in statement.names:
                    if (alias.asname or alias.name) == name:
                        return Module(str(statement.module)).definition(alias.name)
            for assigned, value in assignments(statement):
                if assigned == name:
                    return self, value
        return None

    def __getitem__(self, name: str) -> Any:
        """The value of a constant that is made of literals and other such constants."""
        if not (found := self.definition(name)):
            raise LookupError(f"{self.name} has no constant {name}. Mend the page that names it.")
        return found[0].evaluate(found[1])

    def evaluate(self, value: ast.expr) -> Any:
        return eval(compile(ast.Expression(value), self.name, "eval"), {}, self)  # type: ignore[arg-type]


def assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            return [*zip(map(ast.unparse, names), values, strict=True)]
    return []


def documented(body: Sequence[ast.stmt]) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement, with the docstring below it if it has one."""
    for statement, following in pairwise([*body, ast.Pass()]):
        match following:
            case ast.Expr(ast.Constant(str(doc))):
                yield statement, doc
            case _:
                yield statement, ""
