"""`course collect`: from an LMS download to submitted/STUDENT/ASSIGNMENT/."""

from pathlib import Path

from coursekit.commands.remarks import show_remarks
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.lms.collect import collect


def collect_download(course: Course, assignment: str, download: Path, sheet: Path | None) -> bool:
    """Collect a download, say what became of it, and return whether all of it was placed.

    ``download`` is a zip archive or a folder. ``sheet`` is the LMS's sheet, if one was given.
    """
    collection = collect(course, assignment, download, sheet)
    if not collection.origin:
        show_remarks("Not placed", collection.unplaced, "red")
        raise CourseError(f"{download} holds no submission for {assignment}.")
    outcomes = collection.outcomes
    summary = f"{assignment}: {outcomes.total()} submission(s) from {collection.origin}"
    if outcomes:
        summary += ": " + ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    if collection.late:
        summary += f"; {collection.late} late"
        summary += ", going by each student's newest work" if outcomes["older"] else ""
    say(f"{summary}.")
    show_remarks("Notes", collection.remarks)
    show_remarks("Not placed", collection.unplaced, "red")
    return not collection.unplaced
