"""The grader's handle on the warm process that kernels are forked from."""

import atexit
import json
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

import platformdirs

from coursekit.notebook.code import modules_imported

CAN_FORK = sys.platform == "linux"
_NEEDED_TO_RUN = (
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "SYSTEMROOT",
)


def kernel_environment(home: str) -> dict[str, str]:
    """All the variables that student code sees: none of the instructor's own."""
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
        self._has_kernels = False
        atexit.register(self.stop)

    def home(self) -> str:
        """The folder for scratch folders, which the parent removes when it ends."""
        with self._lock:
            self._ensure_started()
            return self._home

    def control(self) -> socket.socket:
        """The socket on which to ask the parent for a kernel."""
        with self._lock:
            self._ensure_started()
            self._has_kernels = True
            return self._control

    def preload(self, modules: list[str]) -> None:
        """Have the parent begin to import these modules, without waiting for it."""
        with self._lock:
            self._ensure_started()
            self._control.send(json.dumps({"modules": modules, "warm_up": ""}).encode())

    def stop(self) -> None:
        """End the parent and all its kernels."""
        with self._lock:
            if self._process:
                if not self._has_kernels:
                    self._process.kill()  # still importing, with nothing to clear up
                self._control.close()
                self._process.wait()
                shutil.rmtree(self._home, ignore_errors=True)
                self._process = None

    def _ensure_started(self) -> None:
        if self._process and self._process.poll() is None:
            return
        self._home, self._has_kernels = tempfile.mkdtemp(prefix="coursekit-"), False
        self._control, its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with its_end:
            program = "coursekit.kernel.guest.parent"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", program, str(its_end.fileno())],
                cwd=self._home,
                env=kernel_environment(self._home),
                pass_fds=[its_end.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the grader, which then lets go
            )


warm_parent = WarmParent()


def start_early(release: Path, assignments: Sequence[str] = ()) -> None:
    """Begin importing what the released notebooks import. A wrong guess only costs time."""
    folders = [release / name for name in assignments] or sorted(release.glob("*"))
    preload_for([path for folder in folders for path in folder.glob("*.ipynb")])


def preload_for(notebooks: Sequence[Path]) -> None:
    """Begin importing what these notebooks import. Any that cannot be read is passed over."""
    modules = []
    for path in notebooks:
        with suppress(Exception):
            for cell in json.loads(path.read_bytes())["cells"]:
                if cell["cell_type"] == "code":
                    modules += modules_imported("".join(cell["source"]))
    if CAN_FORK and modules:
        warm_parent.preload(list(dict.fromkeys(modules)))
