"""What can be found out now, and how is accepted work done safely?

Begin with `service`. A lead goes through `preparing`. An Accept becomes a task in `work`, which
`workers` run, `tasks` carry out and `delivery` tells of. `runner` runs the plan, and `tool` is what
a plugin imports.
"""

import proactive_moved

proactive_moved.install()
