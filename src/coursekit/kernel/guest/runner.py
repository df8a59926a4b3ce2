"""Inside a kernel: run each step that the grader sends, and report how it ended."""

import asyncio
import random
import select
import signal
import socket
from typing import Any

import numpy as np

from coursekit.kernel.guest.bridge.student_end import StudentEnd
from coursekit.kernel.guest.outputs import outputs
from coursekit.kernel.guest.setup_cells import SetupCells
from coursekit.kernel.guest.shell import Forgives, Shell, capture_streams
from coursekit.kernel.guest.surroundings import cause_in_surroundings
from coursekit.kernel.protocol import WHOLE_STEP, Step, receive, send

Report = dict[str, Any]


class Runner:
    """Runs cells in IPython, in one namespace, as Jupyter would."""

    def __init__(self, grader: socket.socket, shell: Shell, setup: SetupCells) -> None:
        self.grader, self.shell, self.setup = grader, shell, setup
        self.statement = 0  # how many of the current step have begun
        self.left_out: list[int] = []  # the statements that stopped an earlier attempt
        self.first_hidden: int | None = None
        self.running = False
        shell.proceed = self.proceed

    def serve(self) -> None:
        """Take steps until the grader has no more."""
        # Code may ask for the running event loop, since in Jupyter there always is one.
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        while message := self.next_message():
            if "start" in message:
                self.start(message["start"])
            if "step" not in message:
                return
            step = Step(**message["step"])
            self.statement, self.left_out = 0, message["left_out"]
            self.first_hidden = step.first_hidden
            capture_streams()
            signal.signal(signal.SIGINT, self._interrupt)
            self.running = True
            try:
                report = await self.run(step)
                self.running = False
            except BaseException as error:
                self.running = False
                report = report_of([error])
            self.tell({"done": message["token"], "outputs": outputs.take(), **report})

    def next_message(self) -> Any:
        """Wait for the grader."""
        return receive(self.grader)

    def start(self, details: dict[str, Any]) -> None:
        """Take the details that come with the first step."""
        outputs.room = details["output_room"]
        random.seed(details["seed"])
        np.random.seed(details["seed"])

    async def run(self, step: Step) -> Report:
        """Run one step."""
        if WHOLE_STEP in self.left_out:
            return {}
        if step.kind == "setup":
            return report_of(await self.setup.run(step))
        if step.kind != "student":
            return report_of(await self.shell.run(step.source))
        forgives: Forgives = "all" if step.ran_through else "ours"
        return report_of(await self.shell.run(step.source, forgives=forgives))

    def tell(self, message: dict[str, Any]) -> None:
        """Send the grader a message."""
        self.shell.end_if_forked()
        send(self.grader, message)

    def proceed(self) -> bool:
        """Whether the next statement is to run. The grader is told, in case it crashes or hangs."""
        statement, self.statement = self.statement, self.statement + 1
        if statement in self.left_out:
            return False
        self.tell({"at": statement})
        self.shell.in_hidden_test = self.first_hidden is not None and statement >= self.first_hidden
        return True

    def _interrupt(self, *_: Any) -> None:
        if self.running:
            raise KeyboardInterrupt


class JudgedRunner(Runner):
    """A student's kernel that also answers the judge, between its own cells."""

    def __init__(
        self, grader: socket.socket, shell: Shell, setup: SetupCells, judge: socket.socket
    ) -> None:
        super().__init__(grader, shell, setup)
        self.bridge = StudentEnd(judge, shell, setup.given)
        shell.show_text_only(True)

    def next_message(self) -> Any:
        """Serve the judge until the grader has a cell."""
        while self.grader not in select.select([self.grader, self.bridge.connection], [], [])[0]:
            capture_streams()
            self.bridge.serve()
        return super().next_message()


def report_of(errors: list[BaseException]) -> Report:
    """Describe how a step ended. The last of its errors is the one that counts."""
    if not errors:
        return {}
    error = errors[-1]
    facts = getattr(error, "facts", None)
    return {
        "error": type(error).__name__,
        "cause": type(error.__cause__ or error).__name__,
        "facts": {str(k): str(v) for k, v in facts.items()} if isinstance(facts, dict) else {},
        "surroundings": next(filter(None, map(cause_in_surroundings, errors)), ""),
    }
