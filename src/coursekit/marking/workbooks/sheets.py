"""The cells of a spreadsheet file, with whatever suggests that one is not what was typed."""

import csv
import io
import re
import warnings
from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from coursekit.core.errors import CourseError
from coursekit.core.settings import MB
from coursekit.gradebook.mark import trimmed
from coursekit.marking.workbooks import layout

LARGEST_MB = 50
_DATE = "was turned into a date by the spreadsheet. Type a plain number"
_PERCENTAGE = "is a percentage. Give points"
_REFERENCE = re.compile(r"[A-Z]\$?\d|\[", re.IGNORECASE)
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_OFFICE, _TABLE, _TEXT = (f"{_ODF}{name}:1.0}}" for name in ("office", "table", "text"))
_MOST_REPEATS = 200  # an .ods sheet ends in an empty row that is repeated a million times


@dataclass(frozen=True)
class Value:
    """One cell of a spreadsheet."""

    typed: str = ""
    reads_cells: bool = False  # it is a formula over other cells
    fault: str = ""  # why the text cannot be trusted to be what the marker typed

    @property
    def text(self) -> str:
        """What was typed, without the white space around it."""
        return self.typed.replace("\r\n", "\n").strip()

    @property
    def as_comment(self) -> str:
        """What was typed, indentation and all, less a space that only wards off a formula."""
        return re.sub(r"\A (?=\s*[=+@-])", "", trimmed(self.typed))

    @property
    def is_filled(self) -> bool:
        """Whether the marker put anything here."""
        return bool(self.text or self.fault)


Sheets = dict[str, list[list[Value]]]


def read_sheets(path: Path) -> Sheets:
    """The rows of each sheet of an .xlsx, .ods or .csv file, by the sheet's name."""
    if path.stat().st_size > LARGEST_MB * MB:
        raise CourseError(f"It is over the limit of {LARGEST_MB} MB for a workbook.")
    content, suffix = path.read_bytes(), path.suffix.lower()
    if suffix == ".csv":
        return _csv_sheets(content)
    try:
        return _ods_sheets(content) if suffix == ".ods" else _xlsx_sheets(content)
    except Exception as error:  # the errors of openpyxl, zipfile and XML share no base class
        raise CourseError(
            "It is damaged, has a password, or is not .xlsx, .ods or .csv. "
            "Open it, and save it as an Excel workbook (.xlsx) with no password."
        ) from error


def _xlsx_sheets(content: bytes) -> Sheets:
    with warnings.catch_warnings(action="ignore"):  # on formatting that openpyxl cannot keep
        typed = load_workbook(io.BytesIO(content), read_only=True)
        computed = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for both in zip(typed.worksheets, computed.worksheets, strict=True):
            for sheet in both:
                sheet.reset_dimensions()  # some programs state a wrong size
            pairs = zip(*both, strict=True)
            sheets[both[0].title] = [list(map(_xlsx_value, *pair)) for pair in pairs]
    return sheets


def _xlsx_value(typed: Any, computed: Any) -> Value:
    content, is_formula = computed.value, typed.data_type == "f"
    reads_cells = is_formula and bool(_REFERENCE.search(str(typed.value)))
    if content is None and is_formula and computed.data_type != "str":
        return Value("", reads_cells, "is a formula that was never computed")
    if content is None or content is False:  # False is a box that nobody has ticked
        return Value()
    fault = ""
    if computed.data_type == "e":
        fault = f"is the spreadsheet's error {content}"
    elif isinstance(content, date | time | timedelta):
        fault = _DATE
    elif isinstance(content, int | float) and "%" in computed.number_format:
        fault = _PERCENTAGE
    text = f"{content:.12g}" if isinstance(content, float) else unescape(str(content))
    return Value(text, reads_cells, fault)


def _ods_sheets(content: bytes) -> Sheets:
    """Read from the XML itself, since pandas and the like do not say what was a formula."""
    document = ElementTree.fromstring(ZipFile(io.BytesIO(content)).read("content.xml"))
    sheets: Sheets = {}
    for table in document.iter(f"{_TABLE}table"):
        rows = sheets[table.get(f"{_TABLE}name", "")] = []
        for row in table.iter(f"{_TABLE}table-row"):
            values = []
            for cell in row:
                values += [_ods_value(cell)] * _repeats(cell, "columns")
            rows += [values] * _repeats(row, "rows")
    return sheets


def _repeats(element: ElementTree.Element, kind: str) -> int:
    return min(int(element.get(f"{_TABLE}number-{kind}-repeated", 1)), _MOST_REPEATS)


def _ods_value(cell: ElementTree.Element) -> Value:
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " " * int(space.get(f"{_TEXT}c", 1))
    for name, character in ("tab", "\t"), ("line-break", "\n"):
        for element in cell.iter(f"{_TEXT}{name}"):
            element.text = character
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p"))
    text = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}boolean-value") or shown
    faults = {"date": _DATE, "time": _DATE, "percentage": _PERCENTAGE}
    fault = faults.get(cell.get(f"{_OFFICE}value-type", ""), "")
    formula = cell.get(f"{_TABLE}formula", "")
    if formula and shown.startswith(("#", "Err:")):
        fault = f"is the spreadsheet's error {shown}"
    return Value("" if text == "false" else text, bool(_REFERENCE.search(formula)), fault)


def _csv_sheets(content: bytes) -> Sheets:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CourseError("It is not UTF-8 text. Save it as .xlsx, or as CSV UTF-8.") from error
    heading = re.search(rf'{layout.ANSWER}"?([,;\t])', text, re.IGNORECASE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=heading[1] if heading else ",")
    try:
        return {"": [[Value(cell) for cell in row] for row in reader]}
    except csv.Error as error:
        raise CourseError(f"Its line {reader.line_num} cannot be read: {error}.") from error
