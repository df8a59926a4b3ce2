"""Have `nbgrader export` write our marks, in nbgrader's own columns."""

import csv
import io
from collections import Counter
from datetime import UTC
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.plugins import CsvExportPlugin

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.upgrade import uses_hooks
from coursekit.gradebook.mark import Mark, total_of
from coursekit.gradebook.penalty_column import copy_penalties
from coursekit.gradebook.reader import read_marks
from coursekit.gradebook.schema import open_gradebook
from coursekit.hooks.patching import patch, require_all_patches
from coursekit.lms.plain_csv import as_text

_COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)


def take_over_export() -> None:
    """Patch the export. In a course that does not use the hooks, it works as before."""
    patch("nbgrader.plugins:CsvExportPlugin.export", _export)
    patch("nbgrader.apps:ExportApp.init_plugin", _prepare_other_exporter)


def _export(export: Any, plugin: Any, gradebook: Any) -> None:
    app = plugin.parent
    if not (uses_hooks(plugin.config) and hasattr(app, "coursedir")):
        export(plugin, gradebook)
        return
    path = Path(plugin.to or "grades.csv")
    try:
        marks = _chosen_marks(Course(app.coursedir, app.config), plugin, gradebook.assignments)
        path.write_text(_as_csv(marks, gradebook), encoding="utf-8", errors="replace")
    except (CourseError, OSError) as error:
        app.fail("Nothing was exported: %s", error)
    plugin.log.info("Exported the marks to %s", path)
    if blank := Counter(mark.state for mark in marks if mark.state != "final"):
        counts = ", ".join(f"{count} {state}" for state, count in sorted(blank.items()))
        plugin.log.warning("Only final marks are exported. Left blank: %s.", counts)


def _prepare_other_exporter(init_plugin: Any, app: Any) -> None:
    """A user's own exporter reads nbgrader's tables, which can hold a penalty but no other rule."""
    init_plugin(app)
    if not uses_hooks(app.config) or type(app.plugin_inst).export is CsvExportPlugin.export:
        return
    try:
        course = Course(app.coursedir, app.config)
        with open_gradebook(course) as session:
            assignments = session.query(api.Assignment).all()
            marks = _chosen_marks(course, app.plugin_inst, assignments)
            for name in {mark.assignment for mark in marks}:
                copy_penalties(session, course, name)
    except CourseError as error:
        app.fail("Nothing was exported: %s", error)
    unknown = sum(
        mark.state != "final" or any(row.kind == "adjustment" for row in mark.rows)
        for mark in marks
    )
    if unknown:
        app.log.warning(
            "%d mark(s) are not final or have an adjustment. nbgrader's tables do not show that, "
            "so an exporter that reads them gets those wrong. `course export` has them right.",
            unknown,
        )


def _chosen_marks(course: Course, plugin: Any, assignments: list[Any]) -> list[Mark]:
    """The marks that --assignment and --student ask for, in the order of the assignments."""
    require_all_patches()
    names, students = set(map(str, plugin.assignment)), set(map(str, plugin.student))
    return [
        mark
        for assignment in assignments
        if not names or assignment.name in names
        for mark in read_marks(course, assignment.name, students=students or None, absent=True)
    ]


def _as_csv(marks: list[Mark], gradebook: Any) -> str:
    due = {assignment.name: assignment.duedate for assignment in gradebook.assignments}
    people = {mark.student: ("", "", "") for mark in marks}  # some are not in the gradebook yet
    people |= {row.id: (row.last_name, row.first_name, row.email) for row in gradebook.students}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for mark in marks:
        time = mark.handed_in_at and mark.handed_in_at.astimezone(UTC).replace(tzinfo=None)
        person = [as_text(field or "") for field in (mark.student, *people[mark.student])]
        scores: list[float | None] = [None] * 3
        if mark.state == "final":
            before = total_of([row for row in mark.rows if row.kind not in ("penalty", "floor")])
            scores = [before, mark.penalty, mark.score]
        row = mark.assignment, due[mark.assignment], time, *person, *scores, float(mark.out_of)
        writer.writerow(row)
    return text.getvalue()
