"""collected/exported.json: what one export must remember of the earlier ones."""

import json
from dataclasses import asdict, dataclass, field

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.core.known_ids import collected_folder

_FILE = "exported.json"


@dataclass
class Exported:
    """Both fields are by assignment."""

    # The full title of the column that the instructor last named.
    columns: dict[str, str] = field(default_factory=dict)
    # Digests of the comments that were put into sheets, to tell them from a teacher's own.
    comments: dict[str, list[str]] = field(default_factory=dict)

    def name_column(self, assignment: str, title: str) -> None:
        """Remember an assignment's column, which is then no other assignment's."""
        self.columns = {other: own for other, own in self.columns.items() if own != title}
        self.columns[assignment] = title


def read_exported(course: Course) -> Exported:
    """Read the file, or start afresh if there is none."""
    path = collected_folder(course) / _FILE
    try:
        return Exported(**json.loads(path.read_bytes()))
    except FileNotFoundError:
        return Exported()
    except (ValueError, TypeError) as error:
        raise CourseError(f"{path} is damaged. Delete it and export again.") from error


def write_exported(course: Course, exported: Exported) -> None:
    """Replace the file."""
    write_whole(collected_folder(course) / _FILE, json.dumps(asdict(exported)))
