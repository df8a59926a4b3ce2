"""An assignment as its readers see it: exercises, each a heading and the cells below it."""

from dataclasses import dataclass, field
from typing import Literal

from coursekit.gradebook.mark import CellMark, Mark
from coursekit.grading.results import Check
from coursekit.notebook.blueprint import Assignment, Blueprint
from coursekit.notebook.heading import heading_of

# How a student did on an exercise: all, some or none of its points, no attempt, or not yet known.
Verdict = Literal["full", "part", "none", "blank", "awaiting"]


@dataclass(eq=False)
class Exercise:
    """The instructor's cells under one heading."""

    notebook: str
    title: str
    revisit: tuple[str, str] | None = None  # the text and address of its link to a lesson
    grade_ids: list[str] = field(default_factory=list)
    answer_ids: list[str] = field(default_factory=list)  # those that the student fills in
    out_of: float = 0
    question: str = ""  # its text, as Markdown

    def cell_marks(self, mark: Mark) -> list[CellMark]:
        """What a student earned on each of the cells that carry points."""
        keys = [(self.notebook, grade_id) for grade_id in self.grade_ids]
        return [mark.cells[key] for key in keys if key in mark.cells]

    def earned(self, mark: Mark) -> float:
        """The points that a student has earned here so far."""
        return sum(cell.score or 0 for cell in self.cell_marks(mark))

    def checks(self, mark: Mark) -> list[Check]:
        """A student's checks in all of the tests, in order."""
        by_test = mark.record.checks.get(self.notebook, {})
        return [check for grade_id in self.grade_ids for check in by_test.get(grade_id, [])]

    def outcome(self, mark: Mark) -> Verdict:
        """How a student did on the exercise."""
        if any(cell.awaiting for cell in self.cell_marks(mark)):
            return "awaiting"
        earned = self.earned(mark)
        if earned >= self.out_of - 1e-9:
            return "full"
        if earned > 0:
            return "part"
        return "blank" if self._is_blank(mark) else "none"

    def _is_blank(self, mark: Mark) -> bool:
        digests = mark.record.answers.get(self.notebook, {})
        if self.answer_ids and all(digests.get(grade_id) == "" for grade_id in self.answer_ids):
            return True
        statuses = {check.status for check in self.checks(mark)}
        return statuses - {"not reached"} == {"not attempted"}


def exercises_in(notebook: Blueprint) -> list[Exercise]:
    """Every run of cells under one heading, whether or not it carries points."""
    found: list[Exercise] = []
    for slot in notebook.slots:
        if not found or found[-1].title != slot.title:
            found.append(Exercise(notebook.name, slot.title))
        exercise = found[-1]
        exercise.revisit = exercise.revisit or slot.revisit
        exercise.out_of += slot.points or 0
        if slot.role in ("text", "task"):
            exercise.question += f"{slot.released}\n\n"
        if slot.name:
            exercise.grade_ids.append(slot.name)
        if slot.is_answer:
            exercise.answer_ids.append(slot.name)
    return found


def title_of(notebook: Blueprint) -> str:
    """A notebook's heading, or its name if it has none."""
    texts = [slot.released for slot in notebook.slots if not slot.is_code]
    return heading_of(texts) or notebook.name


def assignment_title(assignment: Assignment) -> str:
    """The title of an assignment's only notebook, or its name if it has several."""
    first, *others = assignment.notebooks
    return assignment.name if others else title_of(first)
