"""A self-learner's feedback. It shows the hidden cases, and links each model answer's own page."""

from dataclasses import replace

from coursekit.gradebook.mark import CellMark, Mark
from coursekit.grading.graded_notebook import student_view
from coursekit.grading.results import Result
from coursekit.notebook.blueprint import Assignment, Blueprint, Slot
from coursekit.pages import cell_html
from coursekit.pages.feedback.content import Feedback, Part, feedback_on, outlines_of
from coursekit.pages.layout import render

FEEDBACK_PAGE = "feedback.html"


def practice_feedback(assignment: Assignment, result: Result) -> Feedback:
    """The feedback on an assignment of one notebook. Only tests count, since nobody marks."""
    (notebook,), (outline,) = assignment.notebooks, outlines_of(assignment)
    mark = Mark(assignment.name, student="", record_json=result.record.to_json())
    for slot in notebook.slots:
        if slot.test:
            earned, worth = result.scores[notebook.name][slot.name], slot.points or 0
            cell = CellMark(earned, worth, by_hand=False, awaiting=False, automatic=earned)
            mark.cells[notebook.name, slot.name] = cell
    cells = student_view(result.notebooks[notebook.name])
    feedback = feedback_on(cells, outline, mark, reveal=True)
    return replace(feedback, parts=[_judged_by_tests(part) for part in feedback.parts])


def _judged_by_tests(part: Part) -> Part:
    """Points that only a person could give do not count as lost."""
    earned, worth = totals(part.cell_marks)
    return replace(part, outcome="full") if earned == worth else part


def totals(cells: list[CellMark]) -> tuple[float, float]:
    """The points that some tests gave, and the points that they are worth."""
    return sum(cell.score or 0 for cell in cells), sum(cell.out_of for cell in cells)


def practice_pages(notebook: Blueprint, feedback: Feedback, file: str) -> dict[str, str]:
    """The feedback page and a page for each model answer, by their names in one folder.

    Args:
        notebook: The instructor's notebook, which holds the model answers.
        feedback: What ``practice_feedback`` gave.
        file: The name of the learner's notebook.
    """
    answers = {slot.name: slot for slot in notebook.slots if slot.is_answer}
    pages: dict[str, str] = {}
    links = {}
    for number, part in enumerate(feedback.parts, start=1):
        if slots := [answers[name] for name in part.exercise.answer_ids]:
            links[number] = f"answer-{number}.html"
            pages[links[number]] = render(
                "practice/answer.html",
                title=part.exercise.title,
                models=[_model(slot) for slot in slots],
                back=f"{FEEDBACK_PAGE}#part-{number}",
            )
    pages[FEEDBACK_PAGE] = render(
        "practice/page.html",
        feedback=feedback,
        file=file,
        links=links,
        totals=totals,
        show=cell_html,
    )
    return pages


def _model(slot: Slot) -> str:
    return cell_html.code(slot.solution) if slot.is_code else cell_html.prose(slot.solution)
