"""What there is to grade, as plain data that can be sent to another machine."""

from dataclasses import dataclass

from coursekit.core.settings import Folders, Settings
from coursekit.notebook.blueprint import Assignment


@dataclass(frozen=True)
class Job:
    """One submission, with all that grading it takes."""

    assignment: Assignment
    files: dict[str, bytes]  # the student's folder
    settings: Settings
    folders: Folders
    # Whether set-up cells are run once for the class. The run of the reference decides.
    setup_once: bool = True
