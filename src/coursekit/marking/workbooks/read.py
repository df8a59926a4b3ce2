"""Read what a marker filled in, from a workbook as their spreadsheet program saved it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from coursekit.core.errors import CourseError
from coursekit.lms.csv_rows import number
from coursekit.marking.answers import Entry
from coursekit.marking.questions import Question
from coursekit.marking.workbooks import layout
from coursekit.marking.workbooks.sheets import Value, read_sheets

_NEEDED = (layout.ID, layout.MARK, layout.COMMENT, layout.MARKER)
_MET = {"x", "y", "yes", "true", "met", "✓", "✔", "☑"}
_NOT_MET = {"n", "no", "-", "–", "—", "✗", "✘"}


@dataclass(frozen=True)
class Line:
    """One answer's line in a workbook."""

    where: str
    row_id: layout.RowId | None
    rubric: dict[int, Value]  # by the number of the rubric row
    mark: Value
    comment: Value
    marker: str
    extra: Value

    @property
    def keep_extra(self) -> bool | None:
        """The decision on extra credit, if any. One that is not understood raises a CourseError."""
        word = self.extra.text.casefold()
        if self.extra.is_filled and word not in ("keep", "drop"):
            raise CourseError(f"The extra credit is {self.extra.text[:40]!r}: write keep or drop.")
        return word == "keep" if word else None

    @property
    def has_points(self) -> bool:
        """Whether the marker has given points. A sum that was filled down over nothing is none."""
        is_empty_sum = self.mark.reads_cells and self.mark.text in ("", "0")
        return self.uses_rubric or (self.mark.is_filled and not is_empty_sum)

    @property
    def uses_rubric(self) -> bool:
        """Whether the marker has filled in any rubric row."""
        return any(value.is_filled for value in self.rubric.values())

    def entry(self, question: Question) -> Entry:
        """What the line says. A cell that cannot be understood raises a CourseError."""
        if self.comment.fault:
            raise CourseError(f"The comment {self.comment.fault}.")
        earned = None
        if self.uses_rubric:
            earned = []
            for position, row in enumerate(question.rubric.rows, start=1):
                if position not in self.rubric:
                    raise CourseError(f"The column for rubric row {position} is missing.")
                earned.append(_earned(self.rubric[position], row.points, position))
        is_left_to_rows = earned is not None and not self.mark.text
        score = None if is_left_to_rows else _points(self.mark, question.out_of, "The mark")
        return Entry(score, earned, self.comment.as_comment)


def read_lines(path: Path) -> list[Line]:
    """Every line below the headings, on every sheet. An unreadable file raises a CourseError."""
    lines: list[Line] = []
    for name, rows in read_sheets(path).items():
        place = f"{path.name}, {name}" if name else path.name
        lines += _doubt_zeros(list(_lines(place, rows)))
    if not any(line.row_id for line in lines):
        raise CourseError("It has no line with an ID that `course mark --split` wrote.")
    return lines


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
                extra=cells.get(layout.EXTRA, Value()),
            )
        elif any(layout.RowId.read(value.text) for value in row):
            raise CourseError(f"{where} has an ID, but the headings above it are gone or changed.")


def _doubt_zeros(lines: list[Line]) -> Iterator[Line]:
    """Where marks are sums whose formulas were lost, as in a CSV file, 0 may mean "not marked"."""
    has_sums = any(line.uses_rubric and line.mark.text for line in lines)
    fault = "is 0 beside empty rubric rows, so it may be a sum of nothing. Put 0 in a row too"
    for line in lines:
        is_bare_zero = number(line.mark.text) == 0 and not line.uses_rubric
        if has_sums and is_bare_zero and not line.mark.reads_cells:
            line = replace(line, mark=replace(line.mark, fault=fault))
        yield line


def _is_headings(row: list[Value]) -> bool:
    """Two of the names are enough, so that a sheet that has lost a column is not passed over."""
    names = {_heading(value) for value in row} & {name.casefold() for name in _NEEDED}
    return len(names) >= 2 and not any(layout.RowId.read(value.text) for value in row)


def _heading(value: Value) -> str:
    return normalize("NFKC", value.text).partition("(")[0].strip().casefold()


def _columns(row: list[Value], where: str) -> dict[str | int, int]:
    """Where each named column and each rubric row's column is."""
    columns: dict[str | int, int] = {}
    for position, value in enumerate(row):
        heading = _heading(value)
        known = (*_NEEDED, layout.EXTRA)
        keys: list[str | int] = [name for name in known if name.casefold() == heading]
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
        raise CourseError(f"{name} {value.fault}.")
    # Keyboards for Chinese and Japanese type full-width digits.
    typed = normalize("NFKC", value.text).replace("\N{MINUS SIGN}", "-")
    given, slash, whole = typed.partition("/")
    points = number(given)
    if points is None or (slash and number(whole) != out_of):
        raise CourseError(f"{name} is {value.text[:40]!r}, which is no number out of {out_of:g}.")
    return points
