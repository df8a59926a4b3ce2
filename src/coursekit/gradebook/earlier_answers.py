"""Give a record of an earlier release, which knew an answer by its own cell, today's digests.

This is done just before a new result replaces the record, since its graded notebook still shows
what the marker saw. The files that were handed in with that notebook may be gone by then.
"""

from contextlib import suppress
from pathlib import Path

from coursekit.core.errors import CourseError
from coursekit.gradebook.review import FILES_UNKNOWN
from coursekit.grading.answer import Work
from coursekit.grading.graded_notebook import student_view
from coursekit.grading.results import ByCell, Record
from coursekit.notebook.blueprint import Assignment


def digests_from_notebooks(
    record: Record, assignment: Assignment, graded: Path, files: dict[str, bytes] | None
) -> ByCell:
    """The digest of each answer in the folder ``graded``. ``files`` is None if they are gone."""
    found = {}
    for notebook in assignment.notebooks:
        # Without the notebook, the old digest serves: it is today's where an answer is one cell.
        digests, ending = record.answers.get(notebook.name, {}), FILES_UNKNOWN
        with suppress(OSError, ValueError, LookupError, CourseError):
            view = student_view((graded / f"{notebook.name}.ipynb").read_text(encoding="utf-8"))
            digests = Work(assignment, notebook, view, files or {}, record.doubts).digests()
            ending = FILES_UNKNOWN if files is None else ""
        found[notebook.name] = {cell: digest + ending for cell, digest in digests.items()}
    return found
