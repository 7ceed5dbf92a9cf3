"""Records what this release promises: `python -m tests.promises.record`.

Only what no earlier release has recorded is written. Their folders are never changed.
"""

import shutil
import subprocess
from pathlib import Path

from tests.harness.needs import ROOT
from tests.promises.contract import contract
from tests.promises.examples import RELEASES, VERSION
from tests.promises.interface import PUBLIC, lines_of


def record_lines(file, lines, earlier):
    known = {line for each in earlier for line in (each / file.name).read_text().splitlines()}
    file.write_text("".join(f"{line}\n" for line in dict.fromkeys(lines) if line not in known))


def record_examples(folder, earlier):
    """An example of several files is kept whole."""
    listed = subprocess.check_output(["git", "ls-files", "examples"], cwd=ROOT, text=True)
    examples = {}
    for file in map(Path, listed.splitlines()):
        examples.setdefault(file.parts[1], []).append(file)
    for files in examples.values():
        if not any(_holds(release, files) for release in earlier):
            for file in files:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / file, folder / file)


def _holds(release, files):
    return all(
        (release / file).exists() and (release / file).read_bytes() == (ROOT / file).read_bytes()
        for file in files
    )


def main():
    folder = Path(__file__).with_name("released") / VERSION
    earlier = [release for release in RELEASES if release != folder]
    if folder in RELEASES[:-1]:
        raise SystemExit(
            f"{folder.name} is an earlier release. Raise the version in pyproject.toml."
        )
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    names = (line for module in PUBLIC for line in lines_of(module))
    record_lines(folder / "interface.txt", names, earlier)
    record_lines(folder / "contract.txt", contract(), earlier)
    record_examples(folder, earlier)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
