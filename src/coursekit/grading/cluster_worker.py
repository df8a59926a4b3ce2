"""What runs on a Dask worker: check its installation, fetch the shared folders, do the job."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from typing import Any

from distributed import get_client, get_worker

from coursekit.core.errors import CourseError
from coursekit.grading.installation import describe
from coursekit.grading.job import Job

_fetching = Lock()


@dataclass(frozen=True)
class Expected:
    """What the instructor's machine has, and so a worker must have."""

    libraries: tuple[str, ...]
    installation: dict[str, str]  # from `describe`
    shared_digest: str  # of the files in the shared folders
    shared_dataset: str  # the name under which the scheduler holds those files


def refusal(worker: str, cause: str) -> CourseError:
    """Return the error that stops a run because of the worker at this address."""
    return CourseError(
        f"The worker at {worker} is refused: {cause}. Install the same on every worker, with "
        "`pip install -c constraints.txt`, and start it again."
    )


def run_job(expected: Expected, function: Callable[[Job], Any], job: Job) -> Any:
    """Call ``function`` on a job, with this worker's copy of the shared folders.

    A worker can join at any time, so each job checks the installation again.
    """
    found = describe(expected.libraries)
    differences = [
        f"{part} is {found[part]} there, but {wanted} here"
        for part, wanted in expected.installation.items()
        if found[part] != wanted
    ]
    if differences:
        raise refusal(get_worker().address, "; ".join(differences))
    copy = _shared_copy(expected)
    shared = {name: str(copy / name) for name in job.folders.shared}
    return function(replace(job, folders=replace(job.folders, shared=shared)))


def _shared_copy(expected: Expected) -> Path:
    """Return the folder that holds the shared folders. Dask removes it when the worker ends."""
    copy = Path(get_worker().local_directory, "shared", expected.shared_digest)
    with _fetching:
        if not copy.exists():
            partial = copy.with_suffix(".partial")
            partial.mkdir(parents=True, exist_ok=True)
            for name, files in get_client().get_dataset(expected.shared_dataset).items():
                (partial / name).mkdir(parents=True, exist_ok=True)
                for path, content in files.items():
                    (partial / name / path).parent.mkdir(parents=True, exist_ok=True)
                    (partial / name / path).write_bytes(content)
            partial.rename(copy)
    return copy
