"""Giving memory a past.

| Source | Gives |
| --- | --- |
| `History`, `places.sqlite`, `History.db`, or a browser's profile | Titles, addresses, searches |
| Takeout's Chrome JSON, or Safari's exported JSON | The same |
| The history of bash, zsh, fish or PowerShell | Each command's first line, masked |
| A git repository | Your commits |
| An ActivityWatch export, or its running server | What the sensor would have told |
| The output of `proactive tap --json` | Your `activity` and `content`, with their ids |

A browser may be running, since a copy is read. On macOS, Safari's history needs Full Disk Access.
Safari's and Takeout's formats have been tested only on files that we made.

A shell's history has no status and no folder. So it says nothing of how an error ended, and an
excluded project hides only the commands that name it. A command without a time is kept once, under
the latest time that it can have, and counts in no day's account.

What is older than `memory.days` is left out, and so is what a tap's own `pause` and `forget`
messages cover. The following need `--even-forgotten`, with which a visit that was also seen live is
kept a second time:

- A history's events from since the home's first run.
- A tap's events from since then, up to the end of the latest pause or forgotten time.
- Commands without a time, if their file has changed since and you have ever paused or forgotten.
- What was imported before.
"""
