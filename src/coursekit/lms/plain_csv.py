"""Marks as a plain table, for the instructor's own records."""

import csv
import io
import re
from pathlib import Path

from coursekit.gradebook.mark import Mark
from coursekit.gradebook.term import Term, Total
from coursekit.lms.csv_rows import BOM
from coursekit.lms.mark_text import comments_of, label, rounded, why_held_back
from coursekit.lms.remarks import Remarks

_COLUMNS = [
    "assignment",
    "student",
    "name",
    "lms_id",
    "mark",
    "out_of",
    "late",
    "state",
    "note",
    "comments",
    "section",
    "term_total",
    "term_state",
]


def plain_csv(marks: list[Mark], term: Term, removed: list[str], left_blank: Remarks) -> str:
    """Make a CSV file with a row for each mark, which also gives its student's term total.

    ``removed`` are the assignments that left the course. Marks that are held back are added to
    ``left_blank``.
    """
    totals = {total.student: total for total in term.totals}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for mark in marks:
        total = totals.get(mark.student)
        if why := why_held_back(mark):
            left_blank.add(f"{mark.assignment}: {label(mark)}", why)
        notes = [why, mark.excuse]
        if mark.assignment in removed:
            notes.append("a removed module, outside the term total")
        elif total and mark.assignment in total.dropped:
            notes.append("dropped from the term total")
        note, comments = "; ".join(filter(None, notes)), "\n".join(comments_of(mark))
        writer.writerow(
            [
                *map(as_text, [mark.assignment, mark.student, mark.name, mark.lms_id]),
                "" if why else rounded(mark.score or 0),
                rounded(mark.out_of) if mark.out_of else "",
                "yes" if mark.late else "",
                *map(as_text, [mark.state, note, comments, mark.section]),
                *_term_cells(total),
            ]
        )
    return BOM + text.getvalue()  # Without the byte order mark, Excel garbles names.


def is_plain_csv(path: Path) -> bool:
    """Say whether a file is a table of marks that ``plain_csv`` wrote."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        titles = re.findall(r"\w+", file.readline())
    return titles[:5] == _COLUMNS[:5]


def _term_cells(total: Total | None) -> list[str]:
    """A total that may still change is left blank, as a mark is."""
    if total and total.final and total.percent is not None:
        return [rounded(total.percent), "final"]
    if total and total.pending:
        return ["", f"waits for {', '.join(total.pending)}"]
    return ["", "no mark counts"]


def as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{value}" if re.match(r"\s*[-=+@]", value) else value
