"""Put work in submitted/, and keep every other version of it in collected/ASSIGNMENT/STUDENT/."""

import json
import shutil
from pathlib import Path
from typing import Any, Literal

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import LATE_FLAG, read_tree, tree_digest, walk, write_whole
from coursekit.core.known_ids import collected_folder
from coursekit.lms.download import File
from coursekit.lms.hand_in import HandIn

Outcome = Literal["new", "replaced", "unchanged", "older"]
# For each kind of download, the highest recency so far and the digests of its versions.
RECEIPT = "received.json"
UPLOADS = "uploads.json"


def file_work(course: Course, assignment: str, student: str, hand_in: HandIn) -> Outcome:
    """Put a hand-in in the student's folder unless newer work is there, and say which it was."""
    folder = course.submitted(assignment, student)
    versions = versions_folder(course, assignment, student)
    files = _read(hand_in.files)
    version = tree_digest(files)
    receipt = _read_json(versions / RECEIPT)
    last_recency, seen = receipt.get(hand_in.lms, (0, []))

    is_dated_older = 0 < hand_in.recency < last_recency
    is_dated_newer = 0 < last_recency < hand_in.recency

    outcome: Outcome = "replaced"
    if not folder.is_dir() or not any(folder.iterdir()):
        outcome, last_recency = "new", 0
    elif seen[-1:] == [version]:  # so a repair by the instructor outlives a second collect
        outcome = "unchanged"
    elif is_dated_older or (version in seen and not is_dated_newer):
        outcome = "older"
    elif files == {name: data for name, data in read_tree(folder).items() if name != LATE_FLAG}:
        outcome = "unchanged"

    if outcome == "older":
        _keep_once(versions, files)
        return outcome
    flag = {LATE_FLAG: _late_text(hand_in)} if hand_in.late else {}
    if outcome != "unchanged":
        # Only renames touch the folder, so that an interruption leaves no half of anything.
        staged = _stage(folder, files | flag)
        _set_aside(folder, versions)
        staged.rename(folder)
    elif not is_dated_older:
        if flag:
            _write_if_changed(folder / LATE_FLAG, flag[LATE_FLAG])
        elif hand_in.late is False:
            (folder / LATE_FLAG).unlink(missing_ok=True)
    others = [earlier for earlier in seen if earlier != version]
    latest = (max(last_recency, hand_in.recency), [*others, version])
    if latest != (last_recency, seen):
        write_whole(versions / RECEIPT, json.dumps(receipt | {hand_in.lms: latest}))
    if hand_in.uploads and not is_dated_older:
        _write_if_changed(versions / UPLOADS, json.dumps(hand_in.uploads).encode())
    return outcome


def notebook_uploads(course: Course, assignment: str, student: str, lms: str) -> dict[str, int]:
    """Give the LMS's id of each notebook that a student last uploaded, by its file name here."""
    versions = versions_folder(course, assignment, student)
    if (versions / UPLOADS).exists():
        return _read_json(versions / UPLOADS)
    # Release 0.1.0 kept only the highest id. That is the notebook's if nothing else came with it.
    folder = course.submitted(assignment, student)
    recency, _ = _read_json(versions / RECEIPT).get(lms, (0, []))
    files = [path for path in walk(folder) if path.name != LATE_FLAG] if folder.is_dir() else []
    if recency and files and all(path.suffix == ".ipynb" for path in files):
        return {f"{assignment}.ipynb": recency}
    return {}


def withdraw(course: Course, assignment: str, student: str) -> None:
    """Take away work that turned out to be someone else's."""
    versions = versions_folder(course, assignment, student)
    _set_aside(course.submitted(assignment, student), versions)
    (versions / RECEIPT).unlink(missing_ok=True)


def versions_folder(course: Course, assignment: str, student: str) -> Path:
    """Give the folder for a student's earlier versions, and for the record of what came when."""
    return collected_folder(course) / assignment / student


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise CourseError(f"{path} is damaged. Delete it and collect again.") from error


def _late_text(hand_in: HandIn) -> bytes:
    text = "The LMS marked this submission late.\n"
    if hand_in.days_late:
        text += f"Days late: {hand_in.days_late}\n"
    return text.encode()


def _write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)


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
