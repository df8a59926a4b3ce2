"""The warm process that kernels are forked from.

It imports the libraries once. It is started afresh, with a clean environment, and is only ever
told module names, paths and limits: it never holds a solution, a test or a student's work. When
the grader goes, however it goes, it ends every kernel and removes their files.
"""

import ctypes
import gc
import importlib
import json
import os
import pkgutil
import selectors
import shutil
import signal
import socket
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from coursekit.kernel.guest import sandbox
from coursekit.kernel.guest.pristine import Libraries
from coursekit.kernel.guest.runner import Runner
from coursekit.kernel.guest.shell import make_shell, outputs
from coursekit.kernel.protocol import send

MB = 1024 * 1024
_DIE_WITH_PARENT, _ADOPT_ORPHANS = 1, 36  # prctl options


class Parent:
    def __init__(self) -> None:
        self.shell = make_shell()
        self.shell.run_cell("pass")  # IPython's own lazy imports
        self.loaded: set[str] = set()
        self.libraries = Libraries(())

    def load(self, modules: list[str], warm_up: str = "") -> None:
        if self.loaded.issuperset([*modules, warm_up]):
            return
        # Imported inside the sandbox, matplotlib would rebuild its font cache for each student.
        for module in ["matplotlib.pyplot", *modules]:
            with suppress(Exception):  # the notebook's own import will report it
                importlib.import_module(module)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(pyplot.figure())  # loads the inline backend
        if warm_up and warm_up not in self.loaded:
            pkgutil.resolve_name(warm_up)()
        outputs.clear()
        self.loaded.update(modules, [warm_up])
        self.libraries = Libraries(self.loaded)
        gc.freeze()  # a collection in a kernel would copy every page that it looks at

    def become_kernel(self, connection: socket.socket, order: dict[str, Any]) -> None:
        scratch = Path(order["scratch"])
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        tempfile.tempdir = str(scratch)
        sys.path.append(str(scratch))  # last, so that a student's file hides no library
        quiet = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(quiet, stream)
        if sys.platform != "linux" or not order["forked"]:
            connection.sendall(b"+")
        elif not _restrict(connection, scratch, order):
            return
        Runner(connection, self.shell, self.libraries).serve()

    def fork(self, connection: socket.socket, order: dict[str, Any]) -> int:
        if order["sandbox"]:
            order["allowed"] = sandbox.prepare(order["shared"], order["private"])
        pid = os.fork()
        if pid == 0:
            try:
                os.setsid()
                _prctl(_DIE_WITH_PARENT, signal.SIGKILL)
                kept = connection.fileno()
                os.closerange(3, kept)
                os.closerange(kept + 1, 1 << 20)
                self.become_kernel(connection, order)
            finally:
                os._exit(1)
        return pid

    def serve(self, control: socket.socket) -> None:
        _prctl(_ADOPT_ORPHANS, 1)
        waiting = selectors.PollSelector()
        waiting.register(control, selectors.EVENT_READ)
        while True:
            for key, _ in waiting.select():
                if key.data:  # the grader has let go of this kernel
                    lifeline, pid = key.data
                    waiting.unregister(lifeline)
                    living = {other.data[1] for other in waiting.get_map().values() if other.data}
                    with lifeline, suppress(OSError):
                        send(lifeline, {"status": _end(pid, living)})
                    continue
                text, descriptors, *_ = socket.recv_fds(control, 1 << 17, 2)
                if not text:
                    return
                order = json.loads(text)
                self.load(order["modules"], order["warm_up"])
                if descriptors:
                    connection, lifeline = (socket.socket(fileno=fd) for fd in descriptors)
                    with connection:
                        pid = self.fork(connection, order)
                    waiting.register(lifeline, selectors.EVENT_READ, (lifeline, pid))
                    with suppress(OSError):
                        send(lifeline, {"pid": pid})


def _restrict(connection: socket.socket, scratch: Path, order: dict[str, Any]) -> bool:
    """Apply the limits and the sandbox, and greet the grader with + or with what went wrong."""
    import resource

    for limit, value in {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + order["memory_mb"] * MB,
        resource.RLIMIT_FSIZE: order["files_mb"] * MB,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (int(value), int(value)))
    listener = None
    if order["sandbox"]:
        try:
            listener = sandbox.confine(scratch, order["allowed"])
        except Exception as error:
            connection.sendall(str(error).encode() or b"?")
            return False
    socket.send_fds(connection, [b"+"], [] if listener is None else [listener])
    if listener is not None:
        os.close(listener)
    return True


def _end(pid: int, living: set[int]) -> int:
    """End a kernel and all that it started, and return its exit status."""
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    _end_orphans(living)
    return status


def _end_orphans(living: set[int]) -> None:
    """Orphans become our children, even those that left their group in an unconfined run."""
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


def spawned(connection: socket.socket, order: dict[str, Any], environment: dict[str, str]) -> None:
    """A kernel that starts cold, for systems where forking is not safe."""
    os.environ.clear()
    os.environ.update(environment)
    parent = Parent()
    parent.load(order["modules"])
    parent.become_kernel(connection, order)


def main() -> None:
    from coursekit.kernel.guest import semaphores

    semaphores.install()
    home = os.getcwd()
    try:
        Parent().serve(socket.socket(fileno=int(sys.argv[1])))
    except Exception:
        traceback.print_exc()
    finally:
        _end_orphans(set())
        shutil.rmtree(home, ignore_errors=True)
        os._exit(0)


if __name__ == "__main__":
    main()
