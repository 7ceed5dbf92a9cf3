"""A project's git history and changes, and a pull-request description from them.

A project must lie within `executor.folders` or `content.folders`, and before Accept within the
latter. Git runs with hooks, filters, diff drivers, monitors and transports off, so a repository
cannot start a program. Files of secrets are left out of a diff.

The changes under way are those since the branch left `origin/HEAD`, `main` or `master`; failing
that, what is uncommitted; failing that, the latest commit. Untracked files are not included, and a
renamed file counts as one removed and one added. Each tool gives the field `branch`; `git_log` also
gives `commits`, and `git_diff` gives `files`.
"""

import re
import shutil
from dataclasses import replace
from pathlib import PurePosixPath

from pydantic import Field, JsonValue, TypeAdapter

from proactive_executor.folders import Folders, missing_folders
from proactive_executor.git import Repository
from proactive_executor.tool import (
    Arguments,
    Context,
    Finding,
    NothingFound,
    Output,
    Source,
    Tool,
    ToolError,
)
from proactive_executor.tools.notes import to_the_model
from proactive_executor.writing import drafts, pull_request
from proactive_executor.writing.pull_request import Change, Commit
from proactive_runtime.settings import Settings
from proactive_schemas import Source as Seen
from proactive_toolkit.markdown import block, plain, shorten, with_code
from proactive_toolkit.masks.written import mask_code
from proactive_toolkit.secret_files import holds_private_key, is_secret

MAX_COMMITS = 20
MAX_FILES = 500
MAX_PATCHED_FILES = 60
MAX_PATCH = 40_000
MAX_SHOWN_PATCH = 6_000

_NUMSTAT = re.compile(r"(\d+|-)\t(\d+|-)\t([^\0]+)\0")


class Project(Arguments):
    project: str = Field(min_length=1)
    """A git repository's path, or its folder's name within the folders named in the settings."""


class Branch(Project):
    branch: str = ""
    """The branch that is meant. If another is checked out, nothing is written."""


class GitTool(Tool[Project]):
    effect = "local"
    arguments = Project
    prepares = True

    def may_prepare(self, settings: Settings) -> bool:
        named = any(folder.is_dir() for folder in settings.content.folders)
        return named and settings.may_quote_content

    async def missing(self, settings: Settings) -> str | None:
        if not shutil.which("git"):
            return "Install git."
        return None if self.may_prepare(settings) else missing_folders(settings)


class GitLog(GitTool):
    name = "git_log"
    description = "Read a project's latest commits."

    def discloses(self, settings: Settings) -> str:
        return "Reads the project's commit messages on this machine."

    async def run(self, args: Project, context: Context) -> Output:
        repository = await Repository.open(args.project, Folders(context, reading=True))
        branch, span = await repository.branch(), await repository.span()
        own = await _commits(repository, f"{span.base}..HEAD")
        latest = await _commits(repository, "HEAD")
        if _is_content(repository, context):
            own, latest = [[*map(_masked_commit, commits)] for commits in (own, latest)]
        log = "\n\n".join(f"{c.hash} {c.subject}\n{c.body}".strip() for c in own or latest)
        text = "\n".join(f"- `{c.hash}` {c.date} {plain(c.subject)}" for c in latest)
        return Output(
            text=text,
            finding=_as_content(text, repository, context),
            fields={"branch": branch, "commits": [commit.model_dump() for commit in own]},
            sources=[Source(title=f"git log of {repository.path.name} ({branch})", content=log)],
        )


class GitDiff(GitTool):
    name = "git_diff"
    description = "Read the changes on a project's current branch, uncommitted ones included."

    def discloses(self, settings: Settings) -> str:
        return "Reads the project's changes on this machine, except in files of secrets."

    async def run(self, args: Project, context: Context) -> Output:
        repository = await Repository.open(args.project, Folders(context, reading=True))
        branch, span = await repository.branch(), await repository.span()
        counts = _NUMSTAT.findall(await repository.diff("--numstat", "-z", span.base, "--"))
        changes = [
            Change(path=path, added=int(added.strip("-") or 0), removed=int(gone.strip("-") or 0))
            for added, gone, path in counts[:MAX_FILES]
        ]
        paths = [change.path for change in changes if not is_secret(PurePosixPath(change.path))]
        patch = await _patch(repository, span.base, paths[:MAX_PATCHED_FILES])
        patch = mask_code(patch) if _is_content(repository, context) else patch
        title = f"git diff of {repository.path.name} ({branch}, {span.label})"
        shown = [pull_request.files_table(changes), block(shorten(patch, MAX_SHOWN_PATCH), "diff")]
        secret = len(changes) - len(paths)
        return Output(
            text="\n\n".join(shown) if changes else "Nothing has changed.",
            finding=_as_content(
                shown[0] if changes else "Nothing has changed.", repository, context
            ),
            fields={
                "branch": branch,
                "files": [change.model_dump() for change in changes],
                "own": span.own,
            },
            sources=[Source(title=title, content=patch)],
            caveats=[f"Files of secrets that changed and were not read: {secret}."]
            if secret
            else [],
        )


class DescribeChanges(GitTool):
    name = "describe_changes"
    description = "Write a pull-request description from a project's commits and changes."
    arguments = Branch
    timeout = drafts.MODEL_STEP_SECONDS

    def discloses(self, settings: Settings) -> str:
        return f"Reads the project's commits and changes. {to_the_model('them', settings)}"

    async def run(self, args: Project, context: Context) -> Output:
        earlier = dict(context.earlier)
        log, diff = [
            earlier.get(tool.name) or await tool.run(args, context)
            for tool in (GitLog(), GitDiff())
        ]
        commits = TypeAdapter(list[Commit]).validate_python(log.fields["commits"])
        changes = TypeAdapter(list[Change]).validate_python(diff.fields["files"])
        if not commits and not changes:
            raise ToolError(f"{args.project} has no changes to describe.")
        branch, meant = str(log.fields["branch"]), getattr(args, "branch", "")
        if meant and meant != branch:
            raise NothingFound(f"{args.project} is not on {meant}. Check that branch out first.")
        if context.preparing and not (context.requested or diff.fields["own"]):
            raise NothingFound(f"The branch that {args.project} is on has no commits of its own.")
        changes = pull_request.with_places(changes, diff.sources[0].content)
        text = pull_request.description(branch, commits, changes)
        fields: dict[str, JsonValue] = {"branch": branch}
        output = Output(
            text=text, fields=fields, sources=log.sources + diff.sources, conclusive=True
        )
        if diff.finding:
            context = replace(context, holds_content=True)
            output.finding = Finding(
                preview=pull_request.preview(branch, commits, changes),
                sources=diff.finding.sources,
                strength=0.85,
                novelty=0.8 if len(commits) > 1 else 0.5,  # the site fills in a lone commit itself
            )
        if await context.has_model():
            try:
                prose = await drafts.draft(context, _TASK, f"{text}\n\n{diff.sources[0].content}")
                output.text = "\n\n".join([prose, *pull_request.facts(changes)])
                return output
            except ToolError as error:
                output.caveats.append(f"Made without the language model. {with_code(str(error))}")
        return output


_TASK = (
    "Write the description of this pull request: a one-line title as a heading, one paragraph on "
    "what changes and why, and a short list of what a reviewer should look at. List no files, and "
    "do not claim that anything was tested."
)


def _is_content(repository: Repository, context: Context) -> bool:
    """Unless it was accepted and lies in `executor.folders`, only the yes for content covers it."""
    return context.preparing or not Folders(context).holds(repository.path)


def _masked_commit(commit: Commit) -> Commit:
    texts = {"subject": mask_code(commit.subject), "body": mask_code(commit.body)}
    return commit.model_copy(update=texts)


def _as_content(preview: str, repository: Repository, context: Context) -> Finding | None:
    """A repository is no entry of memory, so the finding goes with the activity that led to it."""
    if not _is_content(repository, context):
        return None
    in_it = [each for each in context.activities if each.project == repository.path.name]
    led_to_it = (*context.activities[-1:], *in_it[-1:])
    return Finding(preview=preview, sources=[Seen(id=a.id, time=a.time) for a in led_to_it])


async def _commits(repository: Repository, revisions: str) -> list[Commit]:
    log = await repository.git(
        *("log", "-z", f"--max-count={MAX_COMMITS}", "--no-merges", "--encoding=UTF-8"),
        *("--format=%h%n%as%n%s%n%b", revisions, "--"),
    )
    entries = (entry.split("\n", 3) for entry in log.split("\0") if entry.count("\n") >= 3)
    return [
        Commit(hash=short, date=date, subject=subject[:300], body=body.strip()[:1_000])
        for short, date, subject, body in entries
    ]


async def _patch(repository: Repository, base: str, paths: list[str]) -> str:
    patch = await repository.diff(base, "--", *paths) if paths else ""
    files = re.split(r"^(?=diff --git )", patch, flags=re.MULTILINE)
    return shorten("".join(file for file in files if not holds_private_key(file)), MAX_PATCH)


TOOLS = (GitLog, GitDiff, DescribeChanges)
