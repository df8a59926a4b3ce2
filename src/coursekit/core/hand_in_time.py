"""The files in a submission that say when it came in: a timestamp, and an LMS's late flag."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from coursekit.core.files import LATE_FLAG, TIMESTAMP

TimeFiles = dict[str, str]  # the text of either file or both, by its name
_DAYS_LATE = re.compile(r"^Days late: ([1-9]\d{0,3})\s*$", re.MULTILINE)


def time_files(files: dict[str, bytes]) -> TimeFiles:
    """Those of a submission's files that say when it came in. A timestamp must hold a date."""
    names = [name for name in (LATE_FLAG, TIMESTAMP) if name in files]
    found = {name: files[name].decode(errors="surrogateescape") for name in names}
    if stamp_in(found) is None:
        found.pop(TIMESTAMP, None)
    return found


def read_time_files(folder: Path) -> TimeFiles:
    """The same as ``time_files``, without reading the rest of a folder."""
    files = {}
    for name in LATE_FLAG, TIMESTAMP:
        with suppress(OSError):
            if (folder / name).is_file():
                files[name] = (folder / name).read_bytes()
    return time_files(files)


def without_time(files: dict[str, bytes]) -> dict[str, bytes]:
    """A submission's other files, which are the student's work."""
    time = time_files(files)
    return {name: content for name, content in files.items() if name not in time}


def stamp_in(time: TimeFiles) -> datetime | None:
    """The moment in the timestamp, in UTC with no zone attached, as nbgrader stores it."""
    with suppress(KeyError, ValueError, OverflowError):
        stamp: datetime = parse_utc(time[TIMESTAMP][:100].strip())
        return stamp
    return None


def flag_in(time: TimeFiles) -> int | None:
    """How many days late an LMS called the work: 0 if it did not say, None if it is not late."""
    if LATE_FLAG not in time:
        return None
    days = _DAYS_LATE.search(time[LATE_FLAG])
    return int(days[1]) if days else 0


def late_flag(days: int) -> TimeFiles:
    """The flag that ``flag_in`` reads as this many days."""
    text = "The LMS marked this submission late.\n"
    return {LATE_FLAG: f"{text}Days late: {days}\n" if days else text}
