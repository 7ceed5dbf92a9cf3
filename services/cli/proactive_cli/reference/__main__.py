"""Writes the generated pages into the folder that is named."""

import sys
from pathlib import Path

from proactive_cli.reference import pages

for name, text in pages().items():
    path = Path(sys.argv[1], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
