"""Find the automatic points that a person should look at before they count as final."""

import re
from collections.abc import Iterator

from coursekit.grading.outcome import Outcome
from coursekit.grading.plan import is_student_code
from coursekit.grading.repair.choose import Choice
from coursekit.grading.repair.placed import Placed
from coursekit.grading.results import Doubt
from coursekit.grading.ways import Run
from coursekit.kernel.protocol import SURROUNDINGS

_PASSED_BLANK = "A test passed although its answer was left blank."
# These raise no error in grading, but give something else than on the student's computer.
_ASKS_THE_COMPUTER = re.compile(r"\b(getenv|environ\.get|getuser|gethostname|cpu_count)\(")
_TWO_RUNS = (
    "failed in grading, but not in that way when the notebook ran on its own. The cause may be the "
    "grader, chance, or code that changes the checks or remembers earlier calls."
)


def answers_judged(cells: list[Placed]) -> dict[int, list[int]]:
    """For each test cell, the places of the answer cells that stand just above its group."""
    judged: dict[int, list[int]] = {}
    answers: list[int] = []
    after_a_test = False
    for number, cell in enumerate(cells):
        if cell.slot and cell.slot.role == "answer":
            answers = [number] if after_a_test else [*answers, number]
            after_a_test = False
        elif cell.slot and cell.slot.test:
            judged[number], after_a_test = answers, True
    return judged


def find_doubts(notebook: str, choice: Choice, run: Run) -> list[Doubt]:
    """The doubts about one notebook, each with the cells whose points it bears on."""
    cells = choice.cells
    troubles = [*_troubles_in_code(cells)] + [
        (number, kind, _sentence(cells[number], kind, outcome))
        for (number, kind), outcome in run.outcomes.items()
        if outcome.surroundings
    ]
    graded = [cell.slot.name for cell in cells if cell.slot and cell.slot.points is not None]
    doubted = dict.fromkeys(choice.suspicions, graded)
    for number, answers in answers_judged(cells).items():
        slot = cells[number].slot
        assert slot
        is_blank = bool(answers) and all(cells[answer].blank for answer in answers)
        causes = [_PASSED_BLANK] if is_blank and run.points[number] else []
        if run.points[number] < (slot.points or 0):
            causes += choice.doubts
            # A cell's trouble can reach every test below it. A test's trouble is its own.
            reaching = [
                sentence
                for place, kind, sentence in troubles
                if place == number or (place < number and kind not in ("visible", "hidden"))
            ]
            # The last trouble is the nearest, but it may only follow from the first.
            causes += [] if is_blank else dict.fromkeys(reaching[:1] + reaching[-1:])
        for cause in causes:
            doubted.setdefault(cause, []).append(slot.name)
    return [Doubt(cause, notebook, names) for cause, names in doubted.items()]


def _troubles_in_code(cells: list[Placed]) -> Iterator[tuple[int, str, str]]:
    """The cells that may run without an error, and yet not as they do for the student."""
    for number, cell in enumerate(cells):
        if cell.departs:
            what = (
                "did not run as it was handed in, because of a repair, which may have cost points"
            )
        elif is_student_code(cell) and (asked := _ASKS_THE_COMPUTER.search(cell.source)):
            what = f"calls `{asked[1]}`, whose result in grading may not be the student's"
        else:
            continue
        yield number, "student", f"A cell{_where(cell)} {what}."


def _where(cell: Placed) -> str:
    return f" under “{cell.title}”" if cell.title else ""


def _sentence(cell: Placed, kind: str, outcome: Outcome) -> str:
    where = _where(cell)
    subject = "A check" if kind in ("visible", "hidden") else "A cell"
    if outcome.surroundings == "limit":
        return f"{subject}{where} {outcome.stopped}. It may work without the grader's limits."
    if outcome.surroundings == "two runs":
        return f"{subject}{where} {_TWO_RUNS}"
    cause = SURROUNDINGS[outcome.surroundings]
    sentence = f"A line{where} failed in grading, but may work elsewhere: {cause}"
    errors = [output for output in outcome.outputs if output["output_type"] == "error"]
    if kind == "student" and errors:  # a hidden test's error could hold its input
        sentence += f" ({errors[0]['ename'][:40]}: {errors[0]['evalue'][:120]})"
    return f"{sentence}."
