"""Failures that a person can mend."""


class ProactiveError(Exception):
    """Its text names the cause and the fix, and is shown as it is, with no traceback."""
