"""Grade one submission: a function from plain data to plain data.

Threads, Dask workers and nbgrader's own commands all map ``grade_submission``. It repairs each
notebook, runs it, and puts the points, the checks and the graded notebook into one result.
"""

import re
from dataclasses import replace

from coursekit.core.errors import Ungradable
from coursekit.core.files import digest
from coursekit.grading.answer import Work
from coursekit.grading.diagnosis import check_results
from coursekit.grading.doubts import find_doubts
from coursekit.grading.graded_notebook import Output, graded_notebook, student_view
from coursekit.grading.job import Job
from coursekit.grading.outcome import Outcomes, error_output
from coursekit.grading.repair.choose import choose_notebooks
from coursekit.grading.repair.placed import Placed
from coursekit.grading.results import PersonalCase, Record, Result
from coursekit.grading.ways import Run, run_judged, run_plain
from coursekit.notebook.blueprint import Blueprint

_CASE_OPENING = "Personal case of "
_CASE_LINE = re.compile(_CASE_OPENING + r"(?P<typed_id>.+): (?P<name>.+)")


def grade_submission(job: Job) -> Result:
    """Grade the student's files in ``job``.

    Work that cannot be graded gives a result with the cause and no points. Trouble with the
    machine raises CourseError.
    """
    try:
        choices, repairs = choose_notebooks(job.assignment, job.files)
        result = Result(Record(repairs=repairs))
        for blueprint, choice in zip(job.assignment.notebooks, choices, strict=True):
            name, cells = blueprint.name, choice.cells
            run = run_notebook(replace(job, files=choice.files), blueprint, cells)
            result.scores[name] = _scores(cells, run)
            result.record.checks[name] = check_results(cells, run.outcomes)
            result.record.answers[name] = _own_digests(cells)
            result.record.doubts += find_doubts(name, choice, run)
            result.record.incidents += _incidents(cells, run.outcomes)
            if case := _personal_case(cells, run.outcomes):
                result.record.personal_case = case
            public, private = _outputs(run.outcomes)
            files = choice.files | job.assignment.support
            result.notebooks[name] = graded_notebook(
                blueprint.metadata, cells, public, private, files
            )
            view = student_view(result.notebooks[name])
            work = Work(job.assignment, blueprint, view, job.files, result.record.doubts)
            result.record.shown[name] = work.digests()
    except Ungradable as cause:
        return Result(Record(ungraded=str(cause)))
    return result


def run_notebook(job: Job, blueprint: Blueprint, cells: list[Placed]) -> Run:
    """Run a repaired notebook in the way that its tests call for."""
    return run_judged(job, blueprint, cells) if blueprint.is_judged else run_plain(job, cells)


def _scores(cells: list[Placed], run: Run) -> dict[str, float | None]:
    scores: dict[str, float | None] = {}
    for number, cell in enumerate(cells):
        if cell.slot and cell.slot.points is not None:
            scores[cell.slot.name] = run.points.get(number, 0 if cell.blank else None)
    return scores


def _own_digests(cells: list[Placed]) -> dict[str, str]:
    return {
        cell.slot.name: "" if cell.blank else digest([cell.source.strip()])[:12]
        for cell in cells
        if cell.slot and cell.slot.is_answer
    }


def _incidents(cells: list[Placed], outcomes: Outcomes) -> list[str]:
    sentences = []
    for (number, kind), outcome in outcomes.items():
        if outcome.stopped:
            subject = "A check" if kind in ("visible", "hidden") else "A cell"
            sentences.append(f"{subject} under “{cells[number].title}” {outcome.stopped}.")
    return list(dict.fromkeys(sentences))


def _personal_case(cells: list[Placed], outcomes: Outcomes) -> PersonalCase | None:
    """The case that a hidden test names in the last line that it prints, if any test does."""
    for number, cell in enumerate(cells):
        names_a_case = cell.slot and cell.slot.test and _CASE_OPENING in cell.slot.test.hidden
        outcome = outcomes.get((number, "hidden"))
        if names_a_case and outcome and outcome.passed:
            # The student's code may have printed the earlier lines, or so much that ours was cut.
            found = _CASE_LINE.fullmatch("".join(outcome.printed_lines[-1:]))
            return PersonalCase(**found.groupdict()) if found else PersonalCase("", "")
    return None


def _outputs(outcomes: Outcomes) -> tuple[dict[int, list[Output]], dict[int, list[Output]]]:
    """Each cell's outputs that the student may see, and those that only the marker may."""
    public: dict[int, list[Output]] = {}
    private: dict[int, list[Output]] = {}
    for (number, kind), outcome in outcomes.items():
        if kind == "judge's setup":
            continue  # the student's process showed the same
        message = f"This cell {outcome.stopped}."
        stop = [error_output("Stopped", message, [message])] if outcome.stopped else []
        (private if kind == "hidden" else public)[number] = outcome.outputs + stop
        if outcome.private_outputs:
            private[number] = outcome.private_outputs
    return public, private
