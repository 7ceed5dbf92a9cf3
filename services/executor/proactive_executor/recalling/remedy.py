"""What ended the same error before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import PureWindowsPath

from proactive_executor.recalling import sameness
from proactive_executor.recalling.edits import Edit, edits_in
from proactive_executor.recalling.episodes import ended_before, sources_of
from proactive_executor.recalling.failure import Failure
from proactive_executor.recalling.quoting import line, quoted
from proactive_executor.recalling.sameness import added_words, is_run
from proactive_executor.tool import Context, Finding, Output, Source
from proactive_schemas import MAX_PREVIEW
from proactive_schemas.memory import Entry, Episode
from proactive_toolkit.markdown import block, code, link, shorten
from proactive_toolkit.phrasing import full_day, listing
from proactive_toolkit.runs import command_of, edited_file, status_of
from proactive_toolkit.words import terms

CANDIDATES = 6
LEAST_STRENGTH = 0.6
_FEW_STEPS = 4
_LINES_IN_RESULT, _BODY_IN_RESULT = 60, 2_000
_NO_PROSE = re.compile(r"(?m)^Changed files:\n(?s:.*)|^[A-Z][\w-]*-(?i:by|id): .*")


@dataclass(frozen=True)
class Remedy:
    episode: Episode
    passed: Entry
    edits: Sequence[Edit]

    @property
    def commands(self) -> list[str]:
        ran = [command_of(step) for step in self.episode.remedy if is_run(step)]
        changed = command_of(self.passed) != command_of(self.episode.problem)
        return [*ran, command_of(self.passed)] if changed else ran

    @property
    def files(self) -> list[str]:
        """Without those that were only open."""
        changed = {_name(edit.after): bool(edit.lines) for edit in self.edits}
        opened = [_name(step) for step in self.episode.remedy if not is_run(step)]
        return [name for name in dict.fromkeys([*changed, *opened]) if changed.get(name, True)]

    @property
    def explanation(self) -> str:
        """The body of the commit's message."""
        commit = self.episode.commit
        return _NO_PROSE.sub("", commit.text.partition("\n")[2]).strip() if commit else ""

    @property
    def certainty(self) -> float:
        """That what was seen is what ended it, and says enough to do it again."""
        if not (self.commands or self.files):
            error = terms(self.episode.error)
            is_about_it = len(error & terms(self.explanation)) >= max(2, len(error) / 3)
            return 0.8 if is_about_it and not status_of(self.passed) else 0
        if status_of(self.passed):  # another error came, which an edit may only have put in front
            return 0.8 if self.commands else 0
        told = self.commands or self.episode.commit or any(edit.lines for edit in self.edits)
        many = len(self.commands) + len(self.files) > _FEW_STEPS
        return (1 if told else 0.7) * (0.75 if many else 1)


async def solved_before(failure: Failure, about: str, context: Context) -> Output | None:
    """`about` names the search or the command in the offer's title."""
    run, asked = failure.run, context.requested
    problem = sameness.in_general(failure) or (command_of(run) if run else "")
    found: list[tuple[float, datetime, Remedy, Failure]] = []
    for episode, then in await ended_before([problem], context, CANDIDATES):
        if failure.error and then.error:
            same = sameness.chance_of_same(failure, then, episode)
        else:
            same = sameness.chance_unseen(run, episode) if run else 0
        # An error that printed its remedy then does so now, with today's names in it.
        printed = (failure, then) if failure.output else (failure,)
        if not same or (not asked and any(sameness.is_evident(episode, f) for f in printed)):
            continue
        if not asked and sameness.is_fresh(episode, run, context.now):
            return None
        passed = episode.passed or episode.problem
        remedy = Remedy(episode, passed, await edits_in(episode, context))
        found.append((round(same * remedy.certainty, 2), episode.problem.time, remedy, then))
    if not (found := [each for each in found if each[0] >= LEAST_STRENGTH]):
        return None
    strength, _, remedy, then = max(found, key=lambda each: each[:2])
    episode, page = remedy.episode, remedy.episode.last_read
    texts = (text for edit in remedy.edits for text in (edit.before, edit.after))
    long_ago = context.now - episode.problem.time > timedelta(days=2)
    finding = Finding(
        preview=_preview(remedy, context.now),
        sources=sources_of(episode, then, texts),
        strength=strength,
        novelty=0.9 if long_ago else 0.7,
        kind="solved_before",
        title=f"You solved this before: {about}",
        holds_content=bool(then.error or episode.commit or remedy.edits or failure.output),
    )
    cited = [Source(title=page.title or page.url or "", url=page.url)] if page else []
    text = _account(remedy, context.now)
    return Output(text=text, sources=cited, finding=finding, conclusive=True)


def _preview(remedy: Remedy, now: datetime) -> str:
    """Changed lines and the commit's body give way by turns, and then the earlier commands."""
    lines = [(12, 400), (8, 400), (6, 400), (4, 400), (4, 300), (2, 300), (2, 200), (2, 100)]
    for room in (*((4, *each) for each in lines), (4, 2, 0), (4, 0, 0), (2, 0, 0), (1, 0, 0)):
        if len(preview := "\n\n".join(_told(remedy, now, *room))) <= MAX_PREVIEW:
            break
    return preview


def when_and_where(entry: Entry, now: datetime) -> str:
    when = f"on {full_day(entry.time.astimezone(now.tzinfo).date(), now.date())}"
    return when + (f" in {line(shorten(entry.project, 40))}" if entry.project else "")


def _told(remedy: Remedy, now: datetime, commands: int, lines: int, body: int) -> list[str]:
    episode, problem = remedy.episode, remedy.episode.problem
    when = when_and_where(problem, now)
    unseen = f"{code(shorten(command_of(problem), 80))} also failed {when}. It passed"
    what = f"The same error ended {when}," if episode.error else unseen
    done = [f"edited {listing(map(code, remedy.files))}"] if remedy.files else []
    ran = remedy.commands[-commands:]
    if ran:
        is_only_changed = len(ran) == 1 and added_words(episode)
        done.append("ran it as" if is_only_changed else "ran")
    after = f"{what} after you {' and '.join(done)}" if done else what.rstrip(",")
    said = [after + (":" if ran else ".")]
    if ran:
        said.append(block("\n".join(shorten(command, 300) for command in ran), "sh"))
    changed = [shorten(each, 160) for edit in remedy.edits for each in edit.lines]
    if len(changed) > lines:  # what was written tells more than what it replaced
        changed = [each for each in changed if each[0] == "+"] or changed
    if changed[:lines]:
        said.append(block("\n".join(changed[:lines] + ["…"] * (len(changed) > lines)), "diff"))
    if commit := episode.commit:
        subject = commit.title or commit.text.partition("\n")[0]
        said.append(f"Then you committed “{line(shorten(subject, 100))}”.")
        if body and remedy.explanation:
            said[-1] = said[-1][:-1] + ":"
            said.append(quoted(shorten(remedy.explanation, body)))
    return said


def _account(remedy: Remedy, now: datetime) -> str:
    episode, page = remedy.episode, remedy.episode.last_read
    said = _told(remedy, now, len(remedy.commands), _LINES_IN_RESULT, _BODY_IN_RESULT)
    said += ["## What had failed", block(f"$ {command_of(episode.problem)}\n{episode.error}")]
    if page:
        said.append(f"The last page that you read was {link(page.title or '', page.url)}.")
    if tried := [code(command_of(s) if is_run(s) else _name(s)) for s in episode.tried]:
        said += ["## What had not been enough", "\n".join(f"- {each}" for each in tried)]
    return "\n\n".join(said)


def _name(entry: Entry) -> str:
    return PureWindowsPath(entry.file or edited_file(entry) or entry.title or "").name
