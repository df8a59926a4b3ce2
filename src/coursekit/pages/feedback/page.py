"""What one feedback page shows: a student's cells, sorted into exercises."""

from dataclasses import dataclass
from itertools import groupby, takewhile
from operator import itemgetter

from coursekit.gradebook.mark import Mark
from coursekit.pages import cell_html
from coursekit.pages.cell_html import ShownCell
from coursekit.pages.exercises import Exercise
from coursekit.pages.layout import render


@dataclass(frozen=True)
class Outline:
    """What every student's page for one notebook has in common."""

    notebook: str
    title: str
    exercises: list[Exercise]


@dataclass(frozen=True)
class Part:
    """One exercise, as it stands in one student's graded notebook."""

    exercise: Exercise
    question: list[ShownCell]
    work: list[ShownCell]  # the student's cells, and any given cells that put them to use
    tests: list[ShownCell]

    @property
    def visible_tests(self) -> list[ShownCell]:
        """The tests that have visible code, each with only the text that it printed."""
        found = []
        for test in self.tests:
            if test["source"].strip():
                printed = [shown for shown in test["outputs"] if shown["output_type"] == "stream"]
                found.append(test | {"outputs": printed})
        return found


def feedback_page(outline: Outline, mark: Mark, cells: list[ShownCell]) -> str:
    """The page as HTML. ``cells`` is the student's view of the graded notebook."""
    parts = _parts(outline, cells)
    return render("feedback/page.html", outline=outline, mark=mark, parts=parts, show=cell_html)


def _parts(outline: Outline, cells: list[ShownCell]) -> list[Part]:
    owners = {name: exercise for exercise in outline.exercises for name in exercise.grade_ids}
    parts = []
    for title, run in groupby(cells, itemgetter("title")):
        group = list(run)
        known = [owners[cell["grade_id"]] for cell in group if cell["grade_id"] in owners]
        exercise = known[0] if known else Exercise(outline.notebook, title)
        parts.append(_part(exercise, group))
    return parts


def _part(exercise: Exercise, cells: list[ShownCell]) -> Part:
    tests = [cell for cell in cells if cell["role"] == "test"]
    rest = [cell for cell in cells if cell["role"] != "test"]
    rest = [cell for cell in rest if cell["role"] != "own" or cell["source"].strip()]
    question = list(takewhile(lambda cell: cell["role"] in ("text", "task", "setup"), rest))
    return Part(exercise, question, rest[len(question) :], tests)
