"""Let multiprocessing work in the sandbox, which keeps /dev/shm closed as all users share it."""

import _multiprocessing
import ctypes
import mmap
import os
from typing import Any

_SemLock: Any = _multiprocessing.SemLock
_SEMAPHORE_BYTES = 64
_pages: list[mmap.mmap] = []


class _UnnamedSemLock(_SemLock):
    """A semaphore in anonymous memory, which forked children share."""

    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        _pages.append(mmap.mmap(-1, _SEMAPHORE_BYTES))
        address = ctypes.addressof(ctypes.c_char.from_buffer(_pages[-1]))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return _SemLock._rebuild(address, kind, maxvalue, None)


def install() -> None:
    """Make multiprocessing use these semaphores, and see four cores on any machine."""
    vars(_multiprocessing)["SemLock"] = _UnnamedSemLock
    # A pool of the default size must stay within the process limit, and code that leaves a core
    # or two free must still have a worker.
    vars(os).update(cpu_count=lambda: 4, process_cpu_count=lambda: 4)
