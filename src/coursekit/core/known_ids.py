"""collected/students.json: which student each LMS id stands for, assignment by assignment."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole

FORMAT = 1


@dataclass(eq=False)
class KnownId:
    """The student whom one LMS id stood for in one assignment."""

    assignment: str
    lms: str
    id: str
    student: str
    name: str = ""
    accounts: list[str] = field(default_factory=list)
    upload: int = 0  # of anonymous Canvas work, to know it again once it has a name
    apart: bool = False  # says nothing of who this student is in other assignments


def collected_folder(course: Course) -> Path:
    """Give the folder that holds the known ids and the earlier versions of work."""
    return course.root / "collected"


def read_known_ids(course: Course) -> list[KnownId]:
    """Read every known id, oldest first."""
    path = collected_folder(course) / "students.json"
    if not path.exists():
        return []
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise CourseError(f"{path} was written by a later release. Upgrade to use it.")
        return [KnownId(**entry) for entry in stored["entries"]]
    except (ValueError, TypeError, KeyError) as error:
        raise CourseError(f"{path} is damaged ({error}). Repair or restore it.") from error


def write_known_ids(course: Course, entries: list[KnownId]) -> None:
    """Replace the file, with one id on each line so that a person can repair it."""
    lines = ",\n".join(json.dumps(vars(entry), ensure_ascii=False) for entry in entries)
    text = f'{{"format": {FORMAT}, "entries": [\n{lines}\n]}}\n'
    write_whole(collected_folder(course) / "students.json", text)
