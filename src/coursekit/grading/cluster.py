"""Grade on a Dask cluster. Workers need the same installation, and no shared disk."""

import logging
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from coursekit.core.errors import CourseError
from coursekit.core.files import digest, read_tree, tree_digest
from coursekit.core.settings import Folders
from coursekit.grading.installation import PACKAGE, describe, libraries_for
from coursekit.grading.job import Job
from coursekit.grading.pool import Label, Pool

try:
    from distributed import Client
    from distributed.comm.core import CommClosedError

    from coursekit.grading.cluster_worker import Expected, refusal, run_job
except ImportError as error:
    raise CourseError("--scheduler needs Dask: run `pip install distributed`.") from error

_CONNECT_SECONDS = 5
_NO_WORKER_SECONDS = 20
_OUR_CODE = "the code of coursekit"


@contextmanager
def cluster_pool(address: str, folders: Folders) -> Iterator[Pool]:
    """Connect to a Dask scheduler, and yield a pool of its workers.

    Args:
        address: The scheduler's address, such as tcp://host:8786.
        folders: The course's folders. Each worker is given a copy of the shared ones.
    """
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise CourseError(f"No Dask scheduler answers at {address}: {error}") from error
    shared = {name: read_tree(Path(path)) for name, path in folders.shared.items()}
    shared_digest = digest(name + tree_digest(files) for name, files in shared.items())
    dataset = f"coursekit-{uuid4()}"
    with client:
        try:
            client.publish_dataset(shared, name=dataset)
            yield ClusterPool(client, address, shared_digest, dataset)
        except (CancelledError, CommClosedError) as error:
            lost = f"The Dask scheduler at {address} was lost. Run again to grade the rest."
            raise CourseError(lost) from error
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.unpublish_dataset(dataset)


class ClusterPool(Pool):
    """A pool whose jobs run on Dask workers, each of which must match this machine."""

    def __init__(self, client: Any, address: str, shared_digest: str, dataset: str) -> None:
        # A worker that is being shut down can fail a job that another will do.
        super().__init__(client.get_executor(pure=False, retries=2), self._count_threads)
        self._client = client
        self._address = address
        self._shared_digest = shared_digest
        self._dataset = dataset
        self._threads = 0
        self._counted_at = float("-inf")
        self._worker_seen_at = time.monotonic()

    def map(
        self, function: Callable[[Any], Any], jobs: Iterable[tuple[Label, Any]]
    ) -> Iterator[tuple[Label, Future[Any]]]:
        """Yield results as they come. ``function`` takes one `Job`, and must be importable."""
        calls = ((label, self._pack(function, job)) for label, job in jobs)
        for label, future in super().map(pickle.loads, calls):
            if not future.cancelled() and future.exception():
                self._refuse_workers_without_package()
            yield label, future

    def _pack(self, function: Callable[[Job], Any], job: Job) -> bytes:
        libraries = libraries_for(job.assignment.modules)
        expected = Expected(libraries, describe(libraries), self._shared_digest, self._dataset)
        return pickle.dumps(_Call(run_job, expected, function, job))

    def _refuse_workers_without_package(self) -> None:
        question = pickle.dumps(_Call(describe, ()))
        expected = describe(())
        for worker, answer in self._client.run(pickle.loads, question, on_error="return").items():
            if isinstance(answer, ImportError | AttributeError):
                raise refusal(worker, f"it lacks this version of {PACKAGE} ({answer})")
            # Other code may have failed before it could check itself.
            if isinstance(answer, dict) and answer.get(_OUR_CODE) != expected[_OUR_CODE]:
                raise refusal(worker, f"{_OUR_CODE} differs there")

    def _count_threads(self) -> int:
        now = time.monotonic()
        if now - self._counted_at > 1:
            if self._client.status != "running":
                raise CancelledError
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = now
        if self._threads:
            self._worker_seen_at = now
        elif now - self._worker_seen_at > _NO_WORKER_SECONDS:
            raise CourseError(f"The Dask scheduler at {self._address} has no workers.")
        return max(self._threads, 1)


class _Call:
    """A call that is made when it is unpickled, and whose result is what `pickle.loads` returns.

    Dask then handles only bytes. A worker that cannot import this package fails the one task,
    whereas it would die without a word if Dask itself did the unpickling.
    """

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._function = function
        self._arguments = arguments

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self._function, self._arguments
