"""The IPython shell of a kernel. It does what ipykernel's does, without sockets or a front end."""

import ast
import builtins
import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Literal, NoReturn

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from coursekit.kernel.guest.outputs import Stream, outputs
from coursekit.kernel.guest.surroundings import AbsentKernel, cause_in_surroundings

# The failures after which a cell goes on. "Ours" are those of a statement that the grader stopped
# or that lacked something in its surroundings, and those that then come for want of its result.
Forgives = Literal["none", "ours", "all"]


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        outputs.show(data)

    def clear_output(self, wait: bool = False) -> None:
        outputs.clear()


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        outputs.show(format_dict, "execute_result")

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    """Runs a cell statement by statement, and collects what it shows in ``outputs``."""

    kernel = AbsentKernel()
    pid = 0  # of the kernel
    in_hidden_test = False  # read only by the memorised answers of `course check`
    # Called before each top-level statement of a cell. False means that it must not run.
    proceed: Callable[[], bool] = staticmethod(lambda: True)
    _depth = 0
    _forgives: Forgives = "none"
    _surroundings_failed = False  # anywhere in the notebook so far
    _errors: list[BaseException]

    async def run(self, source: str, *, forgives: Forgives = "none") -> list[BaseException]:
        """Run a cell as Jupyter does, but for what it ``forgives``, and return its errors."""
        self._forgives, self._errors = forgives, []
        code, trouble = source, None
        try:
            code = source if _is_plain_python(source) else self.transform_cell(source)
        except Exception:
            trouble = sys.exc_info()
        result = await self.run_cell_async(
            source, store_history=True, transformed_cell=code, preprocessing_exc_tuple=trouble
        )
        self.events.trigger("post_execute")
        self.events.trigger("post_run_cell", result)
        error = result.error_before_exec or result.error_in_exec
        return self._errors or ([] if error is None else [error])

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: Any = False) -> bool:
        """Run one statement. Returns whether the cell must stop."""
        if self._depth:  # a magic is running a cell of its own
            return bool(await super().run_code(code_obj, result, async_=async_))
        if not self.proceed():
            self._surroundings_failed = True
            return self._forgives == "none"
        self._depth += 1
        try:
            failed = await super().run_code(code_obj, result, async_=async_)
        finally:
            self._depth -= 1
        if not failed:
            return False
        error = result.error_in_exec
        self._errors.append(error)
        is_ours = isinstance(error, KeyboardInterrupt) or bool(cause_in_surroundings(error))
        self._surroundings_failed |= is_ours
        is_ours |= self._surroundings_failed and isinstance(error, NameError)
        return self._forgives == "none" or (self._forgives == "ours" and not is_ours)

    def show_text_only(self, text_only: bool) -> None:
        """Turn off, or on again, the slow drawing of figures and tables as pictures and HTML."""
        formatter: Any = self.display_formatter
        formatter.active_types = ["text/plain"] if text_only else formatter.format_types

    @property
    def is_forked(self) -> bool:
        """Whether this process is a copy that student code made, which must not speak for us."""
        return os.getpid() != self.pid

    def end_if_forked(self) -> None:
        """End this process if it is such a copy."""
        if self.is_forked:
            os._exit(0)

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Add the current exception to the outputs."""
        if error := sys.exception():
            outputs.show_error(error)

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, command: str) -> None:
        """Run `!command`, without the terminal that IPython would open for it."""
        with subprocess.Popen(
            self.var_expand(command, depth=1),
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            while process.stdout and (text := process.stdout.read(8192)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode

    def ask_exit(self) -> None:
        """Do nothing. In Jupyter too, exit() lets its cell run to the end."""

    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing, since there is no screen."""

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        """Keep to inline figures, whatever `%matplotlib` asks for."""
        pyplot = sys.modules["matplotlib.pyplot"]
        if "inline" not in pyplot.get_backend():
            pyplot.switch_backend("module://matplotlib_inline.backend_inline")
        return None, "inline"

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> Any:
        return {}  # a tenth of a second for each error, for a history that nobody reads

    def _tee(self, channel: str) -> Any:
        return nullcontext()  # IPython would keep a second, uncut copy of all output


def _is_plain_python(source: str) -> bool:
    """IPython takes milliseconds to find no magic in a cell. A lone word, like `ls`, may be one."""
    if "\n" not in source.strip():
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except SyntaxError:
        return False
    return True


def finish_figures(show: bool) -> None:
    """Close the open figures, as the end of a cell does. Drawing them is the slow part."""
    pyplot = sys.modules["matplotlib.pyplot"]
    if pyplot.get_fignums():
        if show:
            sys.modules["matplotlib_inline.backend_inline"].flush_figures()
        pyplot.close("all")


def capture_streams() -> None:
    """Send what is printed to ``outputs``, unless a cell has chosen another place for it."""
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream in (None, getattr(sys, f"__{name}__")) or getattr(stream, "closed", False):
            setattr(sys, name, Stream(name))


def _no_input(prompt: object = "") -> NoReturn:
    raise StdinNotImplementedError("input() waits for typing, and nobody types during grading")


def make_shell() -> Shell:
    """Make this process's shell."""
    builtins.input = _no_input
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Shell = Shell.instance(
        config=config,
        display_pub_class=_Publisher,
        displayhook_class=_LastValue,
        display_page=True,
        colors="nocolor",
    )
    return shell
