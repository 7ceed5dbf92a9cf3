"""Whether it is fit to offer to run a command again, as a sensor recorded it."""

import re
import shlex

from proactive_toolkit.markdown import is_masked

# They act on the machine or on another, where a copy of the project neither helps nor protects.
_ACTS_ELSEWHERE = re.compile(
    r"sudo|doas|su|pkexec|runas|ssh|scp|sftp|rsync|mosh|ftp|nc|curl|wget|https?|mail|sendmail"
    r"|rm|rmdir|del|rd|remove-item|shred|cp|mv|ln|dd|mkfs\S*|u?mount|ch(?:own|mod)|truncate"
    r"|p?kill|killall|shutdown|reboot|\w+ctl|service|crontab|git|gh|glab|hg|svn"
    r"|docker\S*|podman|helm|terraform|tofu|pulumi|ansible\S*|aws|gcloud|gsutil|az|vagrant"
    r"|apt\S*|dnf|yum|pacman|brew|winget|psql|mysql|mongo\w*|redis-cli|source|\.|eval|exec"
)
_CHANGES_THE_WORLD = re.compile(
    r"(?:push|deploy|publish|release|upload|ship|send|migrate|rollback|destroy|delete|drop|purge"
    r"|(?:un)?install|upgrade|prod(?:uction)?|login)(?![a-z])"
)
_WRAPS = re.compile(r"\w+=.*|-.*|\d+\w?|env|time|timeout|nice|nohup|xargs|command|npx|then|do")
_SHELLS = re.compile(r"(?:ba|z|da)?sh|pwsh|powershell")
_GOES_ON = re.compile(r"<<|…$|(?:[|&{(]|\b(?:do|then))$")


def is_repeatable(command: str) -> bool:
    """Not if it is dangerous, nor if the record of it is masked, cut or only its first line.

    Only its words are judged, not what a script does, so it is always shown before it runs.
    """
    if is_masked(command) or _GOES_ON.search(command):
        return False
    reader = shlex.shlex(command.lower().replace("\\", "/"), posix=True, punctuation_chars="();|&`")
    reader.whitespace_split = True
    try:
        words = list(reader)
    except ValueError:
        return False
    program = ""
    for word in words:
        name = word.rpartition("/")[2].removesuffix(".exe")
        if not word.strip("();|&`$"):
            program = ""
        elif any(_CHANGES_THE_WORLD.match(part) for part in re.split(r"[:=]", name)):
            return False
        elif not program and not _WRAPS.fullmatch(word):
            if _ACTS_ELSEWHERE.fullmatch(program := name):
                return False
        elif " " in word and _SHELLS.fullmatch(program) and not is_repeatable(word):
            return False
    return bool(words)
