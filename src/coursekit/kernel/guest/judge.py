"""The judge: the kernel that runs an assignment's tests. No student code enters it."""

import ast
import builtins
import linecache
import socket
import sys
from collections.abc import Iterator
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from IPython.display import display

from coursekit.kernel.guest.bridge import student_end
from coursekit.kernel.guest.bridge.judge_end import JudgeEnd
from coursekit.kernel.guest.bridge.wire import Broken
from coursekit.kernel.guest.outputs import outputs
from coursekit.kernel.guest.runner import Report, Runner, report_of
from coursekit.kernel.guest.setup_cells import SetupCells
from coursekit.kernel.guest.shell import Shell
from coursekit.kernel.protocol import WHOLE_STEP, Step

# A notebook has one set of open figures, and it is in the student's process.
_PYPLOT_FUNCTIONS = ("figure", "subplots", "gcf", "gca", "close", "get_fignums")


class _BuiltInsAndAnswers(dict[str, Any]):
    """Where Python looks for a name that the tests have not defined.

    Only the names that the instructor's solution defines are taken from the student. Any other
    might be a test's own, left undefined by an earlier failure, and hold an expected value.
    """

    def __init__(self, bridge: JudgeEnd, answers: set[str]) -> None:
        super().__init__({k: v for k, v in vars(builtins).items() if k not in answers})
        self.bridge, self.answers = bridge, answers

    def __missing__(self, name: str) -> Any:
        if name in self.answers:
            for value in self.bridge.ask(student_end.look_up, name):
                return value
        return vars(builtins)[name]

    def __iter__(self) -> Iterator[str]:
        """List the student's names too, so that a check can find a misspelt one."""
        names = self.bridge.ask(student_end.list_names)
        return iter([*self.keys(), *(name for name in names if type(name) is str)])


class Judge(Runner):
    """Runs set-up cells and tests, and reaches the student's answers over the bridge."""

    def __init__(
        self, grader: socket.socket, shell: Shell, setup: SetupCells, student: socket.socket
    ) -> None:
        super().__init__(grader, shell, setup)
        self.namespace = shell.user_ns
        self.bridge = JudgeEnd(student, setup.given)
        self.bridge.names_to_share = self._newly_defined
        self._shared: dict[str, Any] = {}  # the student's process has these values
        for name in _PYPLOT_FUNCTIONS:
            forwarded = partial(self.bridge.ask, student_end.in_pyplot, name)
            setattr(sys.modules["matplotlib.pyplot"], name, forwarded)

    def start(self, details: dict[str, Any]) -> None:
        """Learn which names are the student's to define."""
        super().start(details)
        # IPython's list of the cells that have run lets a check tell why a name is missing.
        self.namespace.pop("In", None)
        answers = {*details["answers"], "In"}
        self.namespace["__builtins__"] = _BuiltInsAndAnswers(self.bridge, answers)

    async def run(self, step: Step) -> Report:
        """Run a set-up cell, or one part of a test."""
        for name in step.answered:
            self.namespace.pop(name, None)
        if WHOLE_STEP in self.left_out:
            return {}
        self._shared = {name: self.namespace.get(name) for name in step.shared}
        self.bridge.fell_short = False
        run_part = self._run_hidden if step.kind == "hidden" else self._run_visible
        try:
            report = await super().run(step) if step.kind == "setup" else run_part(step)
        except Broken:
            return {"broken": True}
        return report | {"surroundings": "bridge"} if self.bridge.fell_short else report

    def _run_visible(self, step: Step) -> Report:
        shared_before = self._shared
        self.bridge.ask(student_end.begin_visible_part)
        report = self._execute(step)
        # What the test defined is sent once more, since it may have changed it in place.
        self._shared = shared_before
        self.bridge.ask(student_end.end_part)
        return report

    def _run_hidden(self, step: Step) -> Report:
        self.bridge.ask(student_end.begin_hidden_part)
        # The grader trusts the last line that the test prints, so nothing may come after it.
        report = self._execute(step) | {"outputs": outputs.take()}
        self.bridge.ask(student_end.end_part)
        return report

    def _newly_defined(self) -> dict[str, Any]:
        now = {name: self.namespace.get(name) for name in self._shared}
        changed = {name: value for name, value in now.items() if value is not self._shared[name]}
        self._shared = now
        return changed

    def _execute(self, step: Step) -> Report:
        """Run a part statement by statement, and report the number that it ends on, if any."""
        filename = f"<{step.kind} cell {step.cell}>"
        linecache.cache[filename] = (0, None, step.source.splitlines(keepends=True), filename)
        is_quiet = step.source.rstrip().endswith(";")  # IPython then drops the last value
        value = None
        try:
            body = ast.parse(step.source, filename).body
            for node in body:
                if not self.proceed():
                    break
                if node is body[-1] and isinstance(node, ast.Expr) and not is_quiet:
                    expression = compile(ast.Expression(node.value), filename, "eval")
                    value = eval(expression, self.namespace)
                else:
                    exec(compile(ast.Module([node], []), filename, "exec"), self.namespace)
            if value is not None:
                display(value)
        except (KeyboardInterrupt, Broken):
            raise
        except BaseException as error:
            outputs.show_error(error)
            return report_of([error])
        if isinstance(value, bool | np.bool_):
            return {} if value else {"value": 0}
        return {"value": float(value)} if isinstance(value, Real) else {}
