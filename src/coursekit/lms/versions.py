"""Put work in submitted/, and keep every other version of it in collected/ASSIGNMENT/STUDENT/."""

import json
import shutil
from itertools import count
from pathlib import Path
from typing import Literal

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import LATE_FLAG, read_tree, tree_digest, write_whole
from coursekit.lms.download import File
from coursekit.lms.layouts import HandIn
from coursekit.lms.register import collected

Outcome = Literal["new", "replaced", "unchanged", "older"]
RECEIPT = "received.json"


def file_work(course: Course, assignment: str, student: str, hand_in: HandIn) -> Outcome:
    folder, shelf = course.submitted(assignment, student), _shelf(course, assignment, student)
    files = _read(hand_in.files)
    version = tree_digest(files)
    receipt = _receipt(shelf)
    last_order, seen = receipt.get(hand_in.lms, (0, []))

    outcome: Outcome = "replaced"
    if not folder.is_dir() or not any(folder.iterdir()):
        outcome, last_order = "new", 0
    elif seen[-1:] == [version]:  # so a repair by the instructor outlives a second collect
        outcome = "unchanged"
    elif 0 < hand_in.order < last_order or (version in seen and not 0 < last_order < hand_in.order):
        outcome = "older"
    elif files == {name: data for name, data in read_tree(folder).items() if name != LATE_FLAG}:
        outcome = "unchanged"

    if outcome == "older":
        _keep(shelf, files)
        return outcome
    flag = {LATE_FLAG: b"The LMS marked this submission late.\n"} if hand_in.late else {}
    if outcome != "unchanged":
        # Only renames touch the folder, so that an interruption leaves no half of anything.
        staged = _stage(folder, files | flag)
        _shelve(folder, shelf)
        staged.rename(folder)
    elif hand_in.order >= last_order or not hand_in.order:
        if flag and not (folder / LATE_FLAG).exists():
            write_whole(folder / LATE_FLAG, flag[LATE_FLAG])
        elif hand_in.late is False:
            (folder / LATE_FLAG).unlink(missing_ok=True)
    latest = (max(last_order, hand_in.order), [*(v for v in seen if v != version), version])
    if latest != (last_order, seen):
        write_whole(shelf / RECEIPT, json.dumps(receipt | {hand_in.lms: latest}))
    return outcome


def withdraw(course: Course, assignment: str, student: str) -> None:
    """Take away work that turned out to be someone else's."""
    shelf = _shelf(course, assignment, student)
    _shelve(course.submitted(assignment, student), shelf)
    (shelf / RECEIPT).unlink(missing_ok=True)


def _shelf(course: Course, assignment: str, student: str) -> Path:
    return collected(course) / assignment / student


def _receipt(shelf: Path) -> dict[str, tuple[int, list[str]]]:
    """For each kind of download, the highest order so far and the digests of its versions."""
    try:
        return dict(json.loads((shelf / RECEIPT).read_bytes()))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise CourseError(f"{shelf / RECEIPT} is damaged. Delete it and collect again.") from error


def _read(files: dict[str, File]) -> dict[str, bytes]:
    return {name: files[name].read() for name in sorted(files)}


def _stage(folder: Path, files: dict[str, bytes]) -> Path:
    staged = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staged, ignore_errors=True)
    for name, data in files.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
    return staged


def _next_place(shelf: Path) -> Path:
    shelf.mkdir(parents=True, exist_ok=True)
    return next(place for n in count(1) if not (place := shelf / str(n)).exists())


def _shelve(folder: Path, shelf: Path) -> None:
    if folder.exists():
        shutil.move(folder, _next_place(shelf))


def _keep(shelf: Path, files: dict[str, bytes]) -> None:
    if not any(files.items() <= read_tree(kept).items() for kept in shelf.glob("[0-9]*")):
        place = _next_place(shelf)
        _stage(place, files).rename(place)
