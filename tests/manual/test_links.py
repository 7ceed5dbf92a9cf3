"""Whatever points at the manual, or out of it, leads somewhere."""

import re
from collections import Counter

from proactive_cli.reference.markdown import anchor
from tests.harness.needs import ROOT
from tests.manual.pages import PAGES, SPAN, outside_blocks

LINK = re.compile(r"""\]\(([^\s)]+)\)|\b(?:src|srcset|href)="([^"]+)\"""")
SOURCES = ("services", "schemas", "compat", "deploy", "examples", "tests", ".ci")
RELEASED = "tests/promises/released"  # stays as it was
BENCHMARKS = "services/gym/proactive_gym/bench"  # whose made-up projects have manuals of their own


def links():
    for page, text in PAGES.items():
        for found in LINK.findall(SPAN.sub("code", outside_blocks(text))):
            if ":" not in (target := "".join(found)):
                path, _, section = target.partition("#")
                yield page, (page.parent / path).resolve() if path else page, section


def anchors(text):
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.+)", outside_blocks(text)):
        words = anchor(heading)
        yield f"{words}-{seen[words]}" if seen[words] else words
        seen[words] += 1


def test_links_and_anchors_resolve():
    known = {page: {*anchors(text)} for page, text in PAGES.items()}
    broken = [
        f"{page.name}: {target.name}#{section}"
        for page, target, section in links()
        if not target.exists() or (section and target in known and section not in known[target])
    ]
    assert broken == []


def test_every_page_and_image_is_linked_to():
    used = {target for page, target, _ in links() if target != page}
    held = {*(ROOT / "docs").glob("*.md"), *(ROOT / "docs" / "images").iterdir()}
    assert sorted(path.name for path in held - used) == []


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "make.py", ROOT / "pyproject.toml"]
    files += [path for folder in SOURCES for path in (ROOT / folder).rglob("*") if is_ours(path)]
    missing = [
        f"{path.relative_to(ROOT)}: {name.decode()}"
        for path in files
        for name in re.findall(rb"(?<![\w/.-])docs/[\w-]+\.md", path.read_bytes())
        if not (ROOT / name.decode()).exists()
    ]
    assert missing == []


def is_ours(path):
    place = path.relative_to(ROOT).as_posix()
    is_text = path.suffix not in (".pyc", ".onnx", ".npz", ".gz")
    is_data = path.suffix != ".py" and place.startswith(BENCHMARKS)
    return is_text and path.is_file() and not (is_data or place.startswith(RELEASED))
