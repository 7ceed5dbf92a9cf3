"""A scratch copy of a project, in which a fix is tried."""

import codecs
import contextlib
import filecmp
import hashlib
import json
import os
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from proactive_executor.fixing import copies, project, trees
from proactive_executor.fixing.confining import MAX_SECONDS, Ran
from proactive_executor.fixing.copies import RECORD, Record
from proactive_executor.fixing.failed import Failed
from proactive_executor.fixing.patches import Change, blob_id
from proactive_executor.fixing.stage import Stage
from proactive_runtime.home import Home, write_private
from proactive_toolkit.secret_files import holds_private_key, is_secret
from proactive_toolkit.tool_error import ToolError

MAX_TEXT_BYTES = 2**20


class Copy:
    def __init__(self, home: Home, folder: Path, record: Record) -> None:
        self.home, self.folder, self.record, self.failed = home, folder, record, record.failed
        self.base = folder / "base"
        self.path = folder / "work" / self.failed.root.name
        """Where it is edited. Commands run on a `Stage`."""

    @classmethod
    def open(cls, home: Home, key: str, failed: Failed, *, brief: bool = False) -> "Copy":
        """Made, or found again. A `brief` one is of no use once this process has ended."""
        folder = copies.folder_of(home, key)
        if not copies.hold(folder):
            raise ToolError("Another process is working in this copy. Let it finish.")
        if record := copies.record_in(folder):
            return cls(home, folder, record)
        root, inside = failed.root.resolve(), failed.folder.resolve()
        try:
            if not inside.is_dir() or not inside.is_relative_to(root):
                raise ToolError(f"{inside} is no longer a folder of {root}. Run the command again.")
            wide = (Path.home(), Path(tempfile.gettempdir()))
            if any(each.resolve().is_relative_to(root) for each in wide):
                raise ToolError(
                    f"{root} is too wide to copy. Run the command in a project's folder."
                )
            failed = failed.model_copy(update={"root": root, "folder": inside})
            found = project.survey(root, home.data.resolve())
            copy = cls(home, folder, Record(key=key, failed=failed, project=found, brief=brief))
            trees.erase(folder)
            for name in ("", *found.folders):
                (copy.base / name).mkdir(parents=True, exist_ok=True)
            for file in found.files:
                shutil.copy2(root / file, copy.base / file)
            copy.reset()
        except BaseException as error:
            copies.remove(folder)
            if isinstance(error, OSError):
                raise ToolError(f"{root} could not be copied: {error}.") from None
            raise
        return copy

    def reset(self) -> None:
        """Back to what was copied."""
        root, found = self.failed.root, self.record.project
        trees.erase(self.path.parent)
        shutil.copytree(self.base, self.path)
        for file in found.links:
            if (target := Path(os.path.realpath(root / file))).is_relative_to(root):
                with contextlib.suppress(OSError):
                    (self.path / file).symlink_to(os.path.relpath(target, (root / file).parent))
        for at in found.repositories:
            project.lend_history(root / at, self.path / at, whole=False)
        self.record.written = []
        self._save()

    def files(self) -> list[str]:
        """Those that may be read."""
        return [file for file in self._present() if not is_secret(PurePosixPath(file))]

    def read(self, file: str) -> str:
        """With plain line ends and no BOM. `write` puts back what the file had."""
        name = self.name_of(file)
        if (data := trees.content(self.path, name)) is None:
            raise ToolError(f"There is no file {name} in the copy.")
        if len(data) > MAX_TEXT_BYTES or b"\0" in data:
            raise ToolError(f"{name} is not a text file of at most {MAX_TEXT_BYTES // 2**20} MiB.")
        encoding, ending = _form(data)
        text = data.decode(encoding).replace(ending, "\n")
        if is_secret(PurePosixPath(name)) or holds_private_key(text):
            raise ToolError(f"{name} may hold secrets, so it is not read.")
        return text

    def write(self, file: str, text: str) -> None:
        name = self.name_of(file)
        if self._is_foreign(name):
            raise ToolError(f"{name} is ignored or a dependency. Change the project's own files.")
        path = self.path / name
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise ToolError(f"{name} cannot be a file: it is a folder, or lies under a file.")
        encoding, ending = _form(trees.content(self.path, name) or b"")
        text = text.removeprefix("\ufeff") if encoding == "utf-8-sig" else text
        text = text.replace(ending, "\n").replace("\n", ending)
        try:
            data = text.encode(encoding, errors="surrogateescape")
        except UnicodeEncodeError:
            raise ToolError(f"{name} is not in UTF-8. Add only ASCII to it.") from None
        if len(data) > MAX_TEXT_BYTES:
            raise ToolError(f"{name} would be over {MAX_TEXT_BYTES // 2**20} MiB. Write less.")
        trees.put(self.path, name, data, trees.is_executable(path))
        self.record.written = sorted({*self.record.written, name})
        self._save()

    def name_of(self, file: str) -> str:
        """Relative to the root. Raises for whatever is not the copy's to give."""
        path = Path(os.path.normpath(self.path / file)) if file.isprintable() else Path()
        for top in (self.path, self.failed.root):
            if top in path.parents:
                name = path.relative_to(top).as_posix()
                if ".git" not in name.lower().split("/") and not trees.through_link(
                    self.path, name
                ):
                    return name
        raise ToolError(f"{file!r} is outside the copy, a link or git's own. Name a project file.")

    def changes(self) -> list[Change]:
        found, present = [], self._present()
        for file in sorted({*self.record.project.files, *present}):
            old, new = self.base / file, self.path / file
            modes = trees.is_executable(old), trees.is_executable(new)
            before, after = trees.content(self.base, file), trees.content(self.path, file)
            meant = file in self.record.written or file not in self.record.produced
            if meant and (before != after or modes[0] != modes[1]):
                found.append(Change(file, before, after, *modes))
        return found

    def changed_at_home(self) -> list[str]:
        """The files of the person's own tree that are no longer as they were copied."""
        files = self.record.project.files
        _, other, gone = filecmp.cmpfiles(self.base, self.failed.root, files)
        return sorted([*other, *gone])

    def stage(self, name: str) -> Stage:
        return Stage(self.folder / name, self.base, self.record.project, self.failed, self.home)

    async def run(self, command: str, seconds: float = MAX_SECONDS) -> Ran:
        """On the files as they are now. What it writes is gone by the next run, but for caches."""
        stage = self.stage("run")
        await trees.in_thread(lambda: stage.build(self.changes(), keeps_caches=True))
        return await stage.run(command, seconds)

    def note_products(self, stage: Stage) -> None:
        """After a run with no changes."""
        made = trees.walk(stage.tree, lambda file: _is_left_out(stage.tree / file))
        self.leave_out(
            [
                file
                for file in made
                if not trees.is_link(stage.tree / file)
                and not (self.base / file).is_dir()
                and not ((old := self.base / file).exists() and filecmp.cmp(old, stage.tree / file))
            ]
        )

    def leave_out(self, products: list[str]) -> None:
        self.record.produced = sorted({*self.record.produced, *products})
        self._save()

    def digest(self) -> str:
        whole = hashlib.sha256(ascii((self.failed.command, self.record.project)).encode())
        for file in trees.walk(self.base):
            whole.update(ascii((file, blob_id(trees.content(self.base, file)))).encode())
        return whole.hexdigest()

    def remove(self) -> None:
        copies.remove(self.folder)

    def _present(self) -> list[str]:
        if not self.path.is_dir() or trees.through_link(self.folder, f"work/{self.path.name}"):
            raise ToolError("The scratch copy has been removed. Ask for the fix again.")
        found = self.record.project
        known = {*found.files, *found.folders, *self.record.written}
        walked = trees.walk(self.path, lambda f: f not in known and _is_left_out(self.path / f))
        files = [file for file in walked if not trees.is_link(self.path / file)]
        new = [f for f in files if f not in known and not self._is_foreign(f) and self._is_text(f)]
        kept = known | set(new) - project.ignored_among(self.failed.root, found, new)
        return [file for file in files if file in kept]

    def _is_text(self, file: str) -> bool:
        path = self.path / file
        small = path.stat().st_size <= MAX_TEXT_BYTES and file.isprintable()
        return small and path.suffix not in (".log", ".orig") and b"\0" not in path.read_bytes()

    def _is_foreign(self, file: str) -> bool:
        found = self.record.project
        under = any(
            f"{file}/".startswith(f"{each}/") for each in (*found.dependencies, *found.links)
        )
        return under or file in found.extras

    def _save(self) -> None:
        record = self.record.model_dump() | {"failed": self.failed.model_dump(mode="json")}
        write_private(self.folder / RECORD, json.dumps(record), durable=False)


def _is_left_out(path: Path) -> bool:
    made = project.is_cache(path.name) or project.is_dependency(path) or project.is_output(path)
    return made or path.name.lower() == ".git"


def _form(data: bytes) -> tuple[str, str]:
    """Its encoding and line end. Latin-1 gives back any byte as it was."""
    ending = "\r\n" if 0 < data.count(b"\r\n") == data.count(b"\n") else "\n"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "latin-1", ending
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8", ending
