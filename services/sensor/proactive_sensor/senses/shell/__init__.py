"""The hooks write each command's first line, status, folder and duration to a named pipe, in the
background. PowerShell sends a loopback datagram with a token instead. Nothing waits for Proactive
or is written to disk, and while Proactive is down, commands are dropped. To spare each new shell a
start of Python, save the output of `proactive hook` and source that file.

A command is reported truly or not at all. What begins with a space, or what `HISTIGNORE` or zsh's
`HISTORY_IGNORE` keeps out of the history, is not reported, nor is a fish command that sets no
status. In PowerShell, the hook's line must follow whatever sets the prompt.

Bash must be 4.4 or later. Its hook runs before your own, also beside starship, direnv and
bash-preexec, and leaves them `$?`, `$_` and `PIPESTATUS`. It reads the command from the history:

- Nothing is reported with the history or `promptvars` off, with `PROMPT_COMMAND` read-only or
  overwritten after the hook's line, or after `set -v`.
- A command that changes the history, or puts a hook in front, is not reported. With `cmdhist` off,
  nor is one of several lines.
- With `HISTCONTROL=ignoreboth`, or `ignoredups` and a `HISTIGNORE`, a repeated simple command is
  reported even if you hid the repeat, and a repeated pipeline, list or function is not.
  `ignorespace:erasedups` has no such gap.
"""
