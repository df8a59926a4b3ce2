"""Marks as a plain table, for the instructor's own records."""

import csv
import io
import re
from pathlib import Path

from coursekit.gradebook.mark import Mark
from coursekit.lms.csv_rows import BOM
from coursekit.lms.mark_text import comments_of, label, rounded, why_held_back
from coursekit.lms.remarks import Remarks

_COLUMNS = "assignment student name lms_id mark out_of late state note comments"


def plain_csv(marks: list[Mark], left_blank: Remarks) -> str:
    """Make a CSV file with a row for each mark. Those held back are added to ``left_blank``."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS.split())
    for mark in marks:
        if why := why_held_back(mark):
            left_blank.add(f"{mark.assignment}: {label(mark)}", why)
        writer.writerow(
            [
                *map(_as_text, [mark.assignment, mark.student, mark.name, mark.lms_id]),
                "" if why else rounded(mark.score or 0),
                rounded(mark.out_of) if mark.cells else "",
                "yes" if mark.late else "",
                *map(_as_text, [mark.state, why, "\n".join(comments_of(mark))]),
            ]
        )
    return BOM + text.getvalue()  # Without the byte order mark, Excel garbles names.


def is_plain_csv(path: Path) -> bool:
    """Say whether a file is a table of marks that ``plain_csv`` wrote."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        titles = re.findall(r"\w+", file.readline())
    return titles[:5] == _COLUMNS.split()[:5]


def _as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{value}" if re.match(r"\s*[-=+@]", value) else value
