"""What processes take from the machine. Their children count with them, also those that ended."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable

import psutil


def family(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    members = (member for each in processes for member in (each, *each.children(recursive=True)))
    return [*dict.fromkeys(members)]


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """Unlike the clock, it does not count what other programs take."""
    return _total(family(processes), lambda process: sum(process.cpu_times()[:4]))


def written_bytes(processes: Iterable[psutil.Process]) -> float:
    """Whole pages, as they go to the disk. Only Linux counts them so; elsewhere, 0."""
    members = family(processes) if psutil.LINUX else []
    return _total(members, lambda process: process.io_counters().write_bytes)


def memory_mib(processes: Iterable[psutil.Process], *, alone: bool = False) -> float:
    """PSS, which splits each shared page among its users. Only Linux has it; elsewhere, RSS."""

    def size(process: psutil.Process) -> float:
        sizes = process.memory_full_info()
        return float(getattr(sizes, "pss", sizes.rss))

    return _total(processes if alone else family(processes), size) / 2**20


def memory_alone_mib(processes: Iterable[psutil.Process]) -> float:
    """About what the PSS would be if no other program, such as the benchmark, shared a library."""
    if not psutil.LINUX:
        return memory_mib(processes)
    files = Counter[str]()

    def anonymous(process: psutil.Process) -> float:
        own = 0
        for mapped in process.memory_maps():
            from_file = mapped.rss - mapped.anonymous
            files[mapped.path] = max(files[mapped.path], from_file)
            own += min(mapped.anonymous, mapped.pss)  # copies of a warm parent share these too
        return own

    return (_total(family(processes), anonymous) + files.total()) / 2**20


def _total(
    processes: Iterable[psutil.Process], measure: Callable[[psutil.Process], float]
) -> float:
    total = 0.0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total
