"""The sensor: what is the person doing, and looking at?

`watchers` say what was in front and when, `windows` what a title or an address means, and `privacy`
what is hidden, reduced or masked. `scenes`, `timeline` and `live` make activities of those. Every
other source is in `senses`, and `recordings` has the files that can be replayed or imported.

An activity is dated when it began, and lasts until the next. The cursor is stored together with
what is about to be sent, so a crash neither loses nor repeats one, and no raw event is stored.
"""

import proactive_moved

proactive_moved.install()
