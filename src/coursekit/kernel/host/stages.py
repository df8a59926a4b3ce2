"""Stages: kernels that have run a notebook's set-up cells, and that others are forked from.

Loading data and fitting given models is then done once for a class, not twice for each student.
"""

import atexit
import select
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from threading import Lock

from coursekit.core.errors import CourseError
from coursekit.core.files import digest, tree_digest
from coursekit.core.settings import Settings
from coursekit.kernel.host.launch import Kernel, Workspace, launch
from coursekit.kernel.host.usage import disk_use
from coursekit.kernel.host.warm_parent import CAN_FORK
from coursekit.kernel.host.watch import Lost, Watch
from coursekit.kernel.protocol import KernelRequest, Step, send

_MOST_KEPT = 12  # a worker of a cluster lives on, and meets ever more versions of an assignment


@dataclass
class _Stage:
    resources: ExitStack = field(default_factory=ExitStack)
    kernel: Kernel | None = None  # none if the cells cannot be run ahead
    control: socket.socket | None = None
    users: int = 0

    def has_died(self) -> bool:
        # It sends nothing more, so the only thing to read is the end of the connection.
        return bool(self.kernel and select.select([self.kernel.connection], [], [], 0)[0])

    def close(self) -> None:
        with suppress(CourseError, OSError):  # it has ended with the warm parent
            self.resources.close()


_stages: dict[str, _Stage] = {}  # the most recently used comes last
_lock = Lock()


@contextmanager
def stage_for(
    request: KernelRequest, workspace: Workspace, steps: list[Step], settings: Settings
) -> Iterator[socket.socket | None]:
    """The socket of a stage that has run ``steps``, or None if each kernel must run them itself."""
    if not CAN_FORK or not steps:
        yield None
        return
    key = digest([repr((request, workspace.links, steps)), tree_digest(workspace.files)])
    with _lock:
        stage = _stages.pop(key, None)
        if stage and stage.has_died():
            stage.close()
            stage = None
        stage = _stages[key] = stage or _start(request, workspace, steps, settings)
        stage.users += 1
        for old in list(_stages)[:-_MOST_KEPT]:
            if not _stages[old].users:
                _stages.pop(old).close()
    try:
        yield stage.control
    finally:
        with _lock:
            stage.users -= 1


@atexit.register
def end_stages() -> None:
    """End every stage."""
    with _lock:
        while _stages:
            _stages.popitem()[1].close()


def _start(
    request: KernelRequest, workspace: Workspace, steps: list[Step], settings: Settings
) -> _Stage:
    with ExitStack() as stack, suppress(Lost):
        control, its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        stack.enter_context(control)
        kernel = stack.enter_context(launch(replace(request, role="stage"), workspace, its_end))
        size = disk_use(kernel.scratch)
        watch = Watch([kernel], settings, [{"seed": 0}])
        if all("error" not in watch.run(step) for step in steps):
            send(kernel.connection, {"serve": True})
            # A file that the cells wrote would be missing from each kernel's own folder.
            if kernel.connection.recv(1) == b"+" and disk_use(kernel.scratch) == size:
                return _Stage(stack.pop_all(), kernel, control)
    return _Stage()
