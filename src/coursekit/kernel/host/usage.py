"""Measure what a kernel uses, and hold it to the limits on disk, processes and memory."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from coursekit.core.settings import MB, Settings
from coursekit.kernel.host.launch import Kernel

_MOST_THREADS = 256
_MOST_FILES = 10_000


class Usage:
    """One kernel's use of the machine. Each check returns the limit passed, or ""."""

    def __init__(self, kernel: Kernel, settings: Settings) -> None:
        self.kernel, self.settings = kernel, settings
        # The sandbox reports each new process. Without it, we have to keep looking.
        self.may_have_children = kernel.listener is None
        self._disk_allowance = settings.files_mb * MB + disk_use(kernel.scratch)

    @property
    def too_much_memory(self) -> str:
        """The words for passing the limit on memory."""
        return f"needed more than {self.settings.memory_mb} MB of memory"

    def seconds_queued(self) -> float:
        """How long the kernel has waited for a core, in all."""
        try:
            return int(Path(f"/proc/{self.kernel.pid}/schedstat").read_bytes().split()[1]) / 1e9
        except OSError:
            return 0

    def check_disk(self) -> str:
        """Look at the scratch folder."""
        if disk_use(self.kernel.scratch) >= self._disk_allowance:
            return f"wrote more than {self.settings.files_mb} MB or {_MOST_FILES} files"
        return ""

    def check_processes(self, starting: int = 0) -> str:
        """Look at the kernel and all that it started, counting ``starting`` more processes."""
        family = self._family()
        if len(family) + starting > self.settings.processes:
            return f"started more than {self.settings.processes} processes"
        threads = memory = 0
        for process in family:
            with suppress(psutil.Error):
                threads += process.num_threads()
                # Address space is capped for each process; several could add up to more.
                if len(family) > 1 or not hasattr(psutil, "RLIMIT_AS"):
                    memory += process.memory_full_info().uss
        if threads > _MOST_THREADS:
            return f"started more than {_MOST_THREADS} threads"
        return self.too_much_memory if memory > self.settings.memory_mb * MB else ""

    def _family(self) -> list[psutil.Process]:
        family = []
        with suppress(psutil.Error):
            family.append(psutil.Process(self.kernel.pid))
            if self.kernel.listener is None:
                return [*family, *family[0].children(recursive=True)]
        for pid in psutil.pids() if self.may_have_children else ():
            with suppress(OSError, psutil.Error):
                if pid != self.kernel.pid and os.getpgid(pid) == self.kernel.pid:
                    family.append(psutil.Process(pid))
        return family


def disk_use(scratch: Path) -> float:
    """The bytes in a folder. It is infinite if there are too many files to count."""
    size = count = 0
    folders = [str(scratch)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count += 1
                    if count > _MOST_FILES:
                        return float("inf")
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return float("inf")  # made unreadable, or too deep to measure
    return size
