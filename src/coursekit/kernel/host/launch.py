"""The grader's side of starting and ending kernels. Safe to use from many threads."""

import atexit
import json
import multiprocessing
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import platformdirs
import psutil

from coursekit.core.errors import CourseError
from coursekit.kernel.guest import sandbox
from coursekit.notebook.code import modules_imported

CAN_FORK = sys.platform == "linux"
_NEEDED_TO_RUN = (
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "SYSTEMROOT",
)
_START_SECONDS = 600


@dataclass
class Kernel:
    pid: int
    connection: socket.socket
    scratch: Path
    end: Callable[[], int]  # ends it and all that it started; returns its exit status
    listener: int | None = None  # where the sandbox asks leave for each new process


def cannot_confine(cause: str) -> CourseError:
    return CourseError(
        f"This system cannot confine student code ({cause}). Grade on a Linux that can, "
        "or pass --no-sandbox to run the code with your own rights."
    )


def _environment(home: str) -> dict[str, str]:
    """All that student code sees: none of the instructor's own variables."""
    kept = {name: os.environ[name] for name in _NEEDED_TO_RUN if name in os.environ}
    if site.ENABLE_USER_SITE:
        kept["PYTHONUSERBASE"] = site.getuserbase()
    # One thread each: the cores are shared out by submission, and OpenMP does not survive a fork.
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
    return {
        **kept,
        **dict.fromkeys(threads, "1"),
        "JOBLIB_MULTIPROCESSING": "0",
        "MALLOC_ARENA_MAX": "2",  # each arena would take 64 MB of the memory limit
        "HOME": home,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "LANG": "C.UTF-8",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "MPLCONFIGDIR": str(platformdirs.user_cache_path("coursekit") / "matplotlib"),
        "NBGRADER_EXECUTION": "autograde",
        "PIP_NO_INDEX": "1",  # fail at once instead of retrying a network that is not there
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PYTHONBREAKPOINT": "0",
        "PYTHONHASHSEED": "0",
    }


class WarmParent:
    """This process's one parent of kernels, started when first needed."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._used = False
        atexit.register(self.stop)

    def home(self) -> str:
        """The folder for scratch folders, which the parent removes when it ends."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._start()
            return self._home

    def _start(self) -> None:
        self._home, self._used = tempfile.mkdtemp(prefix="coursekit-"), False
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "coursekit.kernel.guest.parent", str(theirs.fileno())],
                cwd=self._home,
                env=_environment(self._home),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the grader, which then lets go
            )

    def order(self, order: dict[str, Any], *connections: socket.socket) -> None:
        self._used |= bool(connections)
        socket.send_fds(
            self._control, [json.dumps(order).encode()], [c.fileno() for c in connections]
        )

    def stop(self) -> None:
        with self._lock:
            if self._process:
                if not self._used:
                    self._process.kill()  # still importing, with nothing to clear up
                self._control.close()
                self._process.wait()
                shutil.rmtree(self._home, ignore_errors=True)
                self._process = None


warm_parent = WarmParent()


def start_early(release: Path, assignments: Sequence[str] = ()) -> None:
    """Begin importing what the released notebooks import. A wrong guess only costs time."""
    modules = []
    folders = [release / name for name in assignments] or sorted(release.glob("*"))
    for path in (path for folder in folders for path in folder.glob("*.ipynb")):
        with suppress(Exception):
            code = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
            modules += [m for cell in code for m in modules_imported("".join(cell["source"]))]
    if CAN_FORK and modules:
        warm_parent.home()
        warm_parent.order({"modules": list(dict.fromkeys(modules)), "warm_up": ""})


def can_confine() -> bool:
    return not sandbox.why_unavailable()


@contextmanager
def launch(order: dict[str, Any], files: dict[str, bytes]) -> Iterator[Kernel]:
    """A fresh kernel in a fresh folder that holds ``files``. Both are gone afterwards."""
    if order["sandbox"] and (cause := sandbox.why_unavailable()):
        raise cannot_confine(cause)
    with ExitStack() as stack:
        scratch = Path(tempfile.mkdtemp(dir=warm_parent.home() if CAN_FORK else None))
        stack.callback(_remove, scratch)
        for name, content in files.items():
            with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).write_bytes(content)
        ours, theirs = socket.socketpair()
        stack.enter_context(ours)
        ours.settimeout(_START_SECONDS)
        order = order | {"scratch": str(scratch), "forked": CAN_FORK}
        with theirs:
            pid, end = (_fork if CAN_FORK else _spawn)(order, theirs)
        kernel = Kernel(pid, ours, scratch, cache(end))
        stack.callback(kernel.end)
        greeting, descriptors = (
            socket.recv_fds(ours, 4096, 1)[:2] if CAN_FORK else (ours.recv(1), [])
        )
        for kernel.listener in descriptors:
            stack.callback(os.close, kernel.listener)
        if not greeting:
            raise CourseError(
                "A kernel ended before it ran any code. Is the machine out of memory?"
            )
        if greeting != b"+":
            raise cannot_confine(greeting.decode())
        yield kernel


def _fork(order: dict[str, Any], connection: socket.socket) -> tuple[int, Callable[[], int]]:
    lifeline, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        warm_parent.order(order, connection, theirs)

    def reply() -> Any:
        with suppress(ConnectionError):
            if text := lifeline.recv(256):
                return json.loads(text)
        # Its kernels died with it, which must not pass for a crash of the student's code.
        raise CourseError("The process that starts kernels has ended. Run the command again.")

    def end() -> int:
        with lifeline:
            lifeline.shutdown(socket.SHUT_WR)
            return int(reply()["status"])

    return reply()["pid"], end


def _spawn(order: dict[str, Any], connection: socket.socket) -> tuple[int, Callable[[], int]]:
    from coursekit.kernel.guest.parent import spawned

    arguments = connection, order, _environment(order["scratch"])
    process = multiprocessing.get_context("spawn").Process(target=spawned, args=arguments)
    process.start()

    def end() -> int:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.join()
        return process.exitcode or 0

    return process.pid or 0, end


def _remove(scratch: Path) -> None:
    with suppress(RecursionError):  # folders nested too deep go with the parent's home, or stay
        shutil.rmtree(scratch, ignore_errors=True)
