"""Time and memory, measured in a process that has done nothing else."""

from __future__ import annotations

import multiprocessing
import resource
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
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
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_new_process(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    # A spawned process would start with its parent's peak memory as its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(work, *args, **kwargs).result()
