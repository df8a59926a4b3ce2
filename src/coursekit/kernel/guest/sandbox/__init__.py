"""Confine a process on Linux, without privileges.

Landlock decides which files the process can open (`files`). seccomp refuses what Landlock does not
see, such as sockets, file modes and other processes (`calls`). Both are inherited by its children,
and neither can be undone.

This package can be imported on any system. Its modules need libraries that only Linux has, so
they are imported when first used. Ask `why_unavailable` before calling anything else.
"""

import ctypes
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

Allowed = list[tuple[Path, int]]  # paths, each with the Landlock rights that it is given


@cache
def why_unavailable() -> str:
    """Return "" if this system can confine a process, and otherwise a clause that says why not."""
    if sys.platform != "linux":
        return "it is not Linux"
    try:
        from coursekit.kernel.guest.sandbox import calls, files
    except ImportError as error:
        return f"the Python package {error.name} is not installed"
    except (RuntimeError, OSError):  # pyseccomp looks for its library when it is imported
        return "libseccomp is not installed: the package is libseccomp2, or libseccomp on RHEL"
    return files.why_unavailable() or calls.why_unavailable()


def prepare(shared: Iterable[str], private: Iterable[str]) -> Allowed:
    """Do the slow part of confinement, once, before processes are forked.

    Args:
        shared: Folders that may be read, besides the Python installation and the system's own.
        private: Paths that may never be read, even if they lie inside one of those.

    Returns:
        What may be read, to be passed to `confine` or `confine_files`.
    """
    from coursekit.kernel.guest.sandbox import calls, files

    files.supported_scopes()
    calls.refusals()
    return files.readable(tuple(shared), tuple(private))


def confine(scratch: Path, allowed: Allowed) -> int | None:
    """Confine this process, which must have one thread, so that it can run a student's code.

    It becomes the leader of a process group that none of its descendants can leave.

    Args:
        scratch: The one folder that it may write in.
        allowed: What else it may read, from `prepare`.

    Returns:
        The descriptor of a listener, which the caller must send to the grader and then close. The
        grader calls `approve` whenever it is readable. If a container holds the one listener that
        Linux allows, the result is None, and the process can start no other.
    """
    from coursekit.kernel.guest.sandbox import calls, files

    if os.getpgrp() != os.getpid():
        os.setpgid(0, 0)
    # The rules open each path, which root may be able to do only while it has its capabilities.
    files.restrict_student(scratch, allowed)
    _drop_capabilities()
    calls.refusals().load()
    return calls.start_listener(with_signals=not files.confines_signals())


def confine_files(writable: Path, allowed: Allowed) -> None:
    """Limit only the files of this process, which runs trusted code and then forks kernels.

    It may read all of /proc, and signal any process. Each of its children can call `confine`,
    with the same ``allowed`` and a scratch folder below ``writable``.
    """
    from coursekit.kernel.guest.sandbox import files

    files.restrict_trusted(writable, allowed)


def approve(listener: int, before_new_process: Callable[[], object] = lambda: None) -> None:
    """Answer the request that is waiting on a listener. Call it only when that is readable.

    A request is to start a process or, where Landlock cannot confine signals, to send one. A signal
    is let through only within the confined process group.

    Args:
        listener: The descriptor from `confine`.
        before_new_process: Called before a process is let start. If it raises, none starts.
    """
    from coursekit.kernel.guest.sandbox import calls

    calls.answer_request(listener, before_new_process)


def _drop_capabilities() -> None:
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)  # version 3 of the call, for this process
    no_capabilities = (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, no_capabilities):
        raise OSError(ctypes.get_errno(), "capset failed")
