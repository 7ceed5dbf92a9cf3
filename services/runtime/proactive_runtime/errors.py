"""Failures that a person can mend."""


class ProactiveError(Exception):
    """Its text names the cause and the fix, and is shown as it is, with no traceback."""

    exit_status = 1


class Misconfigured(ProactiveError):
    """Starting again will not mend it. The exit status, EX_CONFIG, tells a process manager so."""

    exit_status = 78
