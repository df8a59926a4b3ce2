"""The grader's side of one step: wait for the kernel's answer, and hold it to the limits."""

import json
import os
import secrets
import selectors
import signal
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import psutil

from coursekit.core.settings import MB, Settings
from coursekit.kernel.guest import sandbox
from coursekit.kernel.host.launch import Kernel
from coursekit.kernel.protocol import OUT_OF_MEMORY, Step, send

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 1.5  # for a cell to stop once it is interrupted
_MOST_THREADS = 256
_MOST_FILES = 10_000


class Lost(Exception):
    """The kernel is of no more use. The message completes "the cell ..."."""


class Watch:
    def __init__(self, kernel: Kernel, settings: Settings) -> None:
        self.kernel, self.settings = kernel, settings
        self.statement = -1  # the last that the current step began
        self.seconds = 0.0  # charged to the current step
        self.timed_out = False
        self._pending = bytearray()
        self._has_children = kernel.listener is None
        self._disk_allowance = settings.files_mb * MB + _disk_use(kernel.scratch)
        self._waiting = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        self._waiting.register(kernel.connection, selectors.EVENT_READ)
        if kernel.listener is not None:
            self._waiting.register(kernel.listener, selectors.EVENT_READ, "new process")

    def tell(self, message: dict[str, Any]) -> None:
        try:
            self.kernel.connection.settimeout(10 * self.settings.cell_seconds + _GRACE_SECONDS)
            send(self.kernel.connection, message)
        except OSError as error:
            raise self._death() from error

    def run(self, step: Step, stop_at: int | None) -> dict[str, Any]:
        """The kernel's report on a step. Raises Lost."""
        token = secrets.token_hex(8)
        self.statement, self.seconds, self.timed_out = -1, 0.0, False
        began, queued = time.monotonic(), self._seconds_queued()
        self.tell({"step": asdict(step), "stop_at": stop_at, "token": token})
        next_look, deadline = began + _POLL_SECONDS, self.settings.cell_seconds
        while True:
            for message in self._receive():
                if message.get("done") == token:
                    self._check_disk()
                    return message
                if type(message.get("at")) is int and not self.timed_out:
                    self.statement = message["at"]
            now = time.monotonic()
            if now < next_look:
                continue
            next_look = now + _POLL_SECONDS
            # Time spent queueing for a core is the machine's fault, up to nine tenths of it.
            self.seconds = max(now - began - (self._seconds_queued() - queued), (now - began) / 10)
            self._check_disk()
            self._check_processes()
            if self.seconds > deadline:
                if self.timed_out:
                    raise Lost(self.too_slow)
                self.timed_out, deadline = True, self.seconds + _GRACE_SECONDS
                with suppress(ProcessLookupError):
                    os.kill(self.kernel.pid, signal.SIGINT)

    @property
    def too_slow(self) -> str:
        return f"timed out after {self.settings.cell_seconds:g} s"

    def _receive(self) -> list[dict[str, Any]]:
        for key, _ in self._waiting.select(_POLL_SECONDS):
            if key.data:
                continue
            try:
                data = self.kernel.connection.recv(1 << 16)
            except OSError:
                data = b""
            if not data:
                raise self._death()
            self._pending += data
            # JSON takes up to twelve bytes for one character.
            if len(self._pending) > (12 * self.settings.output_mb + 1) * MB:
                raise Lost("sent too much output")
            if b"\n" not in data:
                return []
            *lines, self._pending = self._pending.split(b"\n")
            try:
                return [dict(json.loads(line)) for line in lines]
            except (ValueError, TypeError, RecursionError) as error:
                raise Lost("broke the connection to the grader") from error
        self._approve_process()
        return []

    def _approve_process(self) -> None:
        if self.kernel.listener is None or not any(key.data for key, _ in self._waiting.select(0)):
            return
        sandbox.approve(self.kernel.listener, self._count_new_process)

    def _count_new_process(self) -> None:
        self._has_children = True
        self._check_processes(starting=1)

    def _death(self) -> Lost:
        if self.kernel.end() == OUT_OF_MEMORY:
            return self._out_of_memory()
        return Lost(self.too_slow if self.timed_out else "ended or crashed Python")

    def _out_of_memory(self) -> Lost:
        return Lost(f"needed more than {self.settings.memory_mb} MB of memory")

    def _seconds_queued(self) -> float:
        try:
            return int(Path(f"/proc/{self.kernel.pid}/schedstat").read_bytes().split()[1]) / 1e9
        except OSError:
            return 0

    def _check_disk(self) -> None:
        if _disk_use(self.kernel.scratch) >= self._disk_allowance:
            raise Lost(f"wrote more than {self.settings.files_mb} MB or {_MOST_FILES} files")

    def _check_processes(self, starting: int = 0) -> None:
        family = self._family()
        if len(family) + starting > self.settings.processes:
            raise Lost(f"started more than {self.settings.processes} processes")
        threads = memory = 0
        for process in family:
            with suppress(psutil.Error):
                threads += process.num_threads()
                # Address space is capped for each process; several could add up to more.
                if len(family) > 1 or not hasattr(psutil, "RLIMIT_AS"):
                    memory += process.memory_full_info().uss
        if threads > _MOST_THREADS:
            raise Lost(f"started more than {_MOST_THREADS} threads")
        if memory > self.settings.memory_mb * MB:
            raise self._out_of_memory()

    def _family(self) -> list[psutil.Process]:
        family = []
        with suppress(psutil.Error):
            family.append(psutil.Process(self.kernel.pid))
            if self.kernel.listener is None:
                return [*family, *family[0].children(recursive=True)]
        for pid in psutil.pids() if self._has_children else ():
            with suppress(OSError, psutil.Error):
                if pid != self.kernel.pid and os.getpgid(pid) == self.kernel.pid:
                    family.append(psutil.Process(pid))
        return family


def _disk_use(scratch: Path) -> float:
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
