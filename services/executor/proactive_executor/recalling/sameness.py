"""Whether an earlier episode is this very problem, and has something to tell about it.

The strengths are set by judgement, and not fitted.
"""

import re
from datetime import datetime, timedelta
from difflib import SequenceMatcher
from pathlib import PureWindowsPath

from proactive_executor.recalling.failure import Failure
from proactive_schemas.memory import Episode
from proactive_toolkit.entries import detail
from proactive_toolkit.error_line import error_terms, without_places
from proactive_toolkit.runs import Run, command_of, in_one_place, status_of
from proactive_toolkit.words import any_of, terms

SAME_SITTING = timedelta(hours=4)
_CANNOT_START = (126, 127)

_WRONG_RESULT = any_of(r"assert\w*|expect\w*\(|tests? failed|^FAIL(?:ED)?")
_ANY_BUG = any_of(
    r"nonetype|null ?pointer\w*|of (?:undefined|null)|nil pointer|out of (?:range|bounds)|by zero"
    r"|(?:key|name|syntax|indentation|unboundlocal|recursion|reference)error|syntax error"
    r"|positional arguments?|unsupported operand|not (?:callable|subscriptable|iterable)"
    r"|values to unpack|segmentation fault|mismatched types|expected .{1,12} before"
    r"|connectionrefusederror|timed out|non-zero exit"
)
"""Errors that say how a program broke, and nothing of why."""
_LOOKS_UP = any_of(r"(?:key|index)error")
"""The same key may be missing from the environment one day, and from a table the next."""
_MISSING_THING = any_of(
    r"no (?:module|matching|rule)|not found|unable to (?:locate|find)|cannot find|unknown"
    r"|(?:did|does) not (?:match|exist)"
)
_MISTYPED = any_of(r"not found|not an? \w+ command|did you mean|similar|unknown|unrecogni[sz]ed")
_TESTS = any_of(r"\w*test\w*|jest|mocha|tox|check|lint|mypy|tsc|ruff")
_NAMED = re.compile(r"""(?<!\w)['"`‘“]([^\s'"`’”]+)['"’”`]|(\w*[_.]\w+)|: (\S+)$""")
_VALUE = re.compile(r"(?<![\w$])'[-\d.,:/ ]*'(?!\w)")
_FRAME = re.compile(r'^ *File "(.+)", line \d+, in (\S+)\n(?: {4}(\S.*))?', re.MULTILINE)
_PLACE = re.compile(r"([\w-]+\.[a-z]{1,4}):\d+")


def in_general(failure: Failure) -> str:
    """The error without what the command was given, which the next one will not share."""
    error = without_places(failure.error)
    given = set() if _MISSING_THING.search(error) else _operands(failure.run)
    kept = [word for word in error.split() if not (terms(word) and terms(word) <= given)]
    return " ".join(kept) if len(terms(" ".join(kept))) > 1 else error


def is_any_bug(error: str) -> bool:
    return bool(_ANY_BUG.search(error) or _WRONG_RESULT.search(error))


def chance_of_same(now: Failure, then: Failure, episode: Episode) -> float:
    """That two failures whose errors were seen have one cause."""
    wanted, known = error_terms(now.error), error_terms(then.error)
    if not (wanted and known) or _WRONG_RESULT.search(now.error):
        return 0
    if now.run is None:
        return _chance_for_words(now, then)
    differing = wanted ^ known
    if not _MISSING_THING.search(now.error):
        differing -= (wanted & _operands(now.run)) | (known & _operands(then.run))
    if differing & (_names(now.error) | _names(then.error)):
        return 0
    if _VALUE.findall(now.error) != _VALUE.findall(then.error):
        return 0
    if len(differing) > 0.2 * len(wanted | known) or not wanted & known:
        return 0
    was_run_wrongly = added_words(episode) and not episode.remedy and wanted == known
    depends_on_place = _ANY_BUG.search(now.error) and not was_run_wrongly
    if depends_on_place or _LOOKS_UP.search(now.error) or len(wanted & known) < 2:
        return 0.85 if _place(now) and _place(now) == _place(then) else 0
    return 0.95 if wanted == known else 0.88


def _chance_for_words(now: Failure, then: Failure) -> float:
    """A search leaves some of the error out, and adds words of its own."""
    wanted, known = error_terms(now.error), error_terms(then.error)
    around = known | terms(then.text) | terms(command_of(then.run) if then.run else "")
    said, names = len(wanted & known), _names(then.error) - _operands(then.run)
    enough = said >= max(2, len(known) / 2) or said >= 4
    another = names - wanted and wanted - around
    vague = _ANY_BUG.search(then.error) and not (names and names <= wanted and said == len(known))
    return 0.85 if enough and not (another or vague) and len(wanted - around) <= 2 else 0


def chance_unseen(run: Run, episode: Episode) -> float:
    """With no output, only the command and its status tell."""
    command, earlier = command_of(run), episode.problem
    if status_of(run) != status_of(earlier) or not (episode.passed and _is_by_command(episode)):
        return 0
    if status_of(run) in _CANNOT_START:
        return 0.85 if command.split()[:1] == command_of(earlier).split()[:1] else 0
    alike = command == command_of(earlier) and in_one_place(run, earlier)
    return 0.6 if alike and not _TESTS.search(command) else 0


def is_fresh(episode: Episode, run: Run | None, now: datetime) -> bool:
    """They ended it in this very place, so lately that they know how."""
    age = now - (episode.passed or episode.problem).time
    is_here = run is None or in_one_place(run, episode.problem)
    return is_here and age < SAME_SITTING


def added_words(episode: Episode) -> list[str]:
    """What the command that passed had, and the one that failed had not."""
    failed = command_of(episode.problem).split()
    return [w for w in command_of(episode.passed or episode.problem).split() if w not in failed]


def is_evident(episode: Episode, failure: Failure) -> bool:
    """A slip of the hand, or a remedy that the error itself prints or that they have just used."""
    added, ran = added_words(episode), [command_of(s) for s in episode.remedy if is_run(s)]
    if len(ran) < len(episode.remedy) or not (added or ran):
        return False
    on_screen = f"{failure.text} {command_of(failure.run) if failure.run else ''}"
    printed = {word.strip("'\"`.,") for word in on_screen.split()}
    if {*added} <= printed and all(command in failure.text for command in ran):
        return True
    words = command_of(episode.problem).split()
    is_slip = len(added) == 1 and added[0].lstrip("-").isalpha() and not ran
    near = is_slip and any(SequenceMatcher(None, w, added[0]).ratio() >= 0.65 for w in words)
    return bool(near and (_MISTYPED.search(episode.error) or not episode.error))


def is_run(step: Run) -> bool:
    return status_of(step) is not None


def _is_by_command(episode: Episode) -> bool:
    return all(map(is_run, episode.remedy)) and bool(episode.remedy or added_words(episode))


def _operands(run: Run | None) -> frozenset[str]:
    if run is None:
        return frozenset()
    program, *given = re.sub(r"""(["']).*? .*?\1""", "", command_of(run)).split() or [""]
    script = program if "/" in program else ""
    return terms(" ".join([script, *given, run.project or "", detail(run, "folder")]))


def _names(error: str) -> frozenset[str]:
    return terms(" ".join(map("".join, _NAMED.findall(without_places(error)))))


def _place(failure: Failure) -> tuple[str, ...]:
    """Where it was raised: the last frame of a traceback, or else the files named."""
    if frames := _FRAME.findall(failure.text):
        file, function, source = frames[-1]
        return (source,) if "environ" in source else (PureWindowsPath(file).name, function, source)
    files = tuple(dict.fromkeys(_PLACE.findall(failure.text)))
    return (*files, failure.run.project or "") if files and failure.run else ()
