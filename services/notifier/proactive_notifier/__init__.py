"""The notifier: is now a good time, and where?

`policy` takes an offer to a notice, `moment` says what holds it back, and `attention` and `busy`
what is known of the person. It is shown through `toasts`, the `inbox`, the `tray` and `ntfy`.

A notice is stored before its toast is raised, so a toast comes at most once. Live, holds run on the
wall clock, so that a backlog or a sleep raises nothing stale; in a demo or a replay, on event time.
"""

import proactive_moved

proactive_moved.install()
