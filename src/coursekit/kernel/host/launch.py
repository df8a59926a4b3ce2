"""Start and end one kernel, in a scratch folder of its own. Safe to use from many threads."""

import json
import multiprocessing
import os
import shutil
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from coursekit.core.errors import CourseError
from coursekit.kernel.guest import sandbox
from coursekit.kernel.host.warm_parent import CAN_FORK, kernel_environment, warm_parent
from coursekit.kernel.protocol import KernelRequest

_START_SECONDS = 600
End = Callable[[], int]  # ends a kernel and all that it started, and returns its exit status


@dataclass(frozen=True)
class Workspace:
    """What a scratch folder holds at the start."""

    files: dict[str, bytes]  # by their paths from the folder that the kernel starts in
    links: dict[str, str]  # shared folders, by their paths from the top


@dataclass
class Kernel:
    """A running kernel."""

    pid: int
    connection: socket.socket
    scratch: Path
    end: End
    listener: int | None = None  # where the sandbox asks leave for each new process


def can_confine() -> bool:
    """Whether this system can confine student code."""
    return not sandbox.why_unavailable()


def _cannot_confine(cause: str) -> CourseError:
    return CourseError(
        f"This system cannot confine student code ({cause}). Grade on a Linux that can, "
        "or pass --no-sandbox to run the code with your own rights."
    )


@contextmanager
def launch(
    request: KernelRequest,
    workspace: Workspace,
    peer: socket.socket | None = None,
    stage: socket.socket | None = None,
) -> Iterator[Kernel]:
    """A fresh kernel in a fresh folder. Both are gone afterwards.

    The kernel takes over ``peer``, which is closed here. It is forked from the ``stage`` that
    listens on that socket, if one is given, and otherwise from the warm parent.
    """
    if request.sandbox and (cause := sandbox.why_unavailable()):
        raise _cannot_confine(cause)
    with ExitStack() as stack:
        scratch = Path(tempfile.mkdtemp(dir=warm_parent.home() if CAN_FORK else None))
        stack.callback(_remove, scratch)
        _fill(scratch, request.folder, workspace)
        request = replace(request, scratch=str(scratch))
        connection, its_end = socket.socketpair()
        stack.enter_context(connection)
        connection.settimeout(_START_SECONDS)
        handed_over = [its_end, peer] if peer else [its_end]
        try:
            if CAN_FORK:
                pid, end = _fork(request, handed_over, stage or warm_parent.control())
            else:
                pid, end = _spawn(request, handed_over)
        finally:
            for end_of_pair in handed_over:
                end_of_pair.close()
        kernel = Kernel(pid, connection, scratch, cache(end))
        stack.callback(kernel.end)
        greeting, descriptors = (
            socket.recv_fds(connection, 4096, 1)[:2] if CAN_FORK else (connection.recv(1), [])
        )
        for kernel.listener in descriptors:
            stack.callback(os.close, kernel.listener)
        if not greeting:
            raise CourseError(
                "A kernel ended before it ran any code. Is the machine out of memory?"
            )
        if greeting != b"+":
            raise _cannot_confine(greeting.decode())
        yield kernel


def _fill(scratch: Path, folder: str, workspace: Workspace) -> None:
    start = scratch / folder
    start.mkdir(parents=True)
    for name, content in workspace.files.items():
        # A student's file may have the name of a released folder, or the other way round.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            (start / name).parent.mkdir(parents=True, exist_ok=True)
            (start / name).write_bytes(content)
    for name, target in workspace.links.items():
        if (link := scratch / name).resolve().is_relative_to(scratch.resolve()):
            link.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # Windows lets few users make links
                link.symlink_to(target, target_is_directory=True)


def _fork(
    request: KernelRequest, sockets: list[socket.socket], parent: socket.socket
) -> tuple[int, End]:
    # Its kernels die with the parent, which must not pass for a crash of the student's code.
    gone = CourseError("The process that starts kernels has ended. Run the command again.")
    lifeline, its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with its_end, suppress(ConnectionError):
        descriptors = [each.fileno() for each in (its_end, *sockets)]
        socket.send_fds(parent, [json.dumps(vars(request)).encode()], descriptors)

    def reply() -> Any:
        with suppress(ConnectionError):
            if text := lifeline.recv(256):
                return json.loads(text)
        raise gone

    def end() -> int:
        with lifeline:
            lifeline.shutdown(socket.SHUT_WR)
            return int(reply()["status"])

    return reply()["pid"], end


def _spawn(request: KernelRequest, sockets: list[socket.socket]) -> tuple[int, End]:
    from coursekit.kernel.guest.parent import start_cold  # it imports IPython and pandas

    arguments = request, sockets, kernel_environment(request.scratch)
    process = multiprocessing.get_context("spawn").Process(target=start_cold, args=arguments)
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
