"""Every hand-in that was collected for one student, oldest first, and what each said of its time.

Which version counts and how late it is both follow from this list: see docs/marks.md.
"""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from coursekit.core.errors import CourseError
from coursekit.core.files import LATE_FLAG, TIMESTAMP, digest, tree_digest, write_if_changed
from coursekit.core.hand_in_time import TimeFiles, time_files, without_time
from coursekit.lms.hand_in import FOLDER, stamp_seconds

FORMAT = 2
FILE = "hand_ins.json"
# Format 1 kept, for each kind of download, the highest recency and the digests of its versions.
_FORMAT_1_FILE = "received.json"


@dataclass(frozen=True)
class Entry:
    """One hand-in."""

    lms: str  # a platform's key, or FOLDER
    recency: int  # as a HandIn's
    version: str  # the digest of its files
    work: str = ""  # the digest of what the student wrote, by whatever way it came
    time: TimeFiles | None = None  # None if it has no time of its own; empty if "not late"

    @classmethod
    def of(cls, lms: str, recency: int, files: dict[str, bytes], time: TimeFiles | None) -> Self:
        """Describe a hand-in by its files."""
        work = without_time(files)
        notebooks = [name for name in work if name.endswith(".ipynb")]
        if len(notebooks) == 1:  # a plain folder renames a lone notebook
            work[".ipynb"] = work.pop(notebooks[0])
        content = digest(part for item in sorted(work.items()) for part in item)
        return cls(lms, recency, tree_digest(dict(sorted(files.items()))), content, time)

    def is_same_as(self, other: "Entry") -> bool:
        """Whether two entries are one hand-in, collected twice."""
        return (self.lms, self.recency, self.version) == (other.lms, other.recency, other.version)

    def has_work_of(self, other: "Entry") -> bool:
        """Whether two hand-ins hold the same work."""
        return self.version == other.version or bool(self.work and self.work == other.work)


@dataclass
class History:
    """One student's hand-ins of one assignment. The last is the work that counts."""

    entries: list[Entry] = field(default_factory=list)

    def highest_recency(self, lms: str) -> int:
        """That of the newest dated hand-in from one kind of download, or 0."""
        return max((entry.recency for entry in self.entries if entry.lms == lms), default=0)

    @property
    def time(self) -> TimeFiles:
        """The time of the newest hand-in that has one.

        Where the same work came in several ways, each way's last word on it is kept, so that the
        order of collecting does not choose between a timestamp and a flag.
        """
        timed = [entry for entry in self.entries if entry.time is not None]
        words = {entry.lms: entry.time or {} for entry in timed if entry.has_work_of(timed[-1])}
        own = words.pop(FOLDER, {})
        # Moodle comes last in the alphabet, and says more than Canvas does.
        return (words[max(words)] if words else {}) | own

    def add(self, new: Entry) -> bool:
        """Put a hand-in in its place. Return whether it is new work, and newer than all before."""
        same_way = [entry for entry in self.entries if entry.lms == new.lms]
        highest = self.highest_recency(new.lms)
        # A download's date may be that of downloading, so it cannot renew the very same files.
        is_dated_newer = 0 < highest < new.recency and same_way[-1].version != new.version
        same_work = [number for number, entry in enumerate(self.entries) if new.has_work_of(entry)]
        if known := next(filter(new.is_same_as, same_way), None):
            if new.time is not None:
                self.entries[self.entries.index(known)] = new
        elif 0 < new.recency < highest:
            newer = next(entry for entry in same_way if entry.recency > new.recency)
            self.entries.insert(self.entries.index(newer), new)
        elif same_work and not is_dated_newer:
            self.entries.insert(same_work[-1] + 1, new)
        else:
            self.entries.append(new)
            return True
        return False

    def start_again(self, new: Entry) -> None:
        """Make a hand-in the newest whatever its date, as when the student's folder was deleted."""
        for number, entry in enumerate(self.entries):
            if entry.lms == new.lms and entry.recency > new.recency:
                self.entries[number] = replace(entry, recency=0)
        self._put_last(new)

    def take_in(self, present: dict[str, bytes]) -> None:
        """Learn a time that stands in submitted/ but came from nbgrader, a person or format 1."""
        found, known = time_files(present), self.time
        if TIMESTAMP in found and found[TIMESTAMP] != known.get(TIMESTAMP):
            own = {name: data for name, data in present.items() if name != LATE_FLAG}
            stamp = {TIMESTAMP: found[TIMESTAMP]}
            self._put_last(Entry.of(FOLDER, stamp_seconds(found), own, stamp))
        if LATE_FLAG in found and found[LATE_FLAG] != self.time.get(LATE_FLAG):
            flag = {LATE_FLAG: found[LATE_FLAG]}
            from_lms = [n for n, entry in enumerate(self.entries) if entry.lms != FOLDER]
            if from_lms:
                self.entries[from_lms[-1]] = replace(self.entries[from_lms[-1]], time=flag)
            else:
                self._put_last(Entry.of(FOLDER, 0, present, found))

    def _put_last(self, new: Entry) -> None:
        """A hand-in that is known already moves, and keeps its time if it now comes with none."""
        known = next(filter(new.is_same_as, self.entries), None)
        if known:
            self.entries.remove(known)
        self.entries.append(known if known and new.time is None else new)


def read_history(versions: Path, present: dict[str, bytes]) -> History:
    """Read a student's history from their folder in collected/. ``present`` is their work now."""
    path = versions / FILE if (versions / FILE).exists() else versions / _FORMAT_1_FILE
    try:
        stored = json.loads(path.read_bytes())
        if path.name == _FORMAT_1_FILE:
            history = _from_format_1(stored, present)
        elif stored["format"] == FORMAT:
            history = History([Entry(**entry) for entry in stored["entries"]])
        else:
            raise CourseError(f"{path} was written by a later release. Upgrade to use it.")
    except FileNotFoundError:
        history = History()
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise CourseError(f"{path} is damaged. Delete it and collect again.") from error
    history.take_in(present)
    return history


def write_history(versions: Path, history: History) -> None:
    """Store a student's history if it has changed, with one hand-in on each line."""
    lines = ",\n".join(json.dumps(vars(entry)) for entry in history.entries)
    write_if_changed(
        versions / FILE, f'{{"format": {FORMAT}, "entries": [\n{lines}\n]}}\n'.encode()
    )
    (versions / _FORMAT_1_FILE).unlink(missing_ok=True)


def _from_format_1(receipt: dict[str, tuple[int, list[str]]], present: dict[str, bytes]) -> History:
    """Format 1 did not order the kinds of download, so the one whose work is present goes last."""
    here = Entry.of(
        "", 0, {name: data for name, data in present.items() if name != LATE_FLAG}, None
    )
    entries = []
    for lms in sorted(receipt, key=lambda lms: receipt[lms][1][-1:] == [here.version]):
        recency, versions = receipt[lms]
        for version in versions:
            work = here.work if version == here.version else ""
            entries.append(Entry(lms, recency if version == versions[-1] else 0, version, work))
    return History(entries)
