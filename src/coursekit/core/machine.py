"""Facts about this computer."""

import os
import signal
import sys
import threading


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    """Whether this process can safely fork: only without threads, so not in a Jupyter server."""
    return sys.platform == "linux" and threading.active_count() == 1


def ignore_interrupts() -> None:
    """Call this in a pool's worker. On Ctrl-C, its parent ends the pool."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
