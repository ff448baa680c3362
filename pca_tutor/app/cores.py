"""Shares a long job out among the machine's cores, with a process on each."""

import gc
import os
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeAlias, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Gives one result for each item, in order.
Job: TypeAlias = Callable[[Sequence[Item]], Iterable[Result]]

# A process takes up to half a second to start, and 150 MB.
LEAST_FOR_A_PROCESS, MOST_PROCESSES = 20, 8
# How many items are handed over at a time.
BATCH = 10

_job: Job[Any, Any]


def available() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def shared_out(
    job: Job[Item, Result], items: Sequence[Item], cores: int
) -> Iterator[Iterator[Result]]:
    """The job, the items and the results must all pickle. Enter this before starting a thread."""
    count = min(cores, MOST_PROCESSES, len(items) // LEAST_FOR_A_PROCESS)
    if count < 2:
        yield iter(job(items))
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start, initargs=(job, gc.get_threshold()))
    try:
        batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
        yield _gathered(pool.map(_work, batches))
    finally:
        pool.shutdown(cancel_futures=True)


def _gathered(batches: Iterable[tuple[list[Result], list[Warning]]]) -> Iterator[Result]:
    for results, warned in batches:
        for warning in warned:
            warnings.warn(warning, stacklevel=1)
        yield from results


def _start(job: Job[Any, Any], thresholds: tuple[int, int, int]) -> None:
    global _job
    _job = job
    gc.set_threshold(*thresholds)
    # Typst would start a thread for every core, and the others are taken.
    os.environ.setdefault("RAYON_NUM_THREADS", "1")
    # Ctrl-C reaches every process, and is for the first to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_leave_with_the_parent, daemon=True).start()


def _leave_with_the_parent() -> None:
    """If that is killed, the pool would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    with warnings.catch_warnings(record=True) as warned:
        return list(_job(batch)), [each.message for each in warned]
