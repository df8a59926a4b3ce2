"""A hand-in is one person's files in one download, before it is known which student that is."""

import re
from calendar import timegm
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coursekit.core.files import LATE_FLAG, NOTEBOOK_ENDING, TIMESTAMP, UPLOAD_ORDER
from coursekit.core.hand_in_time import TimeFiles, stamp_in
from coursekit.lms.download import File
from coursekit.lms.remarks import Remarks

FOLDER = "folder"  # stands in for a platform's key where the work came from no LMS
EARLIER = "earlier/"  # where a submission keeps the uploads that a newer one replaced
_COPY_NUMBER = re.compile(r"(?: ?\(\d+\)|-\d\d?)+$")
_UNSAFE_IN_PATH = re.compile(r'(?:^|(?<=/))[./]|[\x00-\x1f\\:*?"<>|]')


@dataclass(eq=False)
class HandIn:
    """One person's files, with what the download says about them."""

    lms: str  # a platform's key, or FOLDER
    id: str  # what this download knows the person by
    name: str
    files: dict[str, File] = field(default_factory=dict)
    late: bool | None = None  # None where the download does not say
    recency: int = 0  # grows with each resubmission; 0 where the download does not say
    anonymous: bool = False
    days_late: int = 0  # 0 where the LMS does not say how late
    uploads: dict[str, int] = field(default_factory=dict)  # the LMS's id of each current notebook

    def __str__(self) -> str:
        return self.name if self.lms == FOLDER else f"{self.name or 'anonymous'} ({self.id})"

    def add(self, name: str, file: File) -> str:
        """Keep a file under a name that the grader sees and that replaces no other. Return it."""
        name = re.sub(NOTEBOOK_ENDING, ".ipynb", name)
        path = PurePosixPath(_UNSAFE_IN_PATH.sub("_", name))
        taken = set(map(str.casefold, self.files))
        if self.lms != FOLDER:
            taken |= {LATE_FLAG, TIMESTAMP, UPLOAD_ORDER}  # Only the LMS says when work came in.
        while str(path).casefold() in taken:
            path = path.with_name(f"_{path.name}")
        self.files[str(path)] = file
        return str(path)

    def is_named_for(self, others: set[str], own: set[str]) -> bool:
        """Say whether its notebooks have some of the other names, and none of the own ones."""
        stems = {original_stem(name, others) for name in self.files}
        return bool(stems & (others - own)) and not stems & own


@dataclass
class Sorting:
    """What a platform may consult while it sorts a download, and where it reports."""

    notebooks: set[str]  # the names of the assignment's notebooks, without their ending
    names: dict[str, str]  # by LMS id, from the sheet or else from earlier downloads
    remarks: Remarks
    unplaced: Remarks


def stamp_seconds(time: TimeFiles) -> int:
    """Give the recency of work from a plain folder: the time in its timestamp, or else 0."""
    stamp = stamp_in(time)
    return timegm(stamp.timetuple()) if stamp else 0


def original_stem(name: str, known: set[str]) -> str:
    """Give a file's stem without the -1 or (1) that Canvas and browsers add to a second copy.

    A ``known`` stem that itself ends so, such as "lab-1", keeps its ending.
    """
    stem = PurePosixPath(name).stem
    for original in sorted(known, key=len, reverse=True):
        is_copy = stem.startswith(original) and _COPY_NUMBER.match(stem, len(original))
        if stem == original or is_copy:
            return original
    return _COPY_NUMBER.sub("", stem)
