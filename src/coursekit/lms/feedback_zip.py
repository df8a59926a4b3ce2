"""Name each student's feedback so that the LMS gives it back to them from one zip file."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.known_ids import KnownId, read_known_ids
from coursekit.gradebook.mark import Mark
from coursekit.lms.filing import notebook_uploads
from coursekit.lms.hand_in import FOLDER
from coursekit.lms.mark_text import label, why_held_back
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.platforms.base import NoWayBack, Platform
from coursekit.lms.remarks import Remarks


@dataclass
class Addressed:
    """Whose feedback can go back through the LMS, and under which names."""

    platform: Platform
    # By student and then by notebook, the path that its feedback must have in the zip file.
    paths: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: Remarks = field(default_factory=Remarks)


def address_feedback(course: Course, assignment: str, marks: list[Mark]) -> Addressed:
    """Find the way back for each final mark's feedback, to the LMS that most work came from."""
    known_ids = read_known_ids(course)
    own = [known for known in known_ids if known.assignment == assignment and known.lms != FOLDER]
    if not own:
        titles = " or ".join(sorted(platform.title for platform in PLATFORMS.values()))
        raise CourseError(
            f"No work for {assignment} was collected from {titles}, so there is nothing to upload. "
            "Leave out --zip, and send each student their page from feedback/."
        )
    lms = Counter(known.lms for known in own).most_common(1)[0][0]
    ids: dict[str, list[KnownId]] = defaultdict(list)
    for known in own:
        if known.lms == lms:
            ids[known.student].append(known)

    addressed = Addressed(PLATFORMS[lms])
    notebooks = [path.stem for path in course.notebooks(assignment)]
    for mark in marks:
        if not mark.handed_in:
            continue
        why = why_held_back(mark)
        if not why and not ids[mark.student]:
            why = f"not collected from {addressed.platform.title}: send their page from feedback/"
        if why:
            addressed.left_out.add(label(mark), why)
            continue
        known = ids[mark.student][-1]  # Work that was anonymous has its named id last.
        uploads = notebook_uploads(course, assignment, mark.student, lms)
        try:
            paths = addressed.platform.feedback_paths(known, notebooks, uploads)
        except NoWayBack as cause:
            addressed.left_out.add(label(mark), str(cause))
        else:
            addressed.paths[mark.student] = paths
    return addressed
