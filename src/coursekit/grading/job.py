"""Grade one submission: a function from plain data to plain data.

Threads, Dask workers and nbgrader's own commands all map this one function. It opens neither the
course folder nor the gradebook.
"""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from coursekit.core.errors import Ungradable
from coursekit.core.files import digest
from coursekit.core.settings import Folders, Settings
from coursekit.grading.diagnosis import check_results
from coursekit.grading.execute import Execution, Outcome, error_output
from coursekit.grading.graded_notebook import Output, graded_notebook
from coursekit.grading.points import points_earned
from coursekit.grading.repair.choose import choose_notebooks
from coursekit.grading.repair.placed import Placed
from coursekit.grading.results import Doubt, Record, Result
from coursekit.kernel.protocol import Step
from coursekit.notebook.blueprint import Assignment, Blueprint
from coursekit.notebook.code import as_python, changed_in_place, names_in

Outcomes = dict[tuple[int, str], Outcome]


@dataclass(frozen=True)
class Job:
    assignment: Assignment
    files: dict[str, bytes]  # the student's folder
    settings: Settings
    folders: Folders


def grade_submission(job: Job) -> Result:
    try:
        choices, repairs = choose_notebooks(job.assignment, job.files)
        result = Result(Record(repairs=repairs))
        for blueprint, choice in zip(job.assignment.notebooks, choices, strict=True):
            grade_cells(replace(job, files=choice.files), blueprint, choice.cells, result)
            scores = result.scores[blueprint.name]
            lost = [s.name for s in blueprint.slots if s.test and scores[s.name] != s.points]
            if lost:
                result.record.doubts += [
                    Doubt(cause, blueprint.name, lost) for cause in choice.doubts
                ]
    except Ungradable as cause:
        return Result(Record(ungraded=str(cause)))
    return result


def grade_cells(
    job: Job, blueprint: Blueprint, cells: list[Placed], result: Result | None = None
) -> Result:
    """Run and score one repaired notebook, adding to ``result``."""
    result = result or Result(Record())
    _score(blueprint, cells, _run(job, blueprint, cells), result)
    return result


def _run(job: Job, blueprint: Blueprint, cells: list[Placed]) -> Outcomes:
    steps = _steps(blueprint, cells)
    order = asdict(job.settings) | {
        "modules": job.assignment.modules,
        "shared": list(job.folders.shared.values()),
        "private": [*job.folders.private, str(Path.home())],
    }
    start = {
        "answers": sorted(blueprint.answer_names),
        "support": list(job.assignment.support),
        # The same code draws the same random numbers, so a regrade gives the same mark.
        "seed": int(digest(step.source for step in steps if step.kind == "student")[:8], 16),
    }
    files = job.assignment.support | job.files | job.assignment.support
    return Execution(steps, job.settings, order, start, files).run()


def _steps(blueprint: Blueprint, cells: list[Placed]) -> list[Step]:
    """The notebook as released, then the hidden tests: no later cell can print what they passed."""
    changed_later = [frozenset[str]()] * len(cells)
    for number in range(len(cells) - 1, 0, -1):
        changed = changed_in_place(cells[number].source) if _is_student_code(cells[number]) else ()
        changed_later[number - 1] = changed_later[number].union(changed)
    read_by_functions: set[str] = set()
    steps, hidden = [], []
    for number, cell in enumerate(cells):
        if cell.slot and (test := cell.slot.test):
            answers = names_in(test.hidden).needed & blueprint.answer_names
            keep = tuple(answers | (read_by_functions & changed_later[number]))
            steps.append(Step(number, "visible", test.visible, keep if test.hidden else None))
            hidden += [Step(number, "hidden", test.hidden)] if test.hidden else []
        elif cell.slot and cell.slot.role == "setup":
            steps.append(Step(number, "setup", as_python(cell.source)))
        elif _is_student_code(cell):
            steps.append(Step(number, "student", cell.source))
            read_by_functions |= names_in(cell.source).read_by_functions
    return steps + hidden


def _is_student_code(cell: Placed) -> bool:
    return cell.kind == "code" and not cell.superseded and (not cell.slot or cell.slot.is_editable)


def _score(blueprint: Blueprint, cells: list[Placed], outcomes: Outcomes, result: Result) -> None:
    record = result.record
    scores = result.scores[blueprint.name] = {}
    record.checks[blueprint.name] = check_results(cells, outcomes)
    answers = record.answers[blueprint.name] = {}
    for number, cell in enumerate(cells):
        if (slot := cell.slot) is None:
            continue
        if slot.is_answer:
            answers[slot.name] = "" if cell.blank else digest([cell.source.strip()])[:12]
        if slot.test and slot.points is not None:
            keys = (number, "visible"), (number, "hidden")
            parts = [outcomes[key] for key in keys if key in outcomes]
            scores[slot.name] = points_earned(slot.points, parts)
        elif slot.points is not None:
            scores[slot.name] = 0 if cell.blank else None

    public: dict[int, list[Output]] = {}
    private: dict[int, list[Output]] = {}
    for (number, kind), outcome in outcomes.items():
        if outcome.stopped:
            whose = "A check" if kind in ("visible", "hidden") else "A cell"
            record.incidents.append(f"{whose} under “{cells[number].title}” {outcome.stopped}.")
            message = f"This cell {outcome.stopped}."
            outcome.outputs.append(error_output("Stopped", message, [message]))
        (private if kind == "hidden" else public)[number] = outcome.outputs
    record.incidents = list(dict.fromkeys(record.incidents))
    result.notebooks[blueprint.name] = graded_notebook(blueprint.metadata, cells, public, private)
