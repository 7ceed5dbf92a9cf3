"""The manual's pages, for the tests beside this file."""

import re

from proactive_cli.reference.markdown import GENERATED
from tests.harness.needs import ROOT

_FOUND = [ROOT / "README.md"] + [
    path for folder in ("docs", "deploy", "examples") for path in (ROOT / folder).rglob("*.md")
]
PAGES = {path: path.read_text(encoding="utf-8") for path in sorted(_FOUND)}
WRITTEN = {path: text for path, text in PAGES.items() if GENERATED not in text}

FENCED = re.compile(r"(?ms)^ *(`{3,})(\w*)\n(.*?)^ *\1$")
SPAN = re.compile(r"`([^`]+)`")


def outside_blocks(text):
    return FENCED.sub("", text)


def spans(text):
    return [" ".join(span.split()) for span in SPAN.findall(outside_blocks(text))]


def blocks(text, *languages):
    return [body for _, language, body in FENCED.findall(text) if language in languages]
