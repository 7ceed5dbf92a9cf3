"""Giving memory a past, from a recording, a history or a running ActivityWatch.

What is older than `memory.days` is left out, and so is what a tap's own `pause` and `forget`
messages cover. Browsers, shells and ActivityWatch go on recording during a pause, and keep what
Proactive forgets. So the following need `--even-forgotten`, with which a visit that was also seen
live is kept a second time:

- A history's events from since the home's first run.
- A tap's events from since then, up to the end of the latest pause or forgotten time.
- Commands without a time, if their file has changed since and you have ever paused or forgotten.
- What was imported before.
"""
