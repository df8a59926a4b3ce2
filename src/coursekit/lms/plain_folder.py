"""Sort work that came from no LMS: one notebook or one folder for each student."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from coursekit.core.files import TIMESTAMP, encodable
from coursekit.core.hand_in_time import time_files
from coursekit.lms.download import File
from coursekit.lms.hand_in import FOLDER, HandIn, original_stem, stamp_seconds
from coursekit.lms.remarks import Remarks


def sort_folder(
    files: list[File],
    assignment: str,
    assignments: list[str],
    notebooks: set[str],
    unplaced: Remarks,
) -> list[HandIn]:
    """Sort files by the student whom they, or their folders, are named after.

    ``assignments`` are all of the course's, and ``notebooks`` are the names of this one's.
    """
    depth = _wrapping_depth([file for file in files if file.is_notebook], assignments, notebooks)
    by_label: dict[str, dict[PurePosixPath, HandIn]] = defaultdict(dict)
    titles = "|".join(map(re.escape, sorted({assignment, *notebooks}, key=len, reverse=True)))
    for file in files:
        top, *inner = file.path.parts[depth:] or [""]
        source = PurePosixPath(*file.path.parts[: depth + 1])
        if len(inner) > 1 and inner[0] in assignments:
            # This is nbgrader's own layout, which holds the other assignments too.
            if inner[0] != assignment:
                continue
            inner = inner[1:]
        # "ana_01_iqr.ipynb" is the same Ana as "ana_02_mad.ipynb".
        label = top if inner else re.sub(r"(?i)( ?\(\d+\))?\.ipynb.*", "", top)
        label = re.sub(rf"(?i)^(?:{titles})(?:-\d$|[-_ ]+|$)|[-_ ]+(?:{titles})$", "", label)
        if not inner and file.path.suffix.lower() == ".zip":
            reason = (
                "a zip archive, which is not unpacked: if it is the download, collect it by its "
                "own name; if it is one student's, unpack it into a folder named after them"
            )
            unplaced.add(str(file.path), reason)
            continue
        if not label or not (inner or file.is_notebook):
            unplaced.add(str(file.path), "whose is it? Put it in a folder named after its student")
            continue
        label = encodable(unicodedata.normalize("NFC", label))
        hand_in = by_label[label].setdefault(source, HandIn(FOLDER, label, label))
        lone_name = f"{min(notebooks)}.ipynb" if len(notebooks) == 1 else top
        hand_in.add("/".join(inner) or lone_name, file)
    hand_ins = []
    for label, sources in by_label.items():
        for source, hand_in in sources.items():
            if len(sources) == 1:
                hand_ins.append(replace(hand_in, recency=_handed_in_at(hand_in)))
            else:
                fault = f"more than one is named for {label}: rename or remove one"
                unplaced.add(str(source), fault)
    return hand_ins


def _handed_in_at(hand_in: HandIn) -> int:
    """The time that nbgrader's exchange recorded, if it did."""
    with suppress(KeyError, OSError):
        if (file := hand_in.files[TIMESTAMP]).size < 100:
            return stamp_seconds(time_files({TIMESTAMP: file.read()}))
    return 0


def _wrapping_depth(files: list[File], assignments: list[str], notebooks: set[str]) -> int:
    """How many folders enclose the whole class. One student's own folder is not among them."""
    depth, titles = 0, {*assignments, *notebooks}
    while len({file.path.parts[depth] for file in files}) == 1:
        paths = [file.path.parts[depth + 1 :] for file in files]
        if not all(paths):
            break
        like_one_student = 0
        for parts in paths:
            if parts[0] in assignments:
                parts = parts[1:]
            if len(parts) == 1 and (len(paths) == 1 or original_stem(parts[0], titles) in titles):
                like_one_student += 1
        if 2 * like_one_student > len(paths):
            break
        depth += 1
    return depth
