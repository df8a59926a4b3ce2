"""Bring a download's work into submitted/STUDENT/ASSIGNMENT/."""

import errno
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import UPLOAD_ORDER
from coursekit.core.known_ids import collected_folder, read_known_ids
from coursekit.core.settings import MB
from coursekit.core.submission import MOST_FILES
from coursekit.core.terminal import progress
from coursekit.gradebook.as_graded import keep_earlier_flags, keep_totals, keep_zeros
from coursekit.gradebook.reader import last_marks, zero_marks
from coursekit.gradebook.schema import open_gradebook
from coursekit.lms.download import File, open_download
from coursekit.lms.filing import Filed, file_work
from coursekit.lms.hand_in import FOLDER, HandIn, Sorting
from coursekit.lms.identity import Identities, Unsettled
from coursekit.lms.lateness_notes import LatenessNotes
from coursekit.lms.plain_folder import sort_folder
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.read_sheet import read_sheet
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet

_OUTCOME_REMARKS = {
    "replaced": "replaced; the earlier version is in collected/",
    "older": "older than the work in submitted/, which stays; to use this version instead, delete "
    "the student's folder for this assignment and collect again",
}


@dataclass
class Collection:
    """What became of one download."""

    origin: str = ""  # such as "a Canvas download"; empty if it held no submission
    outcomes: Counter[str] = field(default_factory=Counter)
    late: int = 0
    remarks: Remarks = field(default_factory=Remarks)
    unplaced: Remarks = field(default_factory=Remarks)


def collect(course: Course, assignment: str, download: Path, sheet_path: Path | None) -> Collection:
    """File each person's work under their student id.

    ``download`` is a zip archive or a folder. ``sheet_path`` is the LMS's sheet, if one was
    given: it settles who is who, and its people join the roster. The caller holds the lock.
    """
    _refuse_own_folders(course, assignment, download)
    collection = Collection()
    sheet = read_sheet(sheet_path) if sheet_path else None
    with open_download(course, download, collection.unplaced) as files:
        hand_ins = _sort_files(course, assignment, files, sheet, collection)
        if not hand_ins:
            return collection
        _refuse_other_assignment(course, assignment, hand_ins)
        collection.origin = _origin(hand_ins[0].lms)
        if hand_ins[0].anonymous:
            reason = (
                "it is anonymous: collect a fresh download once names are shown, and only then "
                "rely on `course missing` or a term total"
            )
            collection.remarks.add(str(download), reason)
        people = _people(sheet, hand_ins, collection.remarks) if sheet else {}
        owners = _owners(course, assignment, hand_ins, people, collection)
        _place_all(course, assignment, owners, collection)
    return collection


def _origin(lms: str) -> str:
    return "a plain folder" if lms == FOLDER else f"a {PLATFORMS[lms].title} download"


def _notebook_names(course: Course, assignment: str) -> set[str]:
    return {path.stem for path in course.notebooks(assignment)}


def _refuse_own_folders(course: Course, assignment: str, download: Path) -> None:
    submitted = course.root / course.directory.submitted_directory
    path = download.resolve()
    if course.root.is_relative_to(path) or path in (submitted, collected_folder(course)):
        raise CourseError(
            f"{download} holds the course's own files. Give the download, or if the work is in "
            f"submitted/ already, run `course grade {assignment}`."
        )


def _sort_files(
    course: Course, assignment: str, files: list[File], sheet: Sheet | None, collection: Collection
) -> list[HandIn]:
    notebooks, unplaced = _notebook_names(course, assignment), collection.unplaced
    known_ids = read_known_ids(course)
    for platform in PLATFORMS.values():
        if sheet:
            names = {person.id: person.name for person in sheet.people}
        else:
            names = {known.id: known.name for known in known_ids if known.lms == platform.key}
        sorting = Sorting(notebooks, names, collection.remarks, unplaced)
        hand_ins = platform.group_by_person(files, sorting)
        if hand_ins is not None:
            return hand_ins
    return sort_folder(files, assignment, course.assignments(), notebooks, unplaced)


def _refuse_other_assignment(course: Course, assignment: str, hand_ins: list[HandIn]) -> None:
    own = _notebook_names(course, assignment)
    for other in course.assignments():
        theirs = _notebook_names(course, other)
        count = sum(hand_in.is_named_for(theirs, own) for hand_in in hand_ins)
        if count >= 3 and 2 * count > len(hand_ins):
            raise CourseError(
                f"This looks like the download for {other}: {count} of its {len(hand_ins)} "
                "submissions are named so. Nothing was collected."
            )


def _people(sheet: Sheet, hand_ins: list[HandIn], remarks: Remarks) -> dict[str, Person]:
    platform, lms = PLATFORMS[sheet.lms], hand_ins[0].lms
    if sheet.lms != lms:
        raise CourseError(
            f"{sheet.path} is from {platform.title}, but this is {_origin(lms)}. Leave out --sheet."
        )
    platform.apply_sheet(sheet, hand_ins, remarks)
    return {person.id: person for person in sheet.people}


def _owners(
    course: Course,
    assignment: str,
    hand_ins: list[HandIn],
    people: dict[str, Person],
    collection: Collection,
) -> dict[HandIn, str]:
    """Settle and store who is who before any file moves, so that a rerun agrees with this one."""
    owners, own = {}, _notebook_names(course, assignment)
    titles = {name for other in course.assignments() for name in _notebook_names(course, other)}
    with open_gradebook(course) as session:
        identities = Identities(course, session, assignment, hand_ins, people, collection.remarks)
        # Those collected before go first: the sheet may free a student for a namesake.
        for hand_in in sorted(hand_ins, key=lambda hand_in: hand_in.id not in identities.here):
            # Even work that cannot be placed gets its student, for a copy sent by e-mail to join.
            try:
                student = identities.student_for(hand_in)
            except Unsettled as cause:
                collection.unplaced.add(str(hand_in), str(cause))
                continue
            fault = _fault(course, hand_in)
            if hand_in.is_named_for(titles, own) and course.submitted(assignment, student).exists():
                fault = "named for another assignment, so it does not replace the work here"
            if fault:
                first_files = ", ".join(list(hand_in.files)[:3])
                collection.unplaced.add(f"{hand_in}, id {student}: {first_files}", fault)
            else:
                owners[hand_in] = student
        for student, person in identities.enrol_absent(hand_ins).items():
            if not course.submitted(assignment, student).exists():
                reason = "in the sheet, but with nothing in this download"
                collection.remarks.add(f"{student}: {person}", reason)
        identities.save()
    return owners


def _fault(course: Course, hand_in: HandIn) -> str:
    files = list(hand_in.files.values())
    limit = course.settings.submission_mb
    if sum(file.size for file in files) > limit * MB:
        return f"too large, over {limit} MB: ask for less, or raise c.Grading.submission_mb"
    if len(files) > MOST_FILES:
        return f"more than {MOST_FILES} files: ask for the notebook alone"
    if any(name.endswith(".ipynb") for name in hand_in.files):
        return ""
    if any(name.lower().endswith(".zip") for name in hand_in.files):
        return (
            "a zip archive in place of a notebook: unpack it, name the notebook ID.ipynb after "
            "the id below, and collect the folder that holds it"
        )
    return "no notebook was handed in: ask for the .ipynb file"


def _place_all(
    course: Course, assignment: str, owners: dict[HandIn, str], collection: Collection
) -> None:
    students, changed = set(owners.values()), set()
    with open_gradebook(course) as session:
        keep_earlier_flags(session, course, assignment, students)
        lateness = LatenessNotes(session, course, assignment, students, collection.remarks)
        for hand_in, student in progress(owners.items(), len(owners), "Collecting"):
            if filed := _place(course, assignment, student, hand_in, collection):
                collection.late += lateness.is_late(student, filed)
                lateness.note_change(student, filed)
                if filed.outcome == "replaced" or filed.time != filed.time_before:
                    changed.add(student)
        keep_totals(session, last_marks(session, course, assignment, changed).values())
        keep_zeros(session, zero_marks(session, course, assignment, changed))
        session.commit()


def _place(
    course: Course, assignment: str, student: str, hand_in: HandIn, collection: Collection
) -> Filed | None:
    try:
        filed = file_work(course, assignment, student, hand_in)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
            raise
        collection.unplaced.add(str(hand_in), f"it cannot be copied: {error.strerror or error}")
        return None
    outcome, remarks = filed.outcome, collection.remarks
    collection.outcomes[outcome] += 1
    if outcome in _OUTCOME_REMARKS:
        remarks.add(student, _OUTCOME_REMARKS[outcome])
    notebook_count = sum(name.endswith(".ipynb") for name in hand_in.files)
    if hand_in.lms == FOLDER and notebook_count > len(course.notebooks(assignment)):
        remarks.add(student, "more notebooks than the assignment has, taken as one student's")
    if outcome != "unchanged" and UPLOAD_ORDER in hand_in.files:
        remarks.add(student, "several notebooks: the newest counts, unless it has fewer answers")
    return filed
