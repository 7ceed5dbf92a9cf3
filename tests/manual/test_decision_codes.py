"""The codes that docstrings list for decisions.md are those that the source beside them gives.

A code that is put together at run time, or looked up in a table, is not seen to be missing.
"""

import ast
import re

import pytest

from proactive_cli.reference.decisions import rows_in
from proactive_cli.reference.source import Module

MADE_AT_RUN_TIME = {"judge_accepted", "judge_rejected", "model_call"}


def takers_of_codes(nodes):
    """The functions and classes that take a `code`, each with its place among the arguments."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [name for name in parameters(node) if name != "self"]
            if "code" in names and node.name != "__init__":
                yield node.name, names.index("code")


def parameters(node):
    if not isinstance(node, ast.ClassDef):
        return [each.arg for each in node.args.args]
    made_by = [each for each in node.body if getattr(each, "name", "") == "__init__"]
    fields = [ast.unparse(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]
    return parameters(made_by[0]) if made_by else fields


def codes_given(nodes):
    takers = dict(takers_of_codes(nodes))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        place = takers.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
        given = [keyword.value for keyword in call.keywords if keyword.arg == "code"]
        for value in given + ([] if place is None else call.args[place : place + 1]):
            if isinstance(value, ast.Constant) and isinstance(value.value, str):
                yield value.value


@pytest.mark.parametrize(
    "name", ["sensor", "memory", "agent", "reward", "notifier", "executor", "admin"]
)
def test_the_listed_codes_are_those_that_are_given(name):
    modules = [*Module(f"proactive_{name}").walk()]
    cells = re.findall(r"(?m)^\| (.*?) \|", rows_in(f"proactive_{name}"))
    listed = {*re.findall(r"`(\w+)`", " ".join(cells))}
    nodes = [node for each in modules for node in ast.walk(each.tree)]
    given = {*codes_given(nodes)}
    assert given and given <= listed
    source = "".join(each.text for each in modules)
    assert {code for code in listed if f'"{code}"' not in source} <= MADE_AT_RUN_TIME
