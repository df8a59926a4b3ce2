"""The warm process that kernels are forked from.

It imports the libraries once. It is started afresh, with a clean environment, and is only ever
told module names, paths and limits: it never holds a solution, a test or a student's work. When
the grader goes, however it goes, it ends every kernel and removes their files.

A stage is a kernel that runs an assignment's set-up cells, which students have too, and then
becomes such a parent itself.
"""

import gc
import importlib
import json
import os
import pkgutil
import selectors
import shutil
import socket
import sys
import sysconfig
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from coursekit.kernel.guest import processes, sandbox, semaphores
from coursekit.kernel.guest.judge import Judge
from coursekit.kernel.guest.outputs import outputs
from coursekit.kernel.guest.runner import JudgedRunner, Runner
from coursekit.kernel.guest.setup_cells import SetupCells
from coursekit.kernel.guest.shell import make_shell
from coursekit.kernel.protocol import KernelRequest, send


class Parent:
    """Holds a warm IPython shell, and turns forks of itself into kernels."""

    def __init__(self) -> None:
        self.shell = make_shell()
        self.shell.run_cell("pass")  # IPython's own lazy imports
        self.setup = SetupCells(self.shell)
        self.loaded: set[str] = set()

    def load(self, modules: list[str], warm_up: str = "") -> None:
        """Import modules and call the warm-up function, unless that has been done."""
        if self.loaded.issuperset([*modules, warm_up]):
            return
        # Imported inside the sandbox, matplotlib would rebuild its font cache for each student.
        pyplot = importlib.import_module("matplotlib.pyplot")
        pyplot.close(pyplot.figure())  # loads the inline backend
        for module in modules:
            with suppress(Exception):  # the notebook's own import will report it
                importlib.import_module(module)
        if warm_up and warm_up not in self.loaded:
            pkgutil.resolve_name(warm_up)()
        outputs.clear()
        self.loaded.update(modules, [warm_up])
        gc.freeze()  # a collection in a kernel would copy every page that it looks at
        gc.set_threshold(10_000)  # a figure alone makes many times the default of 700 objects

    def serve(self, control: socket.socket) -> None:
        """Start and end kernels until the grader closes ``control``."""
        processes.adopt_orphans()
        waiting = selectors.PollSelector()
        waiting.register(control, selectors.EVENT_READ)
        while True:
            for key, _ in waiting.select():
                if key.data:  # the grader has let go of this kernel
                    lifeline, pid = key.data
                    waiting.unregister(lifeline)
                    living = {other.data[1] for other in waiting.get_map().values() if other.data}
                    with lifeline, suppress(OSError):
                        send(lifeline, {"status": processes.end_kernel(pid, living)})
                    continue
                text, descriptors, *_ = socket.recv_fds(control, 1 << 17, 3)
                if not text:
                    return
                message = json.loads(text)
                self.load(message["modules"], message["warm_up"])
                if descriptors:
                    lifeline, *connections = (socket.socket(fileno=fd) for fd in descriptors)
                    pid = self._fork(KernelRequest(**message), connections)
                    waiting.register(lifeline, selectors.EVENT_READ, (lifeline, pid))
                    with suppress(OSError):
                        send(lifeline, {"pid": pid})

    def _fork(self, request: KernelRequest, connections: list[socket.socket]) -> int:
        allowed = sandbox.prepare(request.shared, request.private) if request.sandbox else None
        pid = os.fork()
        if pid == 0:
            try:
                processes.detach(keep=[connection.fileno() for connection in connections])
                _move_in(request)
                if _restrict(connections[0], request, allowed):
                    self.become_kernel(request, *connections)
            finally:
                os._exit(1)
        for connection in connections:
            connection.close()
        return pid

    def become_kernel(
        self, request: KernelRequest, grader: socket.socket, peer: socket.socket | None = None
    ) -> None:
        """Run the grader's steps. ``peer`` is an end of the bridge, or a stage's ``control``."""
        self.shell.pid = os.getpid()
        if peer is None:
            Runner(grader, self.shell, self.setup).serve()
        elif request.role == "stage":
            self._become_stage(grader, peer)
        else:
            kind = Judge if request.role == "judge" else JudgedRunner
            kind(grader, self.shell, self.setup, peer).serve()

    def _become_stage(self, grader: socket.socket, control: socket.socket) -> None:
        this = psutil.Process()
        before = this.num_fds(), this.num_threads()
        Runner(grader, self.shell, self.setup).serve()
        # An open file or a thread would not survive a fork. Each kernel then runs the cells itself.
        is_fit = (this.num_fds(), this.num_threads()) == before and not this.children()
        grader.sendall(b"+" if is_fit else b"-")
        self.setup.rewind()
        gc.freeze()
        self.serve(control)


def _move_in(request: KernelRequest) -> None:
    """Make the scratch folder this process's home, and silence its standard streams."""
    os.chdir(os.path.join(request.scratch, request.folder))
    os.environ.update(HOME=request.scratch, TMPDIR=request.scratch)
    tempfile.tempdir = request.scratch
    # As in Jupyter, a file beside the notebook can hide a package but not the standard library.
    if "" not in sys.path:
        packages = sysconfig.get_path("purelib")
        sys.path.insert(sys.path.index(packages) if packages in sys.path else len(sys.path), "")
    quiet = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(quiet, stream)
    os.close(quiet)


def _restrict(grader: socket.socket, request: KernelRequest, allowed: Any) -> bool:
    """Apply the limits and the sandbox, and greet the grader with + or with what went wrong."""
    is_stage = request.role == "stage"
    if not is_stage:  # its kernels could not raise the limits again
        processes.limit(request.memory_bytes, request.file_bytes)
    listener = None
    if request.sandbox:
        scratch = Path(request.scratch)
        try:
            if is_stage:
                sandbox.confine_files(scratch.parent, allowed)
            else:
                listener = sandbox.confine(scratch, allowed)
        except Exception as error:
            grader.sendall(str(error).encode() or b"?")
            return False
    socket.send_fds(grader, [b"+"], [] if listener is None else [listener])
    if listener is not None:
        os.close(listener)
    return True


def start_cold(
    request: KernelRequest, connections: list[socket.socket], environment: dict[str, str]
) -> None:
    """Be a kernel that imports everything itself, on a system where forking is not safe."""
    os.environ.clear()
    os.environ.update(environment)
    parent = Parent()
    parent.load(request.modules)
    _move_in(request)
    connections[0].sendall(b"+")
    parent.become_kernel(request, *connections)


def main() -> None:
    """Serve the grader on the socket whose descriptor is the program's argument."""
    semaphores.install()
    home = os.getcwd()
    try:
        Parent().serve(socket.socket(fileno=int(sys.argv[1])))
    except Exception:
        traceback.print_exc()
    finally:
        processes.end_orphans(set())
        shutil.rmtree(home, ignore_errors=True)
        os._exit(0)


if __name__ == "__main__":
    main()
