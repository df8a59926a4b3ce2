"""collected/students.json: which student each LMS id stands for, assignment by assignment."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole

FORMAT = 1


@dataclass(eq=False)
class Entry:
    assignment: str
    lms: str
    id: str
    student: str
    name: str = ""
    accounts: list[str] = field(default_factory=list)
    upload: int = 0  # of anonymous Canvas work, to know it again once it has a name
    apart: bool = False  # says nothing of who this student is in other assignments


def collected(course: Course) -> Path:
    return course.root / "collected"


def read_register(course: Course) -> list[Entry]:
    path = collected(course) / "students.json"
    if not path.exists():
        return []
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise CourseError(f"{path} was written by a later release. Upgrade to use it.")
        return [Entry(**entry) for entry in stored["entries"]]
    except (ValueError, TypeError, KeyError) as error:
        raise CourseError(f"{path} is damaged ({error}). Repair or restore it.") from error


def write_register(course: Course, entries: list[Entry]) -> None:
    lines = ",\n".join(json.dumps(vars(entry), ensure_ascii=False) for entry in entries)
    text = f'{{"format": {FORMAT}, "entries": [\n{lines}\n]}}\n'
    write_whole(collected(course) / "students.json", text)
