"""On Linux: set a forked kernel apart, limit it, and end it with all that it started."""

import ctypes
import os
import signal
from contextlib import suppress
from pathlib import Path

import psutil

_DIE_WITH_PARENT, _ADOPT_ORPHANS = 1, 36  # prctl options
_MOST_DESCRIPTORS = 256


def adopt_orphans() -> None:
    """Become the parent of any descendant whose own parent ends, so that none gets away."""
    _prctl(_ADOPT_ORPHANS, 1)


def detach(keep: list[int]) -> None:
    """In a new kernel: lead a session, die with the parent, and close all but these descriptors."""
    os.setsid()
    _prctl(_DIE_WITH_PARENT, signal.SIGKILL)
    first = 3
    for descriptor in sorted(keep):
        os.closerange(first, descriptor)
        first = descriptor + 1
    os.closerange(first, 1 << 20)


def limit(memory_bytes: int, file_bytes: int) -> None:
    """Limit the memory that this process may add, and the size of any file that it writes."""
    import resource  # Windows does not have it

    for kind, value in {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + memory_bytes,
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_NOFILE: _MOST_DESCRIPTORS,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(kind, (value, value))


def end_kernel(pid: int, living: set[int]) -> int:
    """End a kernel and all that it started, and return its exit status."""
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    end_orphans(living)
    return status


def end_orphans(living: set[int]) -> None:
    """End every child but the ``living`` kernels and the members of their sessions."""
    while orphans := [pid for pid in _children() if not {pid, os.getsid(pid)} & living]:
        for orphan in orphans:
            os.kill(orphan, signal.SIGKILL)
        for orphan in orphans:
            os.waitpid(orphan, 0)


def _children() -> list[int]:
    listing = Path(f"/proc/self/task/{os.getpid()}/children")  # far quicker, where it exists
    if listing.exists():
        return [int(pid) for pid in listing.read_text().split()]
    return [child.pid for child in psutil.Process().children()]


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
