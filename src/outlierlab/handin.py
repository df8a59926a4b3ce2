"""The list before handing in, from inside a kernel.

A kernel cannot count on reading its notebook, so it remembers how each cell ended. The list runs
nothing again. Under grading, both functions do nothing.
"""

import os
from collections.abc import Sequence
from typing import Any

from outlierlab.outline import Exercise
from outlierlab.standing import Run, write_list

__all__ = ["before_handing_in", "keep_track"]

_runs: list[Run] = []


def keep_track() -> None:
    """Remember from now on how each cell ends. An assignment's first cell calls this."""
    if _is_graded():
        return
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell and _remember not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _remember)


def before_handing_in(*exercises: Sequence[Any]) -> None:
    """Print each exercise's state, its first problem, and what hidden checks will judge.

    Args:
        exercises: The assignment's outline. Leave it out in a source notebook: releasing fills
            it in.
    """
    if _is_graded():
        return
    if not exercises:
        print("This list is filled in when the assignment is released.")
    elif not _runs:
        print("Nothing to list yet. Run the notebook's cells from the top, and then this one.")
    else:
        print("Where you stand, as each cell last ran:\n")
        print(write_list([Exercise(*row) for row in exercises], _runs))


def _is_graded() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _remember(result: Any) -> None:
    if result is None:  # IPython has no result for a cell that was cancelled.
        return
    source = result.info.raw_cell
    if result.success:
        _runs.append(Run(source))
    else:
        error = result.error_before_exec or result.error_in_exec
        _runs.append(Run(source, type(error).__name__, str(error)))
