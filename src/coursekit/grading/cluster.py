"""Grade on a Dask cluster. Workers need the same package, and no shared files."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coursekit.core.errors import CourseError
from coursekit.core.files import digest
from coursekit.grading.job import Job, grade_submission
from coursekit.grading.pool import Pool
from coursekit.grading.results import Result

PACKAGE = "outlier-course"
_CONNECT_SECONDS = 5
_NO_WORKER_SECONDS = 20


@cache
def build() -> str:
    """Return the version and a digest of the code, since two checkouts can share a version."""
    package = Path(__file__).parents[1]
    code = sorted(set(package.rglob("*.py")) - set(package.glob("template/**/*.py")))
    return f"{version(PACKAGE)} ({digest(path.read_text('utf-8') for path in code)[:8]})"


def grade_on_worker(expected: str, job: Job) -> Result:
    """A worker can join at any time, so each job checks it again."""
    if build() != expected:
        raise _refusal("A worker", build(), expected)
    return grade_submission(job)


def _refusal(worker: str, installed: object, expected: str) -> CourseError:
    found = installed if isinstance(installed, str) else "not installed"
    return CourseError(
        f"{worker} is refused: its version of {PACKAGE} is {found}, and this one is {expected}. "
        "Install the same on every worker."
    )


class _Workers:
    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address
        self.threads, self.asked, self.seen = 0, float("-inf"), time.monotonic()

    def width(self) -> int:
        now = time.monotonic()
        if now - self.asked > 1:
            if self.client.status != "running":
                raise CancelledError
            self.threads, self.asked = sum(self.client.nthreads().values()), now
        if self.threads:
            self.seen = now
        elif now - self.seen > _NO_WORKER_SECONDS:
            raise CourseError(f"The Dask scheduler at {self.address} has no workers.")
        return max(self.threads, 1)


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    """Connect to the Dask scheduler at ``address``, and yield a pool of its workers."""
    try:
        from distributed import Client
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise CourseError("--scheduler needs Dask: run `pip install distributed`.") from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise CourseError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            for worker, installed in client.run(version, PACKAGE, on_error="return").items():
                if installed != version(PACKAGE):
                    raise _refusal(f"The worker at {worker}", installed, version(PACKAGE))
            # A worker that is being shut down can fail a job that another will do.
            yield Pool(client.get_executor(pure=False, retries=2), _Workers(client, address).width)
        except (CancelledError, CommClosedError) as error:
            lost = f"The Dask scheduler at {address} was lost. Run again to grade the rest."
            raise CourseError(lost) from error
