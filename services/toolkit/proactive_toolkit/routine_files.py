"""Where a person's routine files are. The agent reads them, and a desktop sends them."""

from collections.abc import Iterator
from pathlib import Path

from proactive_runtime.home import Home

SUFFIXES = (".yaml", ".yml", ".md", ".markdown", ".json")


def own_folder(home: Home) -> Path:
    return home.config_file.parent / "routines"


def routine_files(*folders: Path) -> Iterator[Path]:
    """A later file takes the place of an earlier one of the same name."""
    for folder in folders:
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.lower() in SUFFIXES and path.stem.casefold() != "readme":
                yield path
