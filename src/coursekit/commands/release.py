"""Release assignments with nbgrader's generate_assignment, even after work has come in."""

import logging

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.preprocessors import SaveCells
from nbgrader.utils import temp_attrs

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.sync import sync
from coursekit.notebook.blueprint import load_assignment


def release_assignments(course: Course, names: list[str]) -> None:
    """Write the named assignments to release/, and bring the gradebook's cells up to date."""
    # A faulty notebook is found here, before anything is changed.
    assignments = [load_assignment(course, name) for name in names]
    with course.lock(), open_gradebook(course) as session:
        for assignment in assignments:
            notes = sync(session, course, assignment)
            _generate(course, assignment.name)
            points = sum(slot.points or 0 for book in assignment.notebooks for slot in book.slots)
            say(f"Released {assignment.name} ({points:g} points).")
            for note in notes:
                say(f"  {note}")
    if any(course.students(name) for name in names):
        say("Run `course grade` to bring the marks up to date.")


def _generate(course: Course, name: str) -> None:
    log = logging.Logger("release", logging.ERROR)
    with temp_attrs(course.directory, assignment_id=name):
        converter = GenerateAssignment(coursedir=course.directory, config=course.config, log=log)
        # sync() has done the gradebook's part, which nbgrader refuses once there are submissions.
        converter.preprocessors = [
            step for step in converter.preprocessors if step is not SaveCells
        ]
        converter.force = converter.no_database = True
        converter.exporter_class = NotebookExporter
        try:
            converter.start()
        except NbGraderException as error:
            raise CourseError(f"nbgrader could not release {name}; see above.") from error
