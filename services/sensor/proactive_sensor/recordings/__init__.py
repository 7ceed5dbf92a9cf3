"""`proactive replay` and `proactive import` tell a format by what the file holds. Privacy rules
apply to all of them, and the same file always gives the same ids. A bad entry is skipped with a
warning that gives its number.

| Format | Read by | Notes |
| --- | --- | --- |
| ActivityWatch export | both | All buckets or one. A time without a zone is UTC. |
| `proactive tap --json` | both | Activities and content, linked by `cause`. Only yours. |
| ProactiveBench trace | `replay` | Times are epoch seconds, ISO 8601 or `Day 1, 9:30 AM`. |
| A browser's history | `import` | `History`, `places.sqlite`, `History.db`, or their folder |
| Takeout's or Safari's JSON | `import` | Like a history: titles, addresses and searches |
| A shell's history | `import` | bash, zsh, fish or PowerShell: each command's first line |
| A git repository | `import` | Your commits' messages and file names |

In a trace, day 1 is Monday 1 January 2024 in your zone. A replay adds ticks at the live pace, thins
them out half an hour into a gap, and runs on for six hours after the last activity.

A browser may be running, since a temporary copy is read. Safari's history needs Full Disk Access
for the terminal, and Safari's and Takeout's formats are tested only on files that we made.

A shell's history has no status and no folder, so it shows no solved errors, and an excluded project
hides only the commands that name it. PowerShell writes no times, nor do bash without
`HISTTIMEFORMAT` and zsh without `EXTENDED_HISTORY`. Such a command is kept once, under the latest
time that it can have, and counts in no day's account.
"""
