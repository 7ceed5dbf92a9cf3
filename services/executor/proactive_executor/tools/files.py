"""Reading a file, and renaming one with undo.

A file must lie within `executor.folders` once links are followed. A path may be just its last
parts, if only one file ends so. Files named like secrets (`.env`, keys, credentials, anything in
`.ssh` or `.git`), files that hold a private key, and Proactive's own settings and data are left
alone. A password inside an ordinary file is not detected.
"""

import asyncio
import os
import re
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError, field_validator

from proactive_executor.folders import Folders, missing_folders
from proactive_executor.tool import A, Arguments, Context, Output, Source, Tool, ToolError
from proactive_runtime.home import Home, write_private
from proactive_runtime.settings import Settings
from proactive_toolkit.documents import read_document
from proactive_toolkit.markdown import block, plain, shorten
from proactive_toolkit.secret_files import holds_private_key

MAX_CHARS = 40_000
MAX_UNDO = 100

_PORTABLE_NAME = re.compile(r"[^\x00-\x1f/\\:*?\"<>|]*[^\x00-\x20/\\:*?\"<>|.]")


class FileTool(Tool[A]):
    async def missing(self, settings: Settings) -> str | None:
        return missing_folders(settings)


class File(Arguments):
    path: str = Field(min_length=1)
    """The file's path, or its last parts, within the folders named in the settings."""


class ReadFile(FileTool[File]):
    """The format is told by the bytes, not the name. A scanned PDF has no text, and `.doc`, `.rtf`,
    `.xlsx`, `.pptx` and `.epub` are not read. Its fields are `path` and `content`.
    """

    name = "read_file"
    effect = "local"
    description = "Read a text, Word, OpenDocument or PDF file."
    timeout = 90
    arguments = File

    def discloses(self, settings: Settings) -> str:
        return "Reads that file on this machine."

    async def run(self, args: File, context: Context) -> Output:
        path = await asyncio.to_thread(Folders(context).file, args.path)
        document = await read_document(path)
        text = document.text
        if not text.strip():
            raise ToolError(f"{path.name} is empty. Save it, then try again.")
        if holds_private_key(text):
            raise ToolError(f"{path.name} holds a private key, so it is left alone.")
        content = shorten(text, MAX_CHARS)
        cut = f"Only the first {len(content):,} characters of {plain(path.name)} were read."
        return Output(
            text=block(content),
            fields={"path": str(path), "content": content},
            sources=[Source(title=str(path), content=content)],
            caveats=[cut] if document.cut or content != text else [],
        )


class Renames(BaseModel):
    """What can be undone: each file's present path and former name, latest last."""

    v: Literal[1] = 1
    former_names: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def load(cls, home: Home) -> "Renames":
        path = home.data / "renames.json"
        try:
            return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()
        except ValidationError:
            raise ToolError(f"The record of renames is damaged. Delete {path}.") from None

    def save(self, home: Home) -> None:
        self.former_names = dict(list(self.former_names.items())[-MAX_UNDO:])
        write_private(home.folder() / "renames.json", self.model_dump_json())


class Rename(File):
    new_name: str = Field(max_length=255)
    """The new name, with its extension and without a folder."""

    @field_validator("new_name")
    @classmethod
    def _only_a_name(cls, name: str) -> str:
        if not _PORTABLE_NAME.fullmatch(name):
            raise ValueError('must be a name alone, without / \\ : * ? " < > | or a final dot')
        return name


class RenameFile(FileTool[Rename]):
    """Its field is the new `path`."""

    name = "rename_file"
    effect = "change"
    description = "Rename a file within its folder. It never replaces one, and can be undone."
    arguments = Rename

    def discloses(self, settings: Settings) -> str:
        return "Renames that file, once you confirm."

    def action(self, args: Rename, settings: Settings) -> str:
        return f"Rename {Path(args.path).name} to {args.new_name}"

    async def resolve(self, args: Rename, context: Context) -> Rename:
        path = await asyncio.to_thread(Folders(context).file, args.path)
        _target(path, args.new_name, context)
        return Rename(path=str(path), new_name=args.new_name)

    async def run(self, args: Rename, context: Context) -> Output:
        renames, path = Renames.load(context.home), Path(args.path)
        target = _rename(path, args.new_name, context)
        renames.former_names.pop(str(target), None)
        renames.former_names[str(target)] = path.name
        renames.save(context.home)
        return Output(
            text=f"Renamed {plain(str(path))} to {plain(target.name)}. "
            "To undo it: `proactive tools call undo_rename`.",
            fields={"path": str(target)},
        )


class Undo(Arguments):
    path: str = ""
    """The renamed file. Left out, the latest."""
    old_name: str = ""
    """The name that it gets back. It is filled in from the record of renames."""


class UndoRename(FileTool[Undo]):
    """The last 100 renames can be undone."""

    name = "undo_rename"
    effect = "change"
    description = "Give a file that rename_file renamed its old name back."
    arguments = Undo

    def discloses(self, settings: Settings) -> str:
        return "Renames that file, once you confirm."

    def action(self, args: Undo, settings: Settings) -> str:
        return f"Rename {Path(args.path).name} back to {args.old_name}"

    async def resolve(self, args: Undo, context: Context) -> Undo:
        names = Renames.load(context.home).former_names
        path = str(Folders(context).file(args.path)) if args.path else next(reversed(names), "")
        if path not in names:
            raise ToolError("There is no such rename to undo.")
        return Undo(path=path, old_name=names[path])

    async def run(self, args: Undo, context: Context) -> Output:
        renames = Renames.load(context.home)
        target = _rename(Path(args.path), args.old_name, context)
        renames.former_names.pop(args.path, None)
        renames.save(context.home)
        text = f"Renamed {plain(args.path)} back to {plain(target.name)}."
        return Output(text=text, fields={"path": str(target)})


def _target(path: Path, name: str, context: Context) -> Path:
    target = path.with_name(name)
    # Where case is ignored, a change of case alone finds the file itself under the new name.
    recased = name.lower() == path.name.lower() and target not in path.parent.iterdir()
    if os.path.lexists(target) and not recased:
        raise ToolError(f"There is already a {name} in {path.parent}. Choose another name.")
    Folders(context).checked(target)
    return target


def _rename(path: Path, name: str, context: Context) -> Path:
    # The person may have taken a while to confirm, so everything is checked again.
    if Folders(context).file(str(path)) != path:
        raise ToolError(f"{path} now leads to another file, so it is left alone.")
    try:
        return path.rename(_target(path, name, context))
    except OSError as error:
        raise ToolError(f"Cannot rename {path}: {error.strerror}.") from None


TOOLS = (ReadFile, RenameFile, UndoRename)
