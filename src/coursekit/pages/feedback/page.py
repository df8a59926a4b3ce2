"""A student's feedback as one HTML page, which needs no script and no other file."""

from coursekit.gradebook.mark import Mark
from coursekit.pages import cell_html
from coursekit.pages.feedback.content import Feedback, Outline
from coursekit.pages.layout import render


def feedback_page(feedback: Feedback, stamp: str = "") -> str:
    """The page for graded work. By ``stamp``, a later run can tell whether it is out of date."""
    return render("feedback/page.html", feedback=feedback, stamp=stamp, show=cell_html)


def ungraded_page(outline: Outline, mark: Mark, cause: str, stamp: str = "") -> str:
    """The page for work that has no mark, which says why."""
    # What follows ": run" is the instructor's to do.
    reason, _, remedy = cause.partition(": run `")
    return render(
        "feedback/ungraded.html",
        outline=outline,
        mark=mark,
        reason=reason.rstrip("."),
        is_students_to_mend=not remedy,
        stamp=stamp,
    )
