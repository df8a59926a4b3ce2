"""Read what a marker filled in, from a workbook as their spreadsheet program saved it."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from coursekit.core.errors import CourseError
from coursekit.core.settings import MB
from coursekit.lms.csv_rows import number
from coursekit.marking.answers import Entry
from coursekit.marking.questions import Question
from coursekit.marking.workbooks import layout

LARGEST_MB = 50
_NEEDED = (layout.ID, layout.MARK, layout.COMMENT, layout.MARKER)
_MET = {"x", "y", "yes", "true", "met", "✓", "✔", "☑"}
_NOT_MET = {"n", "no", "-", "–", "—", "✗", "✘"}


@dataclass(frozen=True)
class Value:
    """One cell of a spreadsheet."""

    text: str = ""
    reads_cells: bool = False  # it is a formula over other cells
    fault: str = ""  # why the text cannot be trusted to be what the marker typed

    @property
    def is_filled(self) -> bool:
        """Whether the marker put anything here."""
        return bool(self.text or self.fault)


@dataclass(frozen=True)
class Line:
    """One answer's line in a workbook."""

    where: str
    row_id: layout.RowId | None
    rubric: dict[int, Value]  # by the number of the rubric row
    mark: Value
    comment: Value
    marker: str

    @property
    def has_points(self) -> bool:
        """Whether the marker has given points. A sum that was filled down over nothing is none."""
        is_empty_sum = self.mark.reads_cells and self.mark.text in ("", "0")
        return self._uses_rubric or (self.mark.is_filled and not is_empty_sum)

    @property
    def _uses_rubric(self) -> bool:
        return any(value.is_filled for value in self.rubric.values())

    def entry(self, question: Question) -> Entry:
        """What the line says. A cell that cannot be understood raises a CourseError."""
        if self.comment.fault:
            raise CourseError(f"The comment {self.comment.fault}.")
        earned = None
        if self._uses_rubric:
            earned = []
            for position, row in enumerate(question.rubric.rows, start=1):
                if position not in self.rubric:
                    raise CourseError(f"The column for rubric row {position} is missing.")
                earned.append(_earned(self.rubric[position], row.points, position))
        is_left_to_rows = earned is not None and not self.mark.text
        score = None if is_left_to_rows else _points(self.mark, question.out_of, "The mark")
        return Entry(score, earned, self.comment.text)


def read_lines(path: Path) -> list[Line]:
    """Every line below the headings, on every sheet. An unreadable file raises a CourseError."""
    if path.stat().st_size > LARGEST_MB * MB:
        raise CourseError(f"It is over the limit of {LARGEST_MB} MB for a workbook.")
    sheets = _csv_sheets(path) if path.suffix.lower() == ".csv" else _xlsx_sheets(path)
    lines = [line for place, rows in sheets.items() for line in _lines(place, rows)]
    if not any(line.row_id for line in lines):
        raise CourseError("It has no line with an ID that `course mark --split` wrote.")
    return lines


def _xlsx_sheets(path: Path) -> dict[str, list[list[Value]]]:
    content = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):  # on formatting that openpyxl cannot keep
            typed = load_workbook(io.BytesIO(content))
            computed = load_workbook(io.BytesIO(content), data_only=True)
    except Exception as error:  # openpyxl's errors share no base class
        raise CourseError(
            "It is not an .xlsx workbook, or is damaged or has a password. "
            "Open it, and save it as an Excel workbook (.xlsx) without one."
        ) from error
    sheets = {}
    for sheet in computed.worksheets:
        pairs = zip(typed[sheet.title].iter_rows(), sheet.iter_rows(), strict=True)
        sheets[f"{path.name}, {sheet.title}"] = [list(map(_value, *pair)) for pair in pairs]
    return sheets


def _value(typed: Any, computed: Any) -> Value:
    content, is_formula = computed.value, typed.data_type == "f"
    reads_cells = is_formula and bool(re.search(r"[A-Z]\$?\d", str(typed.value), re.IGNORECASE))
    if content is None and is_formula and computed.data_type != "str":
        return Value("", reads_cells, "is a formula that was never computed")
    if content is None or content is False:  # False is a box that nobody has ticked
        return Value()
    fault = ""
    if computed.data_type == "e":
        fault = f"is the spreadsheet's error {content}"
    elif isinstance(content, date | time | timedelta):
        fault = "was turned into a date by the spreadsheet"
    elif isinstance(content, int | float) and "%" in computed.number_format:
        fault = "is a percentage"
    text = f"{content:.12g}" if isinstance(content, float) else unescape(str(content))
    return Value(_tidy(text), reads_cells, fault)


def _csv_sheets(path: Path) -> dict[str, list[list[Value]]]:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseError("It is not UTF-8 text. Save it as .xlsx, or as CSV UTF-8.") from error
    heading = re.search(rf'{layout.ANSWER}"?([,;\t])', text, re.IGNORECASE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=heading[1] if heading else ",")
    try:
        return {path.name: [[Value(_tidy(cell)) for cell in row] for row in reader]}
    except csv.Error as error:
        raise CourseError(f"Its line {reader.line_num} cannot be read: {error}.") from error


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _lines(place: str, rows: list[list[Value]]) -> Iterator[Line]:
    columns: dict[str | int, int] = {}
    for row_number, row in enumerate(rows, start=1):
        where = f"{place}, line {row_number}"
        if _is_headings(row):
            columns = _columns(row, where)
        elif columns:
            cells = {name: row[n] if n < len(row) else Value() for name, n in columns.items()}
            yield Line(
                where=where,
                row_id=layout.RowId.read(cells[layout.ID].text),
                rubric={name: value for name, value in cells.items() if isinstance(name, int)},
                mark=cells[layout.MARK],
                comment=cells[layout.COMMENT],
                marker=cells[layout.MARKER].text,
            )
        elif any(layout.RowId.read(value.text) for value in row):
            raise CourseError(f"{where} has an ID, but the headings above it are gone or changed.")


def _is_headings(row: list[Value]) -> bool:
    """Two of the names are enough, so that a sheet that has lost a column is not passed over."""
    names = {_heading(value) for value in row} & {name.casefold() for name in _NEEDED}
    return len(names) >= 2 and not any(layout.RowId.read(value.text) for value in row)


def _heading(value: Value) -> str:
    return value.text.partition("(")[0].strip().casefold()


def _columns(row: list[Value], where: str) -> dict[str | int, int]:
    """Where each named column and each rubric row's column is."""
    columns: dict[str | int, int] = {}
    for position, value in enumerate(row):
        heading = _heading(value)
        keys: list[str | int] = [name for name in _NEEDED if name.casefold() == heading]
        if rubric_row := layout.RUBRIC_HEADING.match(heading):
            keys = [int(rubric_row[1])]
        for key in keys:
            if key in columns:
                raise CourseError(f"{where} has two columns headed {heading!r}. Rename one.")
            columns[key] = position
    if missing := [name for name in _NEEDED if name not in columns]:
        raise CourseError(f"{where} has lost the column {missing[0]}. Put it back.")
    return columns


def _earned(value: Value, points: float, position: int) -> float:
    word = value.text.casefold()
    if word in _MET:
        return points
    if not value.fault and (not word or word in _NOT_MET):
        return 0
    return _points(value, points, f"Rubric row {position}")


def _points(value: Value, out_of: float, name: str) -> float:
    if value.fault:
        raise CourseError(f"{name} {value.fault}. Type a plain number.")
    given, slash, whole = value.text.replace("\N{MINUS SIGN}", "-").partition("/")
    points = number(given)
    if points is None or (slash and number(whole) != out_of):
        raise CourseError(f"{name} is {value.text[:40]!r}, which is no number out of {out_of:g}.")
    return points
