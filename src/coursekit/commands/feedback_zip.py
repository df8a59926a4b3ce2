"""`course feedback A --zip FILE.zip`: all of an assignment's feedback, for one upload."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from coursekit.commands.remarks import show_remarks
from coursekit.core.archive import check_zip_name, write_zip
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import progress, say
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.reader import read_marks
from coursekit.lms.feedback_zip import Addressed, address_feedback
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.content import Unreadable
from coursekit.pages.feedback.notebook import feedback_notebooks

_OURS = b"feedback for upload"  # the zip file's comment


def check_zip_options(names: list[str], archive: Path) -> None:
    """Refuse, before any page is written, a request that cannot give a zip file."""
    if len(names) != 1:
        raise CourseError(
            f"A zip file is for one assignment: `course feedback {names[0]} --zip {archive}`."
        )
    check_zip_name(archive)
    if archive.exists() and not _is_ours(archive):
        raise CourseError(f"{archive} exists, and may be the students' work. Choose another name.")


def write_feedback_zip(course: Course, name: str, archive: Path, reveal: bool) -> None:
    """Pack the feedback on each final mark as its LMS takes it back, and list who is left out.

    Args:
        course: The class folder, whose pages for this assignment were just brought up to date.
        name: The name of the assignment.
        archive: The zip file to write.
        reveal: Whether the feedback shows the hidden cases that failed.
    """
    marks = read_marks(course, name)
    addressed = address_feedback(course, name, marks)
    if not addressed.paths:
        show_remarks("Left out", addressed.left_out, "yellow")
        raise CourseError(f"No feedback is ready to go back, so {archive} was not written.")
    ready = [mark for mark in marks if mark.student in addressed.paths]
    write_zip(archive, _files(course, name, ready, addressed, reveal), comment=_OURS)
    size, platform = archive.stat().st_size / 1e6, addressed.platform
    say(f"Wrote {archive} ({size:.1f} MB) for {platform.title}, for {len(ready)} student(s).")
    say(platform.upload_advice)
    show_remarks("Left out", addressed.left_out, "yellow")


def _is_ours(archive: Path) -> bool:
    try:
        with ZipFile(archive) as earlier:
            return earlier.comment == _OURS
    except BadZipFile:
        return False


def _files(
    course: Course, name: str, marks: list[Mark], addressed: Addressed, reveal: bool
) -> Iterator[tuple[str, bytes]]:
    assignment = load_assignment(course, name)
    for mark in progress(marks, len(marks), "Packing feedback"):
        paths = addressed.paths[mark.student]
        if addressed.platform.takes_notebooks:
            try:
                contents = feedback_notebooks(course, assignment, mark, reveal)
            except Unreadable as cause:
                raise CourseError(
                    f"{mark.student}: {cause}. Run `course grade --force`."
                ) from cause
        else:
            folder = course.feedback(name, mark.student)
            contents = {notebook: (folder / f"{notebook}.html").read_bytes() for notebook in paths}
        for notebook, path in paths.items():
            yield path, contents[notebook]
