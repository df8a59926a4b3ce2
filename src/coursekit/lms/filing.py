"""Put work in submitted/, and keep every other version of it in collected/ASSIGNMENT/STUDENT/."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import read_tree, write_if_changed
from coursekit.core.hand_in_time import TimeFiles, late_flag, time_files, without_time
from coursekit.core.known_ids import collected_folder
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn
from coursekit.lms.history import Entry, History, read_history, write_history

Outcome = Literal["new", "replaced", "unchanged", "older"]
UPLOADS = "uploads.json"


@dataclass(frozen=True)
class Filed:
    """What became of one hand-in, and of the time of the student's work."""

    outcome: Outcome
    time_before: TimeFiles | None  # None if this is the student's first hand-in
    time: TimeFiles
    keeps_time: bool  # whether new work with no time of its own took an earlier hand-in's


def file_work(course: Course, assignment: str, student: str, hand_in: HandIn) -> Filed:
    """Put a hand-in in the student's folder unless newer work is there, and say which it was."""
    folder = course.submitted(assignment, student)
    versions = versions_folder(course, assignment, student)
    files = _read(hand_in.files)
    present = read_tree(folder) if folder.is_dir() else {}
    history = read_history(versions, present)
    time_before = time_files(present) if present else history.time if history.entries else None
    entry = Entry.of(hand_in.lms, hand_in.recency, files, _own_time(hand_in, files))

    outcome: Outcome = "unchanged"  # so a repair by the instructor outlives a second collect
    if not present:
        outcome = "new"
        history.start_again(entry)
    elif history.add(entry):
        if without_time(files) != without_time(present):
            outcome = "replaced"
    elif not entry.has_work_of(history.entries[-1]):
        outcome = "older"
        _keep_once(versions, files)

    if is_new_work := outcome in ("new", "replaced"):
        # Only renames touch the folder, so that an interruption leaves no half of anything.
        staged = _stage(folder, files)
        _set_time(staged, time_files(files), history.time)
        _set_aside(folder, versions)
        staged.rename(folder)
    else:
        _set_time(folder, time_files(present), history.time)
    write_history(versions, history)
    if hand_in.uploads and hand_in.recency >= history.highest_recency(hand_in.lms):
        write_if_changed(versions / UPLOADS, json.dumps(hand_in.uploads).encode())
    has_time = any(earlier.time is not None for earlier in history.entries)
    return Filed(
        outcome, time_before, history.time, is_new_work and entry.time is None and has_time
    )


def notebook_uploads(course: Course, assignment: str, student: str, lms: str) -> dict[str, int]:
    """Give the LMS's id of each notebook that a student last uploaded, by its file name here."""
    versions = versions_folder(course, assignment, student)
    if (path := versions / UPLOADS).exists():
        try:
            return dict(json.loads(path.read_bytes()))
        except ValueError as error:
            raise CourseError(f"{path} is damaged. Delete it and collect again.") from error
    # Release 0.1.0 kept only the highest id. That is the notebook's if nothing else came with it.
    folder = course.submitted(assignment, student)
    files = without_time(read_tree(folder)) if folder.is_dir() else {}
    recency = read_history(versions, {}).highest_recency(lms)
    if recency and files and all(name.endswith(".ipynb") for name in files):
        return {f"{assignment}.ipynb": recency}
    return {}


def withdraw(course: Course, assignment: str, student: str) -> None:
    """Take away work that turned out to be someone else's."""
    versions = versions_folder(course, assignment, student)
    _set_aside(course.submitted(assignment, student), versions)
    write_history(versions, History())


def versions_folder(course: Course, assignment: str, student: str) -> Path:
    """Give the folder for a student's earlier versions, and for the record of what came when."""
    return collected_folder(course) / assignment / student


def _own_time(hand_in: HandIn, files: dict[str, bytes]) -> TimeFiles | None:
    if hand_in.late is None:
        return time_files(files) or None
    return late_flag(hand_in.days_late) if hand_in.late else {}


def _set_time(folder: Path, old: TimeFiles, new: TimeFiles) -> None:
    for name, text in new.items():
        if name not in old and (folder / name).exists():  # a timestamp that holds no date
            (folder / name).rename(folder / f"_{name}")
        write_if_changed(folder / name, text.encode(errors="surrogateescape"))
    for name in old.keys() - new.keys():
        (folder / name).unlink()


def _read(files: dict[str, File]) -> dict[str, bytes]:
    return {name: files[name].read() for name in sorted(files)}


def _stage(folder: Path, files: dict[str, bytes]) -> Path:
    staged = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staged, ignore_errors=True)
    for name, data in files.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
    return staged


def _next_place(versions: Path) -> Path:
    versions.mkdir(parents=True, exist_ok=True)
    number = 1
    while (versions / str(number)).exists():
        number += 1
    return versions / str(number)


def _set_aside(folder: Path, versions: Path) -> None:
    if folder.exists():
        shutil.move(folder, _next_place(versions))


def _keep_once(versions: Path, files: dict[str, bytes]) -> None:
    if not any(files.items() <= read_tree(kept).items() for kept in versions.glob("[0-9]*")):
        place = _next_place(versions)
        _stage(place, files).rename(place)
