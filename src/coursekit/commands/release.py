"""Release assignments with nbgrader's generate_assignment, even after work has come in."""

import glob
import logging
import os
import shutil
from pathlib import Path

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
from coursekit.notebook.leaks import files_to_release
from coursekit.notebook.release_steps import in_order


def release_assignments(course: Course, names: list[str]) -> None:
    """Write the named assignments to release/, and bring the gradebook's cells up to date."""
    for name in names:
        if "+" in name:
            raise CourseError(
                f"nbgrader allows no + in an assignment's name. Rename {course.source(name)}."
            )
    # A faulty notebook is found here, before anything is changed.
    assignments = [load_assignment(course, name) for name in names]
    with course.lock(), open_gradebook(course) as session:
        for assignment in assignments:
            notes = sync(session, course, assignment)
            _generate(course, assignment.name)
            points = sum(slot.points or 0 for book in assignment.notebooks for slot in book.slots)
            say(f"Released {assignment.name} ({points:g} points).")
            for blueprint in assignment.notebooks:
                if any(slot.test for slot in blueprint.slots) and not blueprint.is_judged:
                    say(
                        f"  {blueprint.name}.ipynb has no `with check(...)`, so its tests run in "
                        "the student's process, and its marks can be forged as in nbgrader."
                    )
            for note in notes:
                say(f"  {note}")
    if any(course.students(name) for name in names):
        say("Run `course grade` to bring the marks up to date.")


class _Releaser(GenerateAssignment):
    """nbgrader's converter, less its reading of the brackets in a folder's name as a pattern."""

    def init_notebooks(self) -> None:
        folder = self._format_source(self.coursedir.assignment_id, ".")
        names = glob.glob("*.ipynb", root_dir=folder)
        self.assignments = {folder: [os.path.join(folder, name) for name in names]}

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        source = Path(self._format_source(assignment_id, student_id))
        release = Path(self._format_dest(assignment_id, student_id))
        for path in files_to_release(source, self.coursedir.ignore):
            copy = release / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def _generate(course: Course, name: str) -> None:
    log = logging.Logger("release", logging.ERROR)
    with temp_attrs(course.directory, assignment_id=name):
        converter = _Releaser(coursedir=course.directory, config=course.config, log=log)
        # sync() has done the gradebook's part, which nbgrader refuses once there are submissions.
        converter.preprocessors = [
            step for step in in_order(converter.preprocessors) if step is not SaveCells
        ]
        converter.force = converter.no_database = True
        converter.exporter_class = NotebookExporter
        try:
            converter.start()
        except NbGraderException as error:
            raise CourseError(f"nbgrader could not release {name}; see above.") from error
