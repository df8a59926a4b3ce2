"""Recognise a download by its file names, and sort its files by who handed them in."""

import re
import unicodedata
from calendar import timegm
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from nbgrader.utils import parse_utc

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import LATE_FLAG, NOTEBOOK_ENDING, TIMESTAMP, encodable
from coursekit.lms.download import File
from coursekit.lms.notes import Notes

EARLIER = "earlier/"
_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|[1-9][0-9]*)_"
    r"(?:(?P<upload>[1-9][0-9]*)_(?P<file>.+)|(?P<page>text\.html|link\.html))"
)
_MOODLE = re.compile(
    r"(?:.*?/)??(?P<name>[^/]*?)_(?P<id>[0-9]+)_assignsubmission_[a-z0-9]+(?:_?/|_)(?P<file>.+)"
)
_COPY = re.compile(r"(?: ?\(\d+\)|-\d\d?)+$")


@dataclass(eq=False)
class HandIn:
    lms: str  # "canvas", "moodle" or "folder"
    id: str  # what this download knows the person by
    name: str
    files: dict[str, File] = field(default_factory=dict)
    late: bool | None = None  # None where the download does not say
    order: int = 0  # grows with each resubmission; 0 where the download does not say
    anonymous: bool = False

    def __str__(self) -> str:
        return self.name if self.lms == "folder" else f"{self.name or 'anonymous'} ({self.id})"

    def add(self, name: str, file: File) -> None:
        """Keep a file under a name that the grader sees and that replaces no other."""
        name = re.sub(NOTEBOOK_ENDING, ".ipynb", name)
        path = PurePosixPath(re.sub(r'(?:^|(?<=/))[./]|[\x00-\x1f\\:*?"<>|]', "_", name))
        # Only the LMS may say when work came in.
        taken = {*map(str.casefold, self.files), *([LATE_FLAG, TIMESTAMP] * (self.lms != "folder"))}
        while str(path).casefold() in taken:
            path = path.with_name(f"_{path.name}")
        self.files[str(path)] = file


def sort_files(course: Course, assignment: str, files: list[File], unplaced: Notes) -> list[HandIn]:
    expected = notebook_names(course, assignment)
    moodle = {file: match for file in files if (match := _MOODLE.fullmatch(str(file.path)))}
    canvas = {file: match for file in files if (match := _CANVAS.fullmatch(file.path.name))}
    notebooks = list(filter(_is_notebook, files))
    # A name such as lab_1_2_final.ipynb in each student's folder only looks like Canvas's.
    users = {match["id"] for match in canvas.values()}
    folders = {file.path.parent for file in canvas}
    is_canvas = 2 * len(canvas) >= len(notebooks) and len(users) >= len(folders) > 0
    if moodle or is_canvas:
        for file in files:
            if file not in (moodle or canvas):
                lms = "Moodle" if moodle else "Canvas"
                unplaced.add(str(file.path), f"not named as {lms} names a student's file")
        hand_ins = _moodle(moodle) if moodle else _canvas(canvas, expected, unplaced)
    else:
        hand_ins = _folder(files, assignment, course.assignments(), expected, unplaced)
    _refuse_other_assignment(course, expected, hand_ins)
    return hand_ins


def notebook_names(course: Course, assignment: str) -> set[str]:
    return {path.stem for path in course.notebooks(assignment)}


def _is_notebook(file: File) -> bool:
    return ".ipynb" in file.path.name.lower()


def _original(name: str, expected: set[str]) -> str:
    """A file's stem, without the -1 or (1) that Canvas and browsers add to a second copy."""
    stem = PurePosixPath(name).stem
    known = [e for e in expected if stem == e or (stem.startswith(e) and _COPY.match(stem, len(e)))]
    return max(known, key=len, default=_COPY.sub("", stem))


def named_for(hand_in: HandIn, theirs: set[str], expected: set[str]) -> bool:
    """Whether its notebooks have another assignment's names, and none of this one's."""
    found = {_original(name, theirs) for name in hand_in.files}
    return bool(found & (theirs - expected) and not found & expected)


def _refuse_other_assignment(course: Course, expected: set[str], hand_ins: list[HandIn]) -> None:
    for other in course.assignments():
        theirs = notebook_names(course, other)
        count = sum(named_for(hand_in, theirs, expected) for hand_in in hand_ins)
        if count >= 3 and 2 * count > len(hand_ins):
            raise CourseError(
                f"This looks like the download for {other}: {count} of its {len(hand_ins)} "
                "submissions are named so. Nothing was collected."
            )


def _moodle(matches: dict[File, re.Match[str]]) -> list[HandIn]:
    found: dict[str, HandIn] = {}
    for file, match in matches.items():
        name = unicodedata.normalize("NFC", match["name"])
        hand_in = found.setdefault(match["id"], HandIn("moodle", match["id"], name))
        hand_in.add(match["file"], file)
        hand_in.order = max(hand_in.order, file.zipped_at)
    # Blind marking calls everyone "Participant", in the instructor's language.
    names = {hand_in.name for hand_in in found.values()}
    if names == {"Participant"} or (len(names) == 1 and len(found) > 3):
        return [replace(hand_in, name="", anonymous=True) for hand_in in found.values()]
    return list(found.values())


def _canvas(
    matches: dict[File, re.Match[str]], expected: set[str], unplaced: Notes
) -> list[HandIn]:
    uploads = defaultdict(list)
    for file, match in sorted(matches.items(), key=lambda item: -int(item[1]["upload"] or 0)):
        uploads[match["id"]].append((file, match))
    found = []
    for user, own in uploads.items():
        if len({match["name"] for _, match in own}) > 1:
            for file, _ in own:
                unplaced.add(
                    str(file.path),
                    f"one Canvas id, {user}, comes with several names: collect each download by "
                    "itself, or name each file after its student alone",
                )
            continue
        newest = own[0][1]
        hand_in = HandIn(
            "canvas",
            user,
            unicodedata.normalize("NFC", newest["name"] or ""),
            late=bool(newest["late"]),
            order=int(newest["upload"] or 0),
            anonymous=user.startswith("anon_"),
        )
        seen = set()
        for file, match in own:
            name = original = match["file"] or match["page"]
            if name.endswith(".ipynb"):
                stem = _original(name, expected)
                original = f"{stem}.ipynb"
                name = original if stem in expected else name
            # The grader prefers the newest, unless that is a blank copy or no assignment at all.
            hand_in.add(f"{EARLIER}{file.path.name}" if original in seen else name, file)
            seen.add(original)
        found.append(hand_in)
    return sorted(found, key=str)


def _folder(
    files: list[File], assignment: str, assignments: list[str], expected: set[str], unplaced: Notes
) -> list[HandIn]:
    depth = _wrapping(list(filter(_is_notebook, files)), assignments, expected)
    owned: dict[str, dict[PurePosixPath, HandIn]] = defaultdict(dict)
    titles = "|".join(map(re.escape, sorted({assignment, *expected}, key=len, reverse=True)))
    for file in files:
        top, *inner = file.path.parts[depth:] or [""]
        source = PurePosixPath(*file.path.parts[: depth + 1])
        if len(inner) > 1 and inner[0] in assignments and inner.pop(0) != assignment:
            continue  # nbgrader's own layout, which holds the other assignments too
        # "ana_01_iqr.ipynb" is the same Ana as "ana_02_mad.ipynb".
        label = top if inner else re.sub(r"(?i)( ?\(\d+\))?\.ipynb.*", "", top)
        label = re.sub(rf"(?i)^(?:{titles})(?:-\d$|[-_ ]+|$)|[-_ ]+(?:{titles})$", "", label)
        if not label or not (inner or _is_notebook(file)):
            unplaced.add(str(file.path), "whose is it? Put it in a folder named after its student")
            continue
        label = encodable(unicodedata.normalize("NFC", label))
        hand_in = owned[label].setdefault(source, HandIn("folder", label, label))
        alone = f"{min(expected)}.ipynb" if len(expected) == 1 else top
        hand_in.add("/".join(inner) or alone, file)
    found: list[HandIn] = []
    for label, sources in owned.items():
        if len(sources) == 1:
            found += (replace(one, order=_handed_in_at(one)) for one in sources.values())
            continue
        for source in sources:
            unplaced.add(str(source), f"more than one is named for {label}: rename or remove one")
    return found


def _handed_in_at(hand_in: HandIn) -> int:
    """The time that nbgrader's exchange recorded, if it did."""
    with suppress(KeyError, ValueError, OverflowError, OSError):
        if (file := hand_in.files[TIMESTAMP]).size < 100:
            return timegm(parse_utc(file.read().decode().strip()).timetuple())
    return 0


def _wrapping(notebooks: list[File], assignments: list[str], expected: set[str]) -> int:
    """How many folders enclose the whole class. One student's own folder is not among them."""
    depth, titles = 0, {*assignments, *expected}
    while len({file.path.parts[depth] for file in notebooks}) == 1:
        inside = [file.path.parts[depth + 1 :] for file in notebooks]
        if not all(inside):
            break
        inside = [parts[1:] if parts[0] in assignments else parts for parts in inside]
        own = [
            len(p) == 1 and (len(inside) == 1 or _original(p[0], titles) in titles) for p in inside
        ]
        if 2 * sum(own) > len(own):
            break
        depth += 1
    return depth
