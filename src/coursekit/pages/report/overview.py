"""The row of small histograms, one for each assignment."""

from markupsafe import Markup

from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import ClassMarks


def section(marks: ClassMarks) -> Markup:
    """The overview, which is left out when there is only one assignment."""
    if len(marks.assignments) < 2:
        return Markup()
    return render("report/overview.html", assignments=marks.assignments)
