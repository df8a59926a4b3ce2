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
    seen = set()  # an error can be made its own cause
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        for kind, cause in _CAUSES.items():
            if isinstance(error, kind):
                return cause
        if isinstance(error, AttributeError):
            if issubclass(type(error.obj), InteractiveShell | AbsentKernel):
                return "jupyter"
        elif isinstance(error, KeyError) and _raised_in("<frozen os>", error):
            return "variable"
        elif _stands_for_a_refusal(error):
            return "file"
        # A check wraps what the student's function raised, and so may a library.
        error = error.__cause__
    return ""


def _stands_for_a_refusal(error: BaseException) -> bool:
    """Whether the standard library reports in this way that the sandbox refused it something."""
    if isinstance(error, EOFError):
        return _raised_in("multiprocessing", error)
    return type(error).__name__ == "OperationalError" and "unable to open" in str(error)


def _raised_in(file: str, error: BaseException) -> bool:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return bool(frames) and file in frames[-1].f_code.co_filename
