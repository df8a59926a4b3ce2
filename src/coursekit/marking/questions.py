"""An assignment as its markers see it: one question for each cell that is worth points."""

import re
from collections import Counter
from dataclasses import dataclass, field

from coursekit.core.files import digest
from coursekit.gradebook.mark import Cell
from coursekit.grading.answer import question_roles, span_around
from coursekit.marking.rubric import Rubric, split_rubric
from coursekit.notebook.blueprint import Assignment, Blueprint, Slot
from coursekit.pages.cell_html import without_heading

_SCHEME_MARKER = re.compile(r"^.*(BEGIN|END) MARK SCHEME.*$", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    """A cell that is worth points, with all that a marker needs to judge answers to it."""

    assignment: str
    cell: Cell
    title: str
    out_of: float
    is_test: bool  # then a person is needed only where something is in doubt
    comment_cell: (
        Cell | None
    )  # nbgrader keeps comments on answer cells, so a first test borrows one
    asked: str  # the text of the question, as Markdown
    model: str  # the model answer and any advice for markers, as Markdown
    rubric: Rubric
    source: Assignment = field(compare=False, repr=False)

    @property
    def edition(self) -> str:
        """A digest that changes when a row of ticks would come to mean something else."""
        return digest([repr(self.rubric.rows), repr(self.out_of)])[:6]

    @property
    def note(self) -> str:
        """A warning for the marker, if the rubric and the cell's points disagree."""
        if not self.rubric.rows or self.rubric.total == self.out_of:
            return ""
        return (
            f"The rubric's rows add up to {self.rubric.total:g}, "
            f"but this question is worth {self.out_of:g}."
        )


def questions_in(assignment: Assignment) -> list[Question]:
    """The assignment's questions, in the order of its notebooks and cells."""
    found = []
    for notebook in assignment.notebooks:
        worth_points = [n for n, slot in enumerate(notebook.slots) if slot.points is not None]
        titles = Counter(notebook.slots[n].title for n in worth_points)
        for position in worth_points:
            slot = notebook.slots[position]
            title = slot.title if titles[slot.title] == 1 else f"{slot.title} ({slot.name})"
            if len(assignment.notebooks) > 1:
                title = f"{notebook.name}: {title}"
            found.append(_question(assignment, notebook, position, title))
    return found


def _question(assignment: Assignment, notebook: Blueprint, position: int, title: str) -> Question:
    slot = notebook.slots[position]
    has_points = [other.points is not None for other in notebook.slots]
    roles = question_roles([other.role for other in notebook.slots], has_points)
    span = notebook.slots[span_around(roles, position)]
    answers = [other for other in span if other.is_answer]
    if slot.role == "test":
        rubric, model = Rubric(), "\n\n".join(_markdown(a, a.solution) for a in answers)
        is_first_test = next(other for other in span if other.role == "test") is slot
        commented = answers[-1] if answers and is_first_test else None
    else:
        rubric, model = split_rubric(_markdown(slot, _SCHEME_MARKER.sub("", slot.solution)))
        takes_comment = slot.is_answer or slot.cell["metadata"]["nbgrader"].get("task")
        commented = slot if takes_comment else None

    # Text under other headings is the notebook's introduction, unless this one has no text.
    texts = [other for other in span if other.role in ("text", "task")]
    headings = {slot.title, *(answer.title for answer in answers[-1:])}
    asked = [text for text in texts if text.title in headings] or texts
    return Question(
        assignment=assignment.name,
        cell=(notebook.name, slot.name),
        title=title,
        out_of=slot.points or 0,
        is_test=slot.role == "test",
        comment_cell=(notebook.name, commented.name) if commented else None,
        asked="\n\n".join(without_heading(text.released) for text in asked),
        model=model.removeprefix("**Model answer.**").strip(),
        rubric=rubric,
        source=assignment,
    )


def _markdown(slot: Slot, source: str) -> str:
    return f"````python\n{source}\n````" if slot.is_code else source
