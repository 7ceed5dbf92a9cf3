"""Failures that a person can mend."""


class ProactiveError(Exception):
    """Its text names the cause and the fix, and is shown as it is, with no traceback."""

    exit_status = 1


class Misconfigured(ProactiveError):
    """Starting again will not mend it. The exit status, EX_CONFIG, tells a process manager so."""

    exit_status = 78


def mendable(error: BaseException) -> ProactiveError | None:
    """What to tell the person in place of a traceback. None for a fault of our own."""
    while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    if isinstance(error, OSError) and error.filename and error.strerror:
        return ProactiveError(f"Cannot use {error.filename2 or error.filename}: {error.strerror}.")
    return error if isinstance(error, ProactiveError) else None
