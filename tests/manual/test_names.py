"""The commands, flags and settings that the written pages name exist."""

import re
import tomllib

import click
import pytest

from proactive_admin.settings_file import all_settings
from proactive_cli.main import command as proactive
from tests.manual.pages import WRITTEN, blocks, spans

CALL = re.compile(r"(?:^|[|&;(] *|\$ |bin/|=\S+ )proactive( [^|&;<>()#]*)")
PLACEHOLDER = re.compile(r"[A-Z]+|…|\.\.\.|\[.*")
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
FILE = re.compile(r".*\.(md|py|toml|jsonl?|yaml|onnx|safetensors|log|db|sqlite|jinja|sh|js)")


def code_in(text):
    shell = "\n".join(blocks(text, "sh", "bash", "console", "powershell", "text"))
    return [*spans(text), *shell.replace("\\\n", " ").splitlines()]


def unknown_in(words):
    """The first word that is no command or flag where it stands."""
    context, words = click.Context(proactive, **proactive.context_settings), iter(words)
    for word in words:
        command = context.command
        if word == "--":
            break
        if re.match(r"--?[a-z]", word):
            name = word.partition("=")[0]
            option = options_of(context).get(name)
            if not option:
                return word
            if name == word and not option.is_flag and isinstance(command, click.Group):
                next(words, None)
        elif isinstance(command, click.Group):
            if not (inner := command.get_command(context, word)):
                return None if PLACEHOLDER.fullmatch(word) else word
            context = click.Context(inner, parent=context)
    return None


def options_of(context):
    options = (p for p in context.command.get_params(context) if isinstance(p, click.Option))
    return {name: option for option in options for name in option.opts + option.secondary_opts}


def every_flag(context):
    yield from options_of(context)
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            yield from every_flag(click.Context(group.get_command(context, name), parent=context))


@pytest.mark.parametrize(
    ("line", "unknown"),
    [("why -n 3 --json", None), ("why --jsno", "--jsno"), ("tools lsit", "lsit"), ("wy", "wy")],
)
def test_a_wrong_word_is_noticed(line, unknown):
    assert unknown_in(line.split()) == unknown


def test_every_command_line_is_one_of_ours():
    wrong = [
        f"{page.name}: {word} in proactive{call}"
        for page, text in WRITTEN.items()
        for line in code_in(text)
        for call in CALL.findall(QUOTED.sub("TEXT", line.strip()))
        if (word := unknown_in(call.split()))
    ]
    assert wrong == []


def test_every_flag_that_stands_alone_is_some_commands():
    flags = {*every_flag(click.Context(proactive, **proactive.context_settings))}
    wrong = [
        f"{page.name}: {span}"
        for page, text in WRITTEN.items()
        for span in spans(text)
        if (flag := re.match(r"--[a-z][\w-]*", span)) and flag[0] not in flags
        if not any(f" {flag[0]}" in line for line in code_in(text))  # another program's
    ]
    assert wrong == []


def test_every_setting_exists():
    known = {setting.dotted for setting in all_settings()}
    tables = {name.rsplit(".", n)[0] for name in known for n in range(1, name.count(".") + 1)}
    wrong = [
        f"{page.name}: {name}"
        for page, text in WRITTEN.items()
        for name in settings_in(text)
        if "." in name and name.partition(".")[0] in tables and name not in tables
        if not any(f"{name}.".startswith(f"{each}.") for each in known)  # or lies in a map
    ]
    assert wrong == []


def settings_in(text):
    for span in spans(text):
        name = re.fullmatch(r"\[?([a-z_]+(?:\.[a-z_]+)+)\]?(?: = .*)?", span)
        if name and not FILE.fullmatch(name[1]):
            yield name[1]
    for variable in re.findall(r"\bPROACTIVE_([A-Z_]+__[A-Z_]+)\b", text):
        yield variable.lower().replace("__", ".")
    for block in blocks(text, "toml"):
        yield from dotted(tomllib.loads(block))


def dotted(table, prefix=""):
    for name, value in table.items():
        is_table = isinstance(value, dict)
        yield from dotted(value, f"{prefix}{name}.") if is_table else [prefix + name]
