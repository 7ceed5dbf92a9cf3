"""One module per command, each exposing `command`.

It is named in the table in `main.py`, and imported only when it runs. The result goes to standard
output; progress, questions and logs go to standard error. `--json`, `--yes` and `--config` come
from `options`, and stand on the command, not on its group. A fault that the person can mend is a
`ProactiveError` with the cause and the fix, and a missing extra is told by `require_extra`. Work
that Ctrl-C may interrupt runs in `stopping.finished`, or in `connection.on_bus` to have the bus.
"""
