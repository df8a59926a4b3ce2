"""The section "Every student": a table of all the marks."""

from markupsafe import Markup

from coursekit.pages.layout import render
from coursekit.pages.report.class_marks import ClassMarks


def section(marks: ClassMarks) -> Markup:
    """One row for each student, in the order of their names."""
    people = []
    for standings in marks.students.values():
        first = next(iter(standings.values()))
        people.append((first, standings))
    people.sort(key=lambda person: person[0].name.casefold())
    return render("report/students.html", people=people, assignments=marks.assignments)
