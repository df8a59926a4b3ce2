"""Run the instructor's own solution first, so that no student pays for a fault of the course."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from coursekit.core.errors import Ungradable
from coursekit.grading.job import Job
from coursekit.grading.outcome import Outcome
from coursekit.grading.repair.placed import Placed
from coursekit.grading.submission import run_notebook
from coursekit.grading.ways import Run
from coursekit.notebook.blueprint import Blueprint, Slot


@dataclass(frozen=True)
class Rehearsal:
    """What the run of the reference showed."""

    fault: str  # the cell and the cause, if nobody can be marked
    setup_once: bool  # the value for each student's Job


def rehearse(job: Job) -> Rehearsal:
    """Grade the reference solution under the job's conditions. The job's files play no part."""
    # A set-up cell may leave something, such as a path, that is of use only to its own process.
    for setup_once in True, False:
        trial = replace(job, files={}, setup_once=setup_once)
        faults = (_fault(trial, blueprint) for blueprint in job.assignment.notebooks)
        if not (fault := next(filter(None, faults), "")):
            break
    return Rehearsal(fault, setup_once)


def solved(slots: Iterable[Slot], answers: dict[str, str]) -> list[Placed]:
    """The code cells with the reference solutions in them, or with ``answers`` by cell id."""
    cells = []
    for slot in slots:
        if slot.is_code:
            source = slot.cell["source"]
            if slot.is_editable:
                source = answers.get(slot.name, slot.solution)
            is_blank = slot.is_answer and source == slot.released
            cells.append(Placed("code", source, slot, slot.title, is_blank))
    return cells


def _fault(job: Job, blueprint: Blueprint) -> str:
    cells = solved(blueprint.slots, {})
    try:
        run = run_notebook(job, blueprint, cells)
    except Ungradable as error:
        return f"In {blueprint.name}.ipynb, {error}."
    if culprit := _first_trouble(cells, run):
        cell, cause = culprit
        name = f"cell {cell.slot.name}" if cell.slot and cell.slot.name else "a cell"
        where = f", under “{cell.title}”," if cell.title and cell.title not in name else ""
        return f"In {blueprint.name}.ipynb, {name}{where} {cause}"
    return ""


def _first_trouble(cells: list[Placed], run: Run) -> tuple[Placed, str] | None:
    """The first cell that keeps the reference from full marks, and what happened in it."""
    worth = {n: cell.slot.points or 0 for n, cell in enumerate(cells) if cell.slot}
    short = [number for number, points in run.points.items() if points < worth[number]]
    for (number, kind), outcome in sorted(run.outcomes.items(), key=lambda item: item[0][0]):
        # Students may need more of a set-up cell than the reference does.
        is_given_in_vain = kind != "student" and bool(outcome.surroundings or outcome.stopped)
        if not outcome.passed and (is_given_in_vain or (short and number <= short[0])):
            return cells[number], what_happened(outcome)
    if short:
        return cells[short[0]], f"earns {run.points[short[0]]:g} of {worth[short[0]]:g} points."
    return None


def what_happened(outcome: Outcome) -> str:
    """Say how a step failed, as the end of a sentence about it."""
    if outcome.stopped:
        return f"{outcome.stopped}."
    for output in outcome.private_outputs or outcome.outputs:
        if output["output_type"] == "error":
            return f"fails with {output['ename']}: {' '.join(output['evalue'].split())[:300]}"
    if outcome.error == "stderr":
        return "writes to stderr, as a warning does, and nbgrader gives no points for that."
    return f"fails with {outcome.error}."
