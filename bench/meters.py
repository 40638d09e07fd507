"""Time and memory, measured in a process that has done nothing else."""

from __future__ import annotations

import multiprocessing
import resource
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import ParamSpec, TypeVar

Clock = Callable[[], float]
Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")


def timed(clock: Clock, work: Callable[[], Result]) -> tuple[float, Result]:
    """The milliseconds that `work` takes, and what it returns."""
    start = clock()
    result = work()
    return 1000 * (clock() - start), result


def time_each(clock: Clock, work: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    """The milliseconds that `work` takes for each item."""
    spent = []
    for item in items:
        start = clock()
        work(item)
        spent.append(1000 * (clock() - start))
    return spent


def peak_mb() -> float:
    """The most memory that this process has had resident."""
    status = Path("/proc/self/status")
    if status.exists():
        # Linux's ru_maxrss starts at the parent's peak; VmHWM starts afresh.
        return int(status.read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Bytes on macOS.


def in_new_process(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *args, **kwargs).result()
