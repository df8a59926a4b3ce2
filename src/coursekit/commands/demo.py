"""`course demo`: an instructor's week on a simulated class, in a folder of its own."""

import shutil
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from coursekit.commands.init import init_course
from coursekit.core.errors import CourseError
from coursekit.core.files import STEPS
from coursekit.core.terminal import say
from coursekit.kernel.host.launch import can_confine
from coursekit.kernel.host.warm_parent import start_early

if TYPE_CHECKING:
    from coursekit.core.course import Course

_MARKER = "DEMO.txt"
_OWN_PATHS = f"""
# The demo keeps to its own folder, whatever is set above or in ~/.jupyter.
c.CourseDirectory.root = str(__import__("pathlib").Path(__file__).resolve().parent)
c.CourseDirectory.db_url = f"sqlite:///{{c.CourseDirectory.root}}/gradebook.db"
c.CourseDirectory.directory_structure = "{{nbgrader_step}}/{{student_id}}/{{assignment_id}}"
for step in {STEPS}:
    c.CourseDirectory[f"{{step}}_directory"] = step
"""


def run_demo(folder: Path, size: int) -> None:
    """Make a class of ``size`` simulated students in ``folder``, grade it, and write its pages."""
    _clear(folder.resolve())
    init_course(folder)
    (folder / _MARKER).write_text("Everyone here is simulated. `course demo` replaces it all.\n")
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write(_OWN_PATHS)
    start_early(folder / "release")

    from coursekit.authoring.simulate import simulate_class
    from coursekit.commands.feedback import write_feedback
    from coursekit.commands.grade import grade_class
    from coursekit.commands.grade_summary import show_marks
    from coursekit.commands.release import release_assignments
    from coursekit.commands.report import write_report
    from coursekit.core.course import Course

    course = Course.open(folder)
    names = course.assignments()
    release_assignments(course, names)
    say(f"\nGrading {size} simulated students on {len(names)} assignments.\n", style="bold")
    simulate_class(course, names, size, mishaps=True)
    _split_into_sections(course)
    settings = replace(course.settings, sandbox=can_confine())  # all of this code is the course's
    show_marks(course, grade_class(course, names, settings))
    say()
    write_feedback(course, names)
    write_report(course, names)


def _split_into_sections(course: "Course") -> None:
    from coursekit.gradebook.rules import set_sections
    from coursekit.gradebook.schema import open_gradebook

    students = course.students(course.assignments()[0])
    with open_gradebook(course) as session:
        set_sections(session, dict(zip(students, cycle(["Section A", "Section B"]))))
        session.commit()


def _clear(folder: Path) -> None:
    """Remove an earlier demo, and nothing that could be anyone's real work."""
    for place in (folder, *folder.parents):
        if place.name in STEPS and (place.parent / "nbgrader_config.py").exists():
            raise CourseError(f"{place} belongs to a course. Give the demo a folder of its own.")
    if not (folder / _MARKER).is_file():
        return
    students = [path for step in STEPS[2:] for path in (folder / step).glob("[!.]*")]
    if real := [path for path in students if not path.name.startswith("simulated-")]:
        raise CourseError(f"{real[0]} is not simulated, so {folder} stays. Choose another folder.")
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
