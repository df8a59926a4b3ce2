"""The grader's side of one step: wait for the kernel's report, and hold it to the limits."""

import json
import os
import secrets
import select
import selectors
import signal
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from coursekit.core.settings import MB, Settings
from coursekit.kernel.guest import sandbox
from coursekit.kernel.host.launch import Kernel
from coursekit.kernel.host.usage import Usage
from coursekit.kernel.protocol import OUT_OF_MEMORY, Step, send

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 1.5  # for a cell to stop once it is interrupted, or a process to end
CRASHED = "ended or crashed Python"
BROKEN = "broke the connection to the grader"


class Lost(Exception):
    """The kernels are of no more use. The message completes "the cell ..."."""


class Watch:
    """Watches the student's kernel and, if there is one, the judge. They take turns to run.

    ``starts`` holds the details that each kernel gets with its first step.
    """

    def __init__(
        self, kernels: list[Kernel], settings: Settings, starts: list[dict[str, Any]]
    ) -> None:
        self.settings = settings
        self.usages = [Usage(kernel, settings) for kernel in kernels]
        self.statement = -1  # the last that the current step began
        self.seconds = 0.0  # charged to the current step
        self.timed_out = False
        room = {"output_room": int(settings.output_mb * MB)}
        self._starts = {n: {"start": start | room} for n, start in enumerate(starts)}
        self._active = kernels[0]
        self._pending = bytearray()
        self._waiting = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        for usage in self.usages:
            self._waiting.register(usage.kernel.connection, selectors.EVENT_READ, usage)
            if usage.kernel.listener is not None:
                self._waiting.register(usage.kernel.listener, selectors.EVENT_READ, usage)

    def run(self, step: Step, left_out: Collection[int] = ()) -> dict[str, Any]:
        """The report on a step, which is run without the statements ``left_out``. Raises Lost."""
        token = secrets.token_hex(8)
        self.statement, self.seconds, self.timed_out = -1, 0.0, False
        self._active = self.usages[step.in_judge].kernel
        self._pending.clear()
        request = {"step": vars(step), "left_out": list(left_out), "token": token}
        self._tell(request | self._starts.pop(step.in_judge, {}))
        next_look, deadline = time.monotonic() + _POLL_SECONDS, self.settings.cell_seconds
        began = queued = 0.0
        while True:
            for message in self._receive():
                if message.get("done") == token:
                    return self._finish(message)
                if type(message.get("at")) is int and not self.timed_out:
                    self.statement = message["at"]
            now = time.monotonic()
            if now < next_look:
                continue
            next_look = now + _POLL_SECONDS
            if not began:  # most steps are over before the first look, and cost no measuring
                began, queued = now - _POLL_SECONDS, self._seconds_queued()
            # Time spent queueing for a core is the machine's fault, up to nine tenths of it.
            self.seconds = max(now - began - (self._seconds_queued() - queued), (now - began) / 10)
            for usage in self.usages:
                _stop_if(usage.check_disk() or usage.check_processes())
            if self.seconds > deadline:
                # Interrupting the judge would leave the bridge in the middle of a call.
                if self.timed_out or step.in_judge:
                    raise Lost(self.settings.too_slow)
                self.timed_out, deadline = True, self.seconds + _GRACE_SECONDS
                with suppress(ProcessLookupError):
                    os.kill(self._active.pid, signal.SIGINT)

    def _finish(self, report: dict[str, Any]) -> dict[str, Any]:
        if report.get("broken"):
            # The student's process has ended, or has sent nonsense. A moment tells which.
            student = self.usages[0].kernel
            if select.select([student.connection], [], [], _GRACE_SECONDS)[0]:
                self._read(student)
            raise Lost(BROKEN)
        _stop_if(self.usages[0].check_disk())
        return report

    def _tell(self, message: dict[str, Any]) -> None:
        try:
            self._active.connection.settimeout(10 * self.settings.cell_seconds + _GRACE_SECONDS)
            send(self._active.connection, message)
        except OSError as error:
            raise self._death(self._active) from error

    def _receive(self) -> list[dict[str, Any]]:
        """The active kernel's messages, if any come soon."""
        ready = [key for key, _ in self._waiting.select(_POLL_SECONDS)]
        connections = [key for key in ready if key.fileobj is key.data.kernel.connection]
        # The judge says which statement it is at before the student's process can die of it.
        for key in sorted(connections, key=lambda key: key.data.kernel is not self._active):
            return self._read(key.data.kernel)
        for key in ready:
            self._approve_process(key.data)
        return []

    def _read(self, kernel: Kernel) -> list[dict[str, Any]]:
        try:
            data = kernel.connection.recv(1 << 16)
        except OSError:
            data = b""
        if not data:
            raise self._death(kernel)
        if kernel is not self._active:
            raise Lost(BROKEN)  # it has no say in a test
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
            raise Lost(BROKEN) from error

    def _approve_process(self, usage: Usage) -> None:
        def count_it() -> None:
            usage.may_have_children = True
            _stop_if(usage.check_processes(starting=1))

        assert usage.kernel.listener is not None
        sandbox.approve(usage.kernel.listener, count_it)

    def _death(self, kernel: Kernel) -> Lost:
        if kernel.end() == OUT_OF_MEMORY:
            return Lost(self.usages[0].too_much_memory)
        return Lost(self.settings.too_slow if self.timed_out else CRASHED)

    def _seconds_queued(self) -> float:
        return sum(usage.seconds_queued() for usage in self.usages)


def _stop_if(limit_passed: str) -> None:
    if limit_passed:
        raise Lost(limit_passed)
