"""Tell an error that the grader's surroundings may have caused from one that is the code's own."""

import traceback

from IPython.core.error import StdinNotImplementedError, UsageError
from IPython.core.interactiveshell import InteractiveShell

_CAUSES: dict[type[BaseException], str] = {
    ImportError: "package",
    OSError: "file",
    StdinNotImplementedError: "input",
    UsageError: "jupyter",
}


class AbsentKernel:
    """What ``get_ipython().kernel`` gives. Code looks for it to learn that it is in a notebook."""


def cause_in_surroundings(error: BaseException | None) -> str:
    """What the grader may lack, as a key of ``protocol.SURROUNDINGS``, or "" for other errors."""
    while error is not None:
        for kind, cause in _CAUSES.items():
            if isinstance(error, kind):
                return cause
        if isinstance(error, AttributeError):
            if issubclass(type(error.obj), InteractiveShell | AbsentKernel):
                return "jupyter"
        elif isinstance(error, KeyError) and _raised_by_os(error):
            return "variable"
        # A check wraps what the student's function raised.
        error = error.__cause__ if isinstance(error, AssertionError) else None
    return ""


def _raised_by_os(error: BaseException) -> bool:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return bool(frames) and "<frozen os>" in frames[-1].f_code.co_filename
