"""Carry an exception out of the student's process, so that a test sees it as Jupyter would."""

import linecache
import sys
import traceback
from itertools import count
from types import TracebackType
from typing import Any

from coursekit.kernel.guest.bridge.stand_in import class_paths, known_classes

CELL_FILE = "<ipython-input"  # how IPython's name for a cell begins
_LIBRARIES = ("builtins", "IPython", "numpy", "pandas", "scipy", "sklearn", "statistics")
_serial_numbers = count()


class Exited(BaseException):
    """The student's code raised something that is no ordinary error, such as SystemExit."""


def describe_error(error: BaseException) -> dict[str, Any]:
    """In the student's process: the exception as plain data."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    shown = [frame for frame in frames[:-1] if frame.filename.startswith(CELL_FILE)][-4:]
    name = getattr(error, "name", None)
    return {
        "classes": class_paths(type(error)),
        "message": str(error)[:2000],
        "args": [arg for arg in error.args[:5] if type(arg) in (str, int, float)],
        "name": name if isinstance(name, str) else "",
        "frames": [
            (frame.filename, frame.lineno or 1, frame.name, frame.line or "")
            for frame in shown + frames[-1:]
        ],
    }


def rebuild_error(description: dict[str, Any]) -> BaseException:
    """In the judge: an exception with the same name, message, library classes and lines."""
    paths, message = description["classes"], str(description["message"])
    name = paths[0].partition(":")[2]
    bases = [kind for kind in known_classes(paths, _LIBRARIES) if issubclass(kind, Exception)]
    error = None
    if len(bases) == 1 and bases[0].__name__ == name and bases[0].__module__ == "builtins":
        error = _instance(bases[0], description)
    if error is None or str(error) != message:
        kind = type(name, tuple(bases) or (Exited,), {"__str__": lambda self: message})
        error = _instance(kind, description)
    lines = None
    for filename, number, function, line in reversed(description["frames"][-5:]):
        lines = _traceback(lines, filename, number, function, line)
    return error.with_traceback(lines)


def _instance(kind: type[BaseException], description: dict[str, Any]) -> BaseException:
    error = kind.__new__(kind)  # a library's __init__ may want arguments that we do not know
    error.args = tuple(arg for arg in description["args"] if type(arg) in (str, int, float))
    if isinstance(error, NameError | AttributeError | ImportError):
        error.name = str(description["name"])
    return error


def _traceback(
    inner: TracebackType | None, filename: str, number: int, function: str, line: str
) -> TracebackType:
    """One level of a traceback, which shows the student's line without running it."""
    prefix = CELL_FILE if filename.startswith(CELL_FILE) else "file "
    filename = f"{prefix}-{next(_serial_numbers)}:{filename[-80:]}>"
    number = min(max(number, 1), 100_000)
    linecache.cache[filename] = (0, None, [""] * (number - 1) + [line[:300]], filename)
    code = compile("get_frame()", filename, "eval").replace(co_name=function[:80])
    return TracebackType(inner, eval(code, {"get_frame": sys._getframe}), -1, number)
