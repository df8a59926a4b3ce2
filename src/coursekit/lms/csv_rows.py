"""A CSV file in which single cells can be changed, while every other byte stays."""

import csv
import io
import re
from dataclasses import dataclass

BOM = "\ufeff"  # the byte order mark, by which Excel knows UTF-8


@dataclass(eq=False)
class CsvRow:
    """One record of the file. A cell that it lacks reads as empty."""

    line: int
    written: list[str]  # the cells as the file has them, quotes and all
    values: list[str]
    ending: str
    delimiter: str

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.values) else self.values[column]

    def __setitem__(self, column: int, value: str) -> None:
        for cells in (self.written, self.values):
            cells += [""] * (column + 1 - len(cells))
        self.values[column] = value
        if self.written[column].startswith('"') or re.search(f'["\r\n{self.delimiter}]', value):
            value = '"' + value.replace('"', '""') + '"'
        self.written[column] = value

    def __str__(self) -> str:
        return self.delimiter.join(self.written) + self.ending


def read_rows(text: str, delimiter: str) -> list[CsvRow]:
    """Split text into rows. Raise csv.Error, naming the line, where a quote is not closed."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter)
    rows, first = [], 0
    for values in reader:
        record = "".join(lines[first : reader.line_num])
        written, start = [], 0
        for value in values:
            quoted = record.startswith('"', start)
            cell = '"' + value.replace('"', '""') + '"' if quoted else value
            if not record.startswith(cell, start):
                raise csv.Error(f"line {first + 1} has a quote that is not closed where it should")
            written.append(cell)
            start += len(cell) + 1
        ending = record[max(start - 1, 0) :]
        rows.append(CsvRow(first + 1, written, [v.strip() for v in values], ending, delimiter))
        first = reader.line_num
    return rows


def find_column(header: CsvRow, *titles: str) -> int | None:
    """Find the column with the first of these lower-case titles that the header has."""
    present = [" ".join(value.replace("_", " ").casefold().split()) for value in header.values]
    for title in titles:
        if title in present:
            return present.index(title)
    return None


def number(text: str) -> float | None:
    """Read a number with a decimal point or comma. Where both occur, the last is the decimal."""
    digits = re.sub(r"[ '\xa0\u202f]", "", text).replace(",", ".")
    if "," in text and "." in text:
        digits = digits.replace(".", "", digits.count(".") - 1)
    return float(digits) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", digits) else None
