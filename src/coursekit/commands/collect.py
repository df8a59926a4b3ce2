"""`course collect`: from an LMS download to submitted/STUDENT/ASSIGNMENT/."""

import errno
import re
from collections import Counter
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.settings import MB
from coursekit.core.submission import MOST_FILES
from coursekit.core.terminal import progress, say
from coursekit.gradebook.schema import open_gradebook
from coursekit.lms.download import open_download
from coursekit.lms.identity import Identities, Unsettled
from coursekit.lms.layouts import EARLIER, HandIn, named_for, notebook_names, sort_files
from coursekit.lms.notes import Notes
from coursekit.lms.register import collected
from coursekit.lms.sheet import Person, read_sheet
from coursekit.lms.versions import file_work

_KINDS = {"canvas": "a Canvas download", "moodle": "a Moodle download", "folder": "a plain folder"}
_OUTCOME_NOTES = {
    "replaced": "replaced; the earlier version is in collected/",
    "older": "older than the work in submitted/, which stays; to use this version instead, delete "
    "the student's folder for this assignment and collect again",
}


def collect_download(course: Course, assignment: str, download: Path, sheet: Path | None) -> bool:
    """Returns whether everything in the download was placed."""
    _refuse_own_folders(course, assignment, download)
    notes, unplaced = Notes(), Notes()
    outcomes: Counter[str] = Counter()
    late, wanted = 0, len(notebook_names(course, assignment))
    with open_download(course, download, unplaced) as files:
        hand_ins = sort_files(course, assignment, files, unplaced)
        if not hand_ins:
            unplaced.show("Not placed", "red")
            raise CourseError(f"{download} holds no submission for {assignment}.")
        people = _people(sheet, hand_ins) if sheet else {}
        owners = _owners(course, assignment, hand_ins, people, notes, unplaced)
        for hand_in, student in progress(owners.items(), len(owners), "Collecting"):
            try:
                outcome = file_work(course, assignment, student, hand_in)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
                    raise
                unplaced.add(str(hand_in), f"it cannot be copied: {error.strerror or error}")
                continue
            outcomes[outcome] += 1
            late += bool(hand_in.late)
            if outcome in _OUTCOME_NOTES:
                notes.add(student, _OUTCOME_NOTES[outcome])
            if (
                hand_in.lms == "folder"
                and sum(n.endswith(".ipynb") for n in hand_in.files) > wanted
            ):
                notes.add(student, "more notebooks than the assignment has, taken as one student's")
            if outcome != "unchanged" and any(name.startswith(EARLIER) for name in hand_in.files):
                notes.add(
                    student, "several uploads: the newest counts, unless it has fewer answers"
                )
    counts = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.items())
    say(
        f"{assignment}: {outcomes.total()} submission(s) from {_KINDS[hand_ins[0].lms]}"
        + (f": {counts}" if counts else "")
        + (f"; {late} late." if late else ".")
    )
    notes.show("Notes")
    unplaced.show("Not placed", "red")
    return not unplaced


def _refuse_own_folders(course: Course, assignment: str, download: Path) -> None:
    submitted = course.root / course.directory.submitted_directory
    path = download.resolve()
    if course.root.is_relative_to(path) or path in (submitted, collected(course)):
        raise CourseError(
            f"{download} holds the course's own files. Give the download, or if the work is in "
            f"submitted/ already, run `course grade {assignment}`."
        )


def _people(path: Path, hand_ins: list[HandIn]) -> dict[str, Person]:
    sheet, lms = read_sheet(path), hand_ins[0].lms
    if sheet.lms != lms:
        raise CourseError(
            f"{path} is from {sheet.lms.title()}, but this is {_KINDS[lms]}. Leave out --sheet."
        )
    people = {person.id: person for person in sheet.people}
    if lms == "moodle":
        if not any(hand_in.id in people for hand_in in hand_ins):
            raise CourseError(
                f"{path} has none of this download's participant ids. Each Moodle assignment has "
                "its own: give the grading worksheet of this one."
            )
        if sheet.in_english and (status := sheet.column("status")) is not None:
            for hand_in in hand_ins:
                if person := people.get(hand_in.id):
                    hand_in.late = bool(re.search(r"\blate\b", person.row[status]))
    return people


def _owners(
    course: Course,
    assignment: str,
    hand_ins: list[HandIn],
    people: dict[str, Person],
    notes: Notes,
    unplaced: Notes,
) -> dict[HandIn, str]:
    """Settle and store who is who before any file moves, so that a rerun agrees with this one."""
    owners, expected = {}, notebook_names(course, assignment)
    titles = {name for other in course.assignments() for name in notebook_names(course, other)}
    with open_gradebook(course) as session:
        identities = Identities(course, session, assignment, hand_ins, people, notes)
        # Those collected before go first: the worksheet may free a student for a namesake.
        for hand_in in sorted(hand_ins, key=lambda hand_in: hand_in.id not in identities.here):
            # Even work that cannot be placed gets its student, for a copy sent by e-mail to join.
            try:
                student = identities.student_for(hand_in)
            except Unsettled as doubt:
                unplaced.add(str(hand_in), str(doubt))
                continue
            fault = _fault(course, hand_in)
            if (
                named_for(hand_in, titles, expected)
                and course.submitted(assignment, student).exists()
            ):
                fault = "named for another assignment, so it does not replace the work here"
            if fault:
                unplaced.add(
                    f"{hand_in}, id {student}: {', '.join(list(hand_in.files)[:3])}", fault
                )
            else:
                owners[hand_in] = student
        identities.save()
    return owners


def _fault(course: Course, hand_in: HandIn) -> str:
    files = list(hand_in.files.values())
    limit = course.settings.submission_mb
    if sum(file.size for file in files) > limit * MB:
        return f"too large, over {limit} MB: ask for less, or raise c.Grading.submission_mb"
    if len(files) > MOST_FILES:
        return f"more than {MOST_FILES} files: ask for the notebook alone"
    if not any(name.endswith(".ipynb") for name in hand_in.files):
        return "no notebook was handed in: ask for the .ipynb file"
    return ""
