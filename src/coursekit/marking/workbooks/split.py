"""Share the answers that await a mark among markers, and write each marker's workbook."""

import io
import re
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.files import write_whole
from coursekit.gradebook.mark import trimmed
from coursekit.gradebook.reader import read_marks
from coursekit.marking.answers import answer_in
from coursekit.marking.questions import Question, questions_in
from coursekit.marking.views import Shown, render, shown_for
from coursekit.marking.workbooks import layout
from coursekit.notebook.blueprint import load_assignment

Share = dict[Question, list[Shown]]

_LONGEST_TEXT = 30_000  # Excel's cells hold 32,767 characters
_TALLEST_ROW = 409  # Excel's limit, in points
_ANSWER_WIDTH = 75  # in characters
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PASTED_PICTURE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+")
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_CENTRED = Alignment(horizontal="center", vertical="top")
_RULED = Border(*[Side(style="thin", color="D0D0D0")] * 4)
_TO_FILL_IN = PatternFill("solid", fgColor="FFF9E5")
_HEADING = PatternFill("solid", fgColor="EAF3FA")
_INSTRUCTIONS = (
    "Each question has a sheet. Fill in its yellow cells: the points for each rubric row that is "
    "met, or else the Mark. If no row is met, put 0 in one. A line that you leave empty stays "
    "unmarked. The student sees the rubric rows and your Comment.",
    "{page}, beside this file, shows the same answers with their figures and formulas.",
    "You can sort and filter whole lines. Keep the ID column, and send this file back.",
)


def split_answers(
    course: Course, assignments: Sequence[str], markers: Sequence[str], folder: Path
) -> dict[Path, int]:
    """Write a workbook and a page of answers for each assignment and marker. Neither has names.

    Returns each workbook's path, with the number of answers in it.
    """
    file_names = [re.sub(r"[^\w-]+", "-", marker) for marker in markers]
    if len({name.casefold() for name in file_names}) < len(markers):
        raise CourseError(f"Give each marker a different name, not {', '.join(markers)}.")
    planned = {}
    for assignment in assignments:
        shares = _shares(course, assignment, len(markers))
        for marker, file_name, share in zip(markers, file_names, shares, strict=True):
            if share:
                planned[folder / f"{assignment}-{file_name}.xlsx"] = marker, share
    for path in filter(Path.exists, planned):
        raise CourseError(f"{path} exists, and may hold marks. Move it, or give another --out.")
    for path, (marker, share) in planned.items():
        page = path.with_suffix(".html")
        write_whole(page, render("reading.html", marker=marker, share=share, workbook=path.name))
        write_whole(path, _workbook(share, marker, page.name))
    return {path: sum(map(len, share.values())) for path, (_, share) in planned.items()}


def _shares(course: Course, assignment: str, markers: int) -> list[Share]:
    """Deal the answers out in turn, so that no marker has two more than another."""
    shares: list[Share] = [{} for _ in range(markers)]
    marks = read_marks(course, assignment)
    dealt = 0
    for question in questions_in(load_assignment(course, assignment)) if marks else []:
        answers = [answer for mark in marks if (answer := answer_in(course, mark, question))]
        waiting = [answer for answer in answers if answer.points.awaiting]
        for answer in sorted(waiting, key=lambda answer: answer.id):
            shares[dealt % markers].setdefault(question, []).append(shown_for(answer))
            dealt += 1
    return shares


def _workbook(share: Share, marker: str, page: str) -> bytes:
    book = Workbook()
    guide = book.worksheets[0]
    guide.title = "Read me"
    guide.column_dimensions["A"].width = 120
    lines = [(line.format(page=page), False) for line in _INSTRUCTIONS]
    for number, (question, answers) in enumerate(share.items(), start=1):
        lines += [("", False), (f"Question {number}. {question.title}", True)]
        lines += [(question.asked, False), ("Model answer", True), (question.model, False)]
        _fill_sheet(book.create_sheet(f"Question {number}"), question, answers, marker)
    for row, (text, is_heading) in enumerate(lines, start=1):
        _write_text(guide.cell(row, 1), text).font = Font("Calibri", 11, bold=is_heading)
        guide.row_dimensions[row].height = _height(text, 120)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _head_columns(sheet: Any, question: Question, answers: int, has_extra: bool) -> int:
    """Write the headings, limit what the columns of points accept, and count the columns."""
    # Each column's heading and width, and the points that it takes.
    columns: list[tuple[str, int, float | None]] = [
        (layout.NUMBER, 6, None),
        (layout.ANSWER, _ANSWER_WIDTH, None),
    ]
    for number, row in enumerate(question.rubric.rows, start=1):
        text = f"{question.rubric.lead} {row.text}".strip()
        columns.append((f"Row {number} (0 to {row.points:g})\n{text}", 17, row.points))
    columns.append((f"{layout.MARK}\n(0 to {question.out_of:g})", 10, question.out_of))
    if has_extra:
        columns.append((f"{layout.EXTRA}\n(keep or drop)", 13, None))
    columns += [(layout.COMMENT, 45, None), (layout.MARKER, 12, None), (layout.ID, 12, None)]

    for column, (heading, width, points) in enumerate(columns, start=1):
        cell = _write_text(sheet.cell(1, column), heading)
        cell.fill, cell.font = _HEADING, Font("Calibri", 9)
        sheet.column_dimensions[cell.column_letter].width = width
        if points is not None:
            rule = _range_rule(points)
            rule.add(f"{cell.column_letter}2:{cell.column_letter}{answers + 1}")
            sheet.add_data_validation(rule)
    sheet.row_dimensions[1].height = 0.85 * max(_height(text, w + 4) for text, w, _ in columns)
    return len(columns)


def _fill_sheet(sheet: Any, question: Question, answers: list[Shown], marker: str) -> None:
    has_extra = any(shown.answer.points.earlier_extra for shown in answers)
    columns = _head_columns(sheet, question, len(answers), has_extra)
    for row, shown in enumerate(answers, start=2):
        number, answer, *points, comment, name, row_id = (
            sheet.cell(row, column) for column in range(1, columns + 1)
        )
        number.value, number.alignment = row - 1, _CENTRED
        text = _as_text(shown)
        _write_text(answer, text)
        sheet.row_dimensions[row].height = _height(text, _ANSWER_WIDTH)
        if has_extra and not shown.answer.points.earlier_extra:
            points.pop()  # this line has nothing to decide
        for cell in points:
            cell.fill, cell.border, cell.alignment = _TO_FILL_IN, _RULED, _CENTRED
        _write_text(comment, shown.answer.entry.comment).fill = _TO_FILL_IN
        comment.number_format = "@"  # or a comment that begins with a dash would be a formula
        _write_text(name, marker)
        _write_text(row_id, str(layout.RowId.of(shown.answer))).font = Font("Calibri", 8)
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = sheet.dimensions


def _range_rule(points: float) -> DataValidation:
    low, high = sorted([0, points])
    return DataValidation(
        type="decimal",
        operator="between",
        formula1=f"{low:g}",
        formula2=f"{high:g}",
        allow_blank=True,
        showErrorMessage=True,
        error=f"Give a number from {low:g} to {high:g}.",
    )


def _as_text(shown: Shown) -> str:
    """An answer as a spreadsheet can show it, with notes in brackets on what it cannot."""
    answer = shown.answer
    parts = [f"[{note}]" for note in [*answer.workbook_notes, shown.problem] if note]
    for cell in shown.cells:
        if cell["role"] != "test":
            parts.append(_PASTED_PICTURE.sub("…", cell["source"]).strip())
        if cell["outputs"] or cell["attachments"] or _PASTED_PICTURE.search(cell["source"]):
            parts.append("[See the page of answers for a figure or other output.]")
    if shown.helpers:
        parts.append("[See the page of answers for code in other cells that this rests on.]")
    parts += [f"[See the page of answers for the file {file.name}.]" for file in shown.files]
    if answer.question.is_test:
        parts.append("\n".join(f"[{check.status}: {check.title}]" for check in answer.checks))
        parts.append(f"[Automatic points: {answer.points.automatic or 0:g}]")
    text = "\n\n".join(filter(None, parts)) or "[The student wrote nothing here.]"
    if _height(text, _ANSWER_WIDTH) == _TALLEST_ROW:
        return f"[This may not fit its cell: read it in the page of answers.]\n\n{text}"
    return text


def _write_text(cell: Any, text: str) -> Any:
    """Put text into a cell so that it never becomes a formula, even by way of a CSV file."""
    text = trimmed(_NOT_IN_XML.sub("", text))
    text = text.encode("utf-16-le")[: 2 * _LONGEST_TEXT].decode("utf-16-le", errors="ignore")
    if text:
        cell.value = f" {text}" if text.lstrip()[:1] in tuple("=+-@") else text
        cell.data_type = "s"  # openpyxl would take "#N/A" for an error
    cell.alignment, cell.border = _WRAPPED, _RULED
    return cell


def _height(text: str, width: int) -> float:
    """Roughly the height of wrapped text, which Excel does not work out for a file it opens."""
    lines = sum(ceil(len(line) / (1.08 * width)) or 1 for line in text.split("\n"))
    return min(15 * lines + 12, _TALLEST_ROW)
