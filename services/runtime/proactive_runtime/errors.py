"""Failures that a person can mend."""

import errno


class ProactiveError(Exception):
    """Its text names the cause and the fix, and is shown as it is, with no traceback."""

    exit_status = 1


class Misconfigured(ProactiveError):
    """Starting again will not mend it. The exit status, EX_CONFIG, tells a process manager so."""

    exit_status = 78


class NeedsRestart(Exception):
    """No fault of the message in hand, and a fresh start of the service may mend it.

    It is no `ProactiveError`, which callers tell the person of and then carry on.
    """


class DiskFull(ProactiveError):
    """From a library that does not pass on the system's own error."""


def lacks_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, DiskFull)


class UnloadableLibrary(Misconfigured):
    """A compiled library does not load, which says nothing against the files that it would read."""

    def __init__(self, error: ImportError) -> None:
        fix = "Install Proactive again, in a new virtual environment."
        if _lacks_dll(error):
            fix = (
                "Microsoft's Visual C++ runtime is most likely missing or old. Install the latest "
                "with `winget install Microsoft.VCRedist.2015+.x64`, or from "
                "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start again."
            )
        super().__init__(f"A library does not load: {str(error).strip().rstrip('.')}. {fix}")
        self._cause = str(error)

    def __reduce__(self) -> tuple[type, tuple[ImportError]]:
        return UnloadableLibrary, (ImportError(self._cause),)


def _lacks_dll(error: ImportError) -> bool:
    return "DLL load failed" in str(error)  # Python's own words; the rest is in Windows' language


def mendable(error: BaseException) -> ProactiveError | None:
    """What to tell the person in place of a traceback. None for a fault of our own."""
    while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    if isinstance(error, OSError) and error.filename and error.strerror:
        return ProactiveError(f"Cannot use {error.filename2 or error.filename}: {error.strerror}.")
    if isinstance(error, ImportError) and _lacks_dll(error):
        return UnloadableLibrary(error)
    return error if isinstance(error, ProactiveError) else None
