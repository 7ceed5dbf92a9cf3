"""The person has opened a branch comparison, which is how a pull request begins."""

import re
from urllib.parse import unquote

from proactive_agent.deed import Deed, distinct
from proactive_agent.skill import Moment, Suggestion
from proactive_schemas import Offer, Step
from proactive_toolkit.phrasing import shorten

MINUTES = 5
TOOLS = ("git_log", "git_diff", "describe_changes")

# GitHub, Gitea and Forgejo; then GitLab and Bitbucket, whose addresses name no branch.
_ADDRESSES = (
    re.compile(r"//[^/]+/[^/]+/(?P<repo>[^/]+)/compare/[^?]*?\.{2,3}(?P<branch>[^?]+)"),
    re.compile(r"//[^/]*git[^/]*/[^/]+/(?P<repo>[^/]+)/(compare|pull/new)/(?P<branch>[^?]+)"),
    re.compile(r"/(?P<repo>[^/]+)/-/compare/[^?]*?\.{2,3}(?P<branch>[^?]+)"),
    re.compile(r"/(?P<repo>[^/]+)/(-/merge_requests|pull-requests)/new"),
)
_TITLE = re.compile(
    r"Comparing \S+?\.{2,3}(?P<branch>[\w/:.-]*\w)(?: · [\w.-]+/(?P<repo>[\w.-]*\w))?"
    r"|\b(New merge request|Open a pull request)\b"
)
_RELEASE = re.compile(r"v?\d+(\.\d+)+.*|[0-9a-f]{7,40}")


def suggest(moment: Moment) -> Suggestion | None:
    """You open a branch comparison. It writes the description from the commits and the diff of the
    branch that is checked out: beforehand if the repository is in `content.folders`, and after
    Accept if only `executor.folders` is set."""
    found = next(filter(None, map(_comparison, reversed(moment.recent(MINUTES)))), None)
    if not found:
        return None
    repo, branch = found
    edits = distinct(moment.deeds, "edit")
    project = repo or next((edit.project for edit in reversed(edits) if edit.project), "")
    what = shorten(branch or project or "your branch", 60)
    if not (project and moment.can(*TOOLS)):
        return None
    *reading, describing = TOOLS
    offer = Offer(
        kind="pull_request",
        title=f"Write the pull-request description for {what}",
        body=f"You opened a branch comparison. Get a description from the changes in {project}.",
        plan=[
            *(Step(tool=tool, args={"project": project}) for tool in reading),
            Step(tool=describing, args={"project": project, "branch": branch}),
        ],
    )
    return Suggestion(
        [offer],
        p_need=0.8,
        episode=[f"pull request {moment.now:%F} {project} {branch}"],
        purpose=f"Open a pull request for {what}",
        # Folders that are named only for accepted work may not be read beforehand.
        lead=all(moment.tools[tool].prepares for tool in TOOLS),
        unprepared=[offer],
    )


def _comparison(deed: Deed) -> tuple[str, str] | None:
    """The repository and the branch, as far as they are known."""
    if deed.doing in ("search", "edit", "run"):
        return None
    matches = [address.search(unquote(deed.url or "")) for address in _ADDRESSES]
    matches.append(_TITLE.search(deed.activity.title or deed.activity.text))
    parts = next((match.groupdict("") for match in matches if match), None)
    if parts is None:
        return None
    branch = parts.get("branch", "").rpartition(":")[2]
    # Two releases are compared to read a changelog.
    return None if _RELEASE.fullmatch(branch) else (parts["repo"], branch)
