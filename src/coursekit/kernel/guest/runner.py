"""Inside a kernel: run each step that the grader sends, and report how it ended."""

import ast
import json
import linecache
import os
import random
import signal
import socket
import sys
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from IPython.display import display

from coursekit.kernel.guest.namespace import Trusted, copies
from coursekit.kernel.guest.pristine import (
    Libraries,
    Options,
    apply_options,
    read_options,
    with_changes,
)
from coursekit.kernel.guest.shell import Shell, Stream, outputs, show_error
from coursekit.kernel.protocol import Step, send


@dataclass
class Moment:
    """How things stood after a test's visible part, for its hidden part to go on from."""

    student: dict[str, Any]
    trusted: dict[str, Any]
    ours: Options
    theirs: Options


class Runner:
    def __init__(self, connection: socket.socket, shell: Shell, libraries: Libraries) -> None:
        self.connection, self.shell, self.libraries = connection, shell, libraries
        self.messages = map(json.loads, connection.makefile("rb"))
        self.pid = os.getpid()
        start = next(self.messages)
        self.trusted = Trusted(shell.user_ns, start["answers"])
        self.support = {Path(name).resolve(): Path(name).read_bytes() for name in start["support"]}
        self.stamps = {path: _stamp(path) for path in self.support}
        self.options = read_options()
        self.moments: dict[int, Moment] = {}
        self.resumed: dict[str, Any] = {}
        self.statement, self.stop_at, self.running = 0, None, False
        shell.proceed = self.proceed
        outputs.room = start["output_room"]
        random.seed(start["seed"])
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(start["seed"])

    def serve(self) -> None:
        for message in self.messages:
            step = Step(**message["step"])
            self.statement, self.stop_at = 0, message["stop_at"]
            sys.stdout, sys.stderr = Stream("stdout"), Stream("stderr")
            signal.signal(signal.SIGINT, self.interrupt)
            run = self.run_student if step.kind == "student" else self.run_instructor
            self.running = True
            try:
                ending = run(step)
                self.running = False
            except BaseException as error:
                self.running = False
                ending = _ending(error)
            self.tell({"done": message["token"], "outputs": outputs.take(), **ending})

    def tell(self, message: dict[str, Any]) -> None:
        if os.getpid() != self.pid:
            os._exit(0)  # student code forked, and this is the copy
        send(self.connection, message)

    def interrupt(self, *_: Any) -> None:
        if self.running:
            raise KeyboardInterrupt

    def proceed(self) -> bool:
        """Say which statement is next, so that after a crash the cell can be run up to it."""
        if self.stop_at is not None and self.statement >= self.stop_at:
            return False
        self.tell({"at": self.statement})
        self.statement += 1
        return True

    def run_student(self, step: Step) -> dict[str, Any]:
        if self.stop_at == 0:
            return {}
        result = self.shell.run_cell(step.source, store_history=True)
        return _ending(result.error_before_exec or result.error_in_exec)

    def run_instructor(self, step: Step) -> dict[str, Any]:
        sys.settrace(None)
        sys.setprofile(None)
        self.libraries.restore()
        theirs = current = read_options()
        if step.kind == "hidden":
            theirs = self.resume(self.moments.pop(step.cell))
        before = self.options
        apply_options(before, current)
        self.restore_support()

        ending = self.execute(step)
        self.options = read_options()
        if "error" in ending and step.kind != "setup" and theirs != before:
            # An answer may rely on a setting of the student's, as it did in their own notebook.
            first = outputs.take()
            self.statement = 0
            apply_options(theirs, self.options)
            if "error" in (second := self.execute(step)):
                outputs.clear()
                for output in first:
                    outputs.add(output)
            else:
                ending = second
        if step.kind != "hidden":
            if theirs == before:
                theirs = self.options
            else:
                theirs = with_changes(theirs, before, self.options)
                apply_options(theirs, read_options())
            self.trusted.hand_over()
        if step.keep is not None and "error" not in ending:
            student = self.shell.user_ns
            answers = copies({name: student[name] for name in step.keep if name in student})
            moment = Moment(student | answers, dict(self.trusted), self.options, theirs)
            self.moments[step.cell] = moment
        return ending

    def execute(self, step: Step) -> dict[str, Any]:
        """Statement by statement, past IPython and any hook that student code has put in it."""
        filename = f"<{step.kind} cell {step.cell}>"
        linecache.cache[filename] = (0, None, step.source.splitlines(keepends=True), filename)
        value = None
        try:
            body = ast.parse(step.source, filename).body
            for node in body:
                if not self.proceed():
                    break
                if node is not body[0]:
                    self.libraries.restore()  # the statement before may have called student code
                if node is body[-1] and isinstance(node, ast.Expr):
                    value = eval(
                        compile(ast.Expression(node.value), filename, "eval"), self.trusted
                    )
                else:
                    exec(compile(ast.Module([node], []), filename, "exec"), self.trusted)
            if value is not None and not step.source.rstrip().endswith(";"):
                display(value)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            show_error(error)
            return _ending(error) | {"statement": self.statement - 1}
        finally:
            _finish_figures(show=step.kind != "hidden")
        if type(value).__name__ == "bool":
            return {} if value else {"value": 0}
        return {"value": float(value)} if isinstance(value, Real) else {}

    def resume(self, moment: Moment) -> Options:
        self.shell.user_ns.clear()
        self.shell.user_ns.update(moment.student)
        # Only what visible cells have bound since: earlier hidden parts' helpers stay.
        changed = {k: v for k, v in moment.trusted.items() if self.resumed.get(k, self) is not v}
        self.trusted.update(changed)
        self.trusted.hidden = True
        self.resumed, self.options = moment.trusted, moment.ours
        return moment.theirs

    def restore_support(self) -> None:
        for path, content in self.support.items():
            if _stamp(path) != self.stamps[path]:
                path.unlink(missing_ok=True)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                self.stamps[path] = _stamp(path)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat() if path.exists() else None
    return (status.st_ino, status.st_size, status.st_ctime_ns) if status else ()


def _ending(error: BaseException | None) -> dict[str, Any]:
    if error is None:
        return {}
    cause = type(error.__cause__ or error).__name__
    facts = getattr(error, "facts", None)
    return {
        "error": type(error).__name__,
        "cause": cause,
        "hint": str(getattr(error, "hint", "")),
        "facts": {str(k): str(v) for k, v in facts.items()} if isinstance(facts, dict) else {},
    }


def _finish_figures(show: bool) -> None:
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        if show and (inline := sys.modules.get("matplotlib_inline.backend_inline")):
            inline.flush_figures()
        pyplot.close("all")
