"""What processes take from the machine."""

from collections import Counter
from collections.abc import Iterable

import psutil


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """Unlike the clock, it does not count what other programs take."""
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


def memory_mib(processes: Iterable[psutil.Process]) -> float:
    """PSS, which splits each shared page among its users. Only Linux has it; elsewhere, RSS."""
    sizes = (process.memory_full_info() for process in processes)
    return float(sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20)


def memory_alone_mib(processes: Iterable[psutil.Process]) -> float:
    """About what the PSS would be if no other program, such as the benchmark, shared a library."""
    if not psutil.LINUX:
        return memory_mib(processes)
    private, files = 0, Counter[str]()
    for process in processes:
        for mapped in process.memory_maps():
            private += mapped.anonymous
            files[mapped.path] = max(files[mapped.path], mapped.rss - mapped.anonymous)
    return (private + files.total()) / 2**20
