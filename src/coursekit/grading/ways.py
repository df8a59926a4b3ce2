"""The two ways to run a notebook's tests. Each gives the outcomes and the points of every test."""

from dataclasses import dataclass, replace

import nbformat
from nbgrader.utils import determine_grade

from coursekit.grading.execute import execute
from coursekit.grading.job import Job
from coursekit.grading.judged import run_twice
from coursekit.grading.outcome import Outcome, Outcomes
from coursekit.grading.plan import judged_plan, plain_plan
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.blueprint import Blueprint, Slot


@dataclass
class Run:
    """What running a notebook showed.

    A student may see the ``outputs`` of every outcome but those of the kinds "hidden" and
    "judge's setup".
    """

    outcomes: Outcomes
    points: dict[int, float]  # by the test cell's place


def run_judged(job: Job, blueprint: Blueprint, cells: list[Placed]) -> Run:
    """Run the tests in a judge. A test cell earns all its points or none, or those it ends on."""
    outcomes = run_twice(job, judged_plan(blueprint, cells))
    points = {}
    for number, slot in _tests(cells):
        worth = slot.points or 0
        last = outcomes.get((number, "hidden")) or outcomes[number, "visible"]
        if not last.passed:
            points[number] = 0.0
        elif last.value is None:
            points[number] = worth
        else:
            points[number] = min(last.value, worth) if last.value > 0 else 0
    return Run(outcomes, points)


def run_plain(job: Job, cells: list[Placed], *, for_feedback: bool = True) -> Run:
    """Run the notebook as nbgrader does, and let nbgrader read the points from the outputs.

    The student's code sees the hidden tests in that run, and could print them. So what the student
    is shown comes from an earlier run without them, unless nothing is wanted ``for_feedback``.
    """
    whole_plan, released_plan = plain_plan(cells, hidden=True), plain_plan(cells, hidden=False)
    has_secrets = any(
        whole.source != released.source
        for whole, released in zip(whole_plan.steps, released_plan.steps, strict=True)
    )
    shown = execute(job, released_plan) if has_secrets and for_feedback else None
    marked = execute(job, whole_plan)
    outcomes = {
        (number, "setup" if kind == "whole" else kind): outcome
        for (number, kind), outcome in (shown or marked).items()
    }
    points = {}
    for number, slot in _tests(cells):
        whole = marked[number, "whole"]
        points[number] = _nbgrader_s_points(slot, whole)
        if whole.passed and points[number] < (slot.points or 0):
            is_warning = any(output.get("name") == "stderr" for output in whole.outputs)
            whole = replace(whole, error="stderr" if is_warning else "", value=points[number])
        parts = _in_parts(slot, whole, outcomes.pop((number, "setup")))
        outcomes |= {(number, kind): part for kind, part in parts.items()}
    return Run(outcomes, points)


def _tests(cells: list[Placed]) -> list[tuple[int, Slot]]:
    return [(n, cell.slot) for n, cell in enumerate(cells) if cell.slot and cell.slot.test]


def _nbgrader_s_points(slot: Slot, outcome: Outcome) -> float:
    if not outcome.passed:
        return 0
    cell = nbformat.from_dict({**slot.cell, "outputs": outcome.outputs})
    try:
        return float(determine_grade(cell)[0] or 0)
    except (KeyError, ValueError):  # it ended on an empty text, or on more than it is worth
        return slot.points or 0


def _in_parts(slot: Slot, whole: Outcome, released: Outcome) -> dict[str, Outcome]:
    """Tell a whole test cell's outcome as that of a visible part and a hidden part."""
    assert slot.test
    if slot.test.hidden and whole.statement >= slot.test.first_hidden:
        hidden = replace(whole, statement=whole.statement - slot.test.first_hidden)
        return {"visible": Outcome(outputs=released.outputs), "hidden": hidden}
    if not released.passed and not whole.passed:
        return {"visible": released}
    # Only the run with the hidden tests failed here, and its words may carry them.
    error = whole.error if whole.error in ("", "stderr", "AssertionError") else "an error"
    return {"visible": replace(whole, error=error, cause=error, facts={}, outputs=released.outputs)}
