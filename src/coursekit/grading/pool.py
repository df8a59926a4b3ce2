"""Map a function over many jobs, on this machine's cores or on a Dask cluster."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from coursekit.core.machine import cores
from coursekit.kernel.host.stages import end_stages
from coursekit.kernel.host.warm_parent import warm_parent

Label = TypeVar("Label")


@dataclass
class Pool:
    """Somewhere to run jobs."""

    executor: Executor
    # How many jobs can run now. A cluster's answer changes, and it raises if no worker is left.
    width: Callable[[], int]

    def map(
        self, function: Callable[[Any], Any], jobs: Iterable[tuple[Label, Any]]
    ) -> Iterator[tuple[Label, Future[Any]]]:
        """Results as they come. Few jobs are held at once, so memory stays flat in a big class."""
        waiting = iter(jobs)
        running: dict[Future[Any], Label] = {}
        while True:
            for label, job in islice(waiting, max(0, 2 * self.width() - len(running))):
                running[self.executor.submit(function, job)] = label
            if not running:
                return
            for future in wait(running, timeout=5, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future


@contextmanager
def local_pool(jobs: int | None) -> Iterator[Pool]:
    """Threads are enough: each one only tends a kernel, which is a process."""
    width = jobs or cores()
    executor = ThreadPoolExecutor(width)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)  # a kernel idles while its thread waits for the interpreter
    try:
        yield Pool(executor, lambda: width)
    finally:
        sys.setswitchinterval(interval)
        executor.shutdown(wait=False, cancel_futures=True)
        warm_parent.stop()
        end_stages()
