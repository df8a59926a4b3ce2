"""Take a module out of a class. Its files are set aside, and its students' work is not touched."""

from pathlib import Path

from coursekit.authoring.links import links_in, read_notebook
from coursekit.core.course import Course
from coursekit.core.errors import CourseError

REMOVED = "removed"


def remove_module(course: Course, name: str) -> list[Path]:
    """Move a module's files to the same paths below removed/NAME/, and return their old paths."""
    if course.assignments() == [name]:
        raise CourseError(f"{name} is the only module, and a course needs one.")
    store = course.root / REMOVED / name
    # The source goes last, so that the command can be run again after an interruption.
    places = [_lesson(course, name), course.root / "tests/answers" / name]
    places += [course.release(name), course.source(name)]
    moves = {path: store / path.relative_to(course.root) for path in places if path.exists()}
    for target in moves.values():
        if target.exists():
            raise CourseError(f"{target} is there from an earlier removal. Move it away first.")
    for path, target in moves.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)
    return [path.relative_to(course.root) for path in moves]


def notebooks_linking_to(course: Course, name: str) -> list[str]:
    """List the other modules' notebooks that link to this module's lesson or assignment."""
    paths = []
    for other in course.assignments():
        if other != name:
            paths += [_lesson(course, other), *course.notebooks(other)]
    found = []
    for path in filter(Path.exists, paths):
        shown = path.relative_to(course.root).as_posix()
        links = links_in(shown, read_notebook(shown, path.read_bytes()))
        if any(link.startswith((f"notebooks/{name}.ipynb", f"release/{name}/")) for link in links):
            found.append(shown)
    return found


def _lesson(course: Course, name: str) -> Path:
    return course.root / "notebooks" / f"{name}.ipynb"
