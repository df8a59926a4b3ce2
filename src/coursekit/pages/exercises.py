"""An assignment as its readers see it: exercises, each a heading and the cells below it."""

from dataclasses import dataclass, field

from coursekit.gradebook.reader import CellMark, Mark
from coursekit.grading.results import Check
from coursekit.notebook.blueprint import Assignment, Blueprint
from coursekit.notebook.heading import heading_of


@dataclass
class Exercise:
    notebook: str
    title: str
    revisit: tuple[str, str] | None = None
    cells: list[str] = field(default_factory=list)  # grade ids
    answers: list[str] = field(default_factory=list)
    out_of: float = 0

    def marks(self, mark: Mark) -> list[CellMark]:
        return [found for name in self.cells if (found := mark.cells.get((self.notebook, name)))]

    def score(self, mark: Mark) -> float:
        return sum(cell.score or 0 for cell in self.marks(mark))

    def checks(self, mark: Mark) -> list[Check]:
        by_cell = mark.record.checks.get(self.notebook, {})
        return [check for name in self.cells for check in by_cell.get(name, [])]

    def outcome(self, mark: Mark) -> str:
        """One of awaiting, full, part, none and blank."""
        if any(cell.awaiting for cell in self.marks(mark)):
            return "awaiting"
        if (score := self.score(mark)) >= self.out_of - 1e-9:
            return "full"
        if score > 0:
            return "part"
        digests = mark.record.answers.get(self.notebook, {})
        untouched = self.answers and all(digests.get(name) == "" for name in self.answers)
        statuses = {check.status for check in self.checks(mark)} - {"not reached"}
        return "blank" if untouched or statuses == {"not attempted"} else "none"


def exercises_in(notebook: Blueprint) -> list[Exercise]:
    """Every run of cells under one heading, whether or not it carries points."""
    found: list[Exercise] = []
    for slot in notebook.slots:
        if not found or found[-1].title != slot.title:
            found.append(Exercise(notebook.name, slot.title))
        exercise = found[-1]
        exercise.revisit = exercise.revisit or slot.revisit
        exercise.out_of += slot.points or 0
        if slot.name:
            exercise.cells.append(slot.name)
        if slot.is_answer:
            exercise.answers.append(slot.name)
    return found


def title_of(notebook: Blueprint) -> str:
    return heading_of(slot.released for slot in notebook.slots if not slot.is_code) or notebook.name


def assignment_title(assignment: Assignment) -> str:
    first, *others = assignment.notebooks
    return assignment.name if others else title_of(first)
