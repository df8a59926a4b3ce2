"""List the files of a zip archive or a folder, without trusting it and without unpacking it."""

import os
import re
import shutil
import stat
import zlib
from calendar import timegm
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import CLUTTER, NOTEBOOK_ENDING
from coursekit.core.settings import MB
from coursekit.lms.remarks import Remarks

MOST_ENTRIES = 100_000
MOST_GROWTH = 100  # notebooks shrink about tenfold when zipped
HARMLESS_SIZE = 256 * MB


@dataclass(frozen=True)
class File:
    """One file of a download. Its content is read only when it is needed."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]
    zipped_at: int = 0  # seconds, on the clock of whoever made the archive

    @property
    def is_notebook(self) -> bool:
        """Whether it is named as a notebook, perhaps with an ending that a browser added."""
        return bool(re.search(NOTEBOOK_ENDING, self.path.name))


@contextmanager
def open_download(course: Course, path: Path, unplaced: Remarks) -> Iterator[list[File]]:
    """List the files at ``path``, which can be read until the block ends.

    An unsafe archive is refused whole. A folder's links are added to ``unplaced``.
    """
    if path.is_dir():
        yield list(_folder_files(path, path, unplaced))
        return
    try:
        # Some zip writers use UTF-8 without saying so.
        archive = ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError as error:
        raise CourseError(
            f"The names in {path} are not UTF-8. Unpack it, and collect the folder."
        ) from error
    except (BadZipFile, NotImplementedError) as error:
        raise CourseError(
            f"{path} is neither a folder nor a whole zip archive. Download it again, or give the "
            "folder that holds the submissions."
        ) from error
    with archive:
        if fault := _fault(course, archive.infolist(), path.stat().st_size):
            raise CourseError(f"{path} is refused: {fault}. Nothing was collected.")
        yield list(_archive_files(archive))


def _archive_files(archive: ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = _name(entry)
        is_folder = not name.parts or entry.filename.endswith(("/", "\\"))
        if not is_folder and not any(map(_is_clutter, name.parts)):
            yield File(name, entry.file_size, partial(_unzip, archive, entry), _date(entry))


def _is_clutter(name: str) -> bool:
    if "_assignsubmission_" in name:  # Someone with one name often has "." for the other.
        return name.startswith("._")
    return name.startswith(".") or name in CLUTTER or name in ("Thumbs.db", "desktop.ini")


def _folder_files(top: Path, folder: Path, unplaced: Remarks) -> Iterator[File]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if _is_clutter(entry.name):
            continue
        path = Path(entry.path)
        name = PurePosixPath(path.relative_to(top).as_posix())
        if entry.is_dir(follow_symlinks=False):
            yield from _folder_files(top, path, unplaced)
        elif entry.is_file(follow_symlinks=False):
            yield File(name, entry.stat().st_size, path.read_bytes)
        else:
            unplaced.add(str(name), "links and special files are not read: put a copy there")


def _name(entry: ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _date(entry: ZipInfo) -> int:
    return timegm(entry.date_time) if 1 <= entry.date_time[1] <= 12 else 0


def _fault(course: Course, entries: list[ZipInfo], zipped_size: int) -> str:
    if len(entries) > MOST_ENTRIES:
        return f"it holds more than {MOST_ENTRIES:,} files"
    for entry in entries:
        name = _name(entry)
        if ".." in name.parts or re.match(r"/|[A-Za-z]:/", str(name)):
            return f"the path {entry.filename!r} leaves the folder"
        if stat.S_ISLNK(entry.external_attr >> 16):
            return f"{entry.filename!r} is a link"
        # The other methods cannot be stopped at the size that the archive declares.
        if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            return "it is encrypted or unusually compressed, so unpack it yourself"
    # A file over the limit is never read, so that one student's cannot hold up the class.
    limit = course.settings.submission_mb * MB
    size = sum(entry.file_size for entry in entries if entry.file_size <= limit)
    if size > max(HARMLESS_SIZE, MOST_GROWTH * zipped_size):
        return f"it is too large, unpacking to {size // MB:,} MB, over {MOST_GROWTH} times its size"
    free = shutil.disk_usage(course.root).free
    if size > free:
        return (
            f"the disk is too full, with {free / MB:,.1f} MB free for {size / MB:,.1f} MB of work. "
            "Make room and collect again"
        )
    return ""


def _unzip(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise OSError(f"{_name(entry).name} is damaged in the archive") from error
