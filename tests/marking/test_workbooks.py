"""Workbooks out to markers and back, as people and their spreadsheet programs leave them."""

import csv
import shutil
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook

from coursekit.core.errors import CourseError
from coursekit.marking.workbooks.read import read_lines
from coursekit.marking.workbooks.split import split_answers
from coursekit.marking.workbooks.take import take_marks
from graded_class import typed
from marking_class import (
    ANSWERS,
    AS_TYPED,
    MORE,
    SOLUTION,
    WHY,
    points_of,
    replace_marked_answers,
    write_source,
)
from tiny import NAME

COLUMNS = {"row1": "C", "row2": "D", "row3": "E", "mark": "F", "comment": "G", "id": "I"}
WORDS = {"ada": "One wild", "bo": "=1+1", "cy": "See my", "di": "middle"}


@pytest.fixture
def path(graded, tmp_path):
    """One marker's workbook, with all the answers."""
    (written,) = split_answers(graded.course, [NAME], ["First"], tmp_path / "out")
    return written


def fill(path, change=None, **by_student):
    book = load_workbook(path)
    sheet = book["Question 1"]
    for student, values in by_student.items():
        (row,) = [cell.row for cell in sheet["B"] if WORDS[student] in cell.value]
        for name, value in values.items():
            sheet[f"{COLUMNS[name]}{row}"] = value
    if change:
        change(sheet)
    book.save(path)


def listed(outcome):
    by_reason = outcome.refused.by_reason
    return [f"{where}: {reason}" for reason, places in by_reason.items() for where in places]


def scores(tiny):
    cells = {student: mark.cells[WHY] for student, mark in tiny.marks().items()}
    return {student: cell.score for student, cell in cells.items() if not cell.awaiting}


def test_answers_are_shared_out_and_come_back_marked(graded):
    assert "tiny-Third.xlsx: 2 answers" in typed(graded, "mark", "--split", "First, Second,Third")
    books = sorted((graded.root / "workbooks").glob("*.xlsx"))
    for path in books:
        book = load_workbook(path)
        for row in book["Question 1"].iter_rows(min_row=2):
            row[2].value, row[3].value, row[6].value = 1, 1, "- Name it."
        for row in book["Question 2"].iter_rows(min_row=2):
            row[2].value = 3
        book.save(path)
    (graded.root / "workbooks/~$tiny-First.xlsx").write_text("Excel's lock")
    assert "8 marks taken" in typed(graded, "mark", "--import", "workbooks")
    marks = graded.marks().values()
    assert {(m.state, m.score, m.comments[WHY]) for m in marks} == {("final", 15, "- Name it.")}
    assert {m.cells[MORE].marker for m in marks} == {"First", "Second", "Third"}
    assert [row.earned for row in points_of(graded, "ada").rubric] == [1, 1, 0]
    assert "0 marks taken, 8 already" in typed(graded, "mark", "--import", *books)


def test_a_workbook_holds_no_formula_and_no_name_and_is_never_overwritten(graded, path):
    with zipfile.ZipFile(path) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
    texts = [str(c.value) for sheet in load_workbook(path) for row in sheet for c in row if c.value]
    assert any(ANSWERS["bo"] in text for text in texts)
    assert not any(text[0] in "=+-@" or text in ANSWERS for text in texts)
    page = path.with_suffix(".html").read_text()
    assert 'src="data:image/png' in page and "<script" not in page
    with pytest.raises(CourseError, match="may hold marks"):
        split_answers(graded.course, [NAME], ["First"], path.parent)


def test_marks_are_understood_as_people_type_them(graded, path):
    ticks = {"row1": "X", "row2": True, "row3": "-"}
    fill(path, ada=ticks, bo={"mark": " 2,5 "}, cy={"mark": "３/4"}, di={"mark": 0})
    assert not take_marks(graded.course, [path]).refused
    assert scores(graded) == {"ada": 3, "bo": 2.5, "cy": 3, "di": 0}


def rearranged(sheet):
    rows = [[cell.value for cell in row] for row in sheet]
    sheet.delete_rows(1, len(rows))
    for row in [["My marks"], [], rows[0], [], *reversed(rows[1:])]:
        sheet.append(["my note", *reversed(row)])
    sheet.title = "Done"


def with_sums(sheet):
    for row in range(2, 6):
        sheet[f"F{row}"] = f"=SUM(C{row}:E{row})"
    sheet["F7"] = "=AVERAGE(F2:F5)"


@pytest.mark.parametrize("change", [rearranged, with_sums])
def test_a_marker_s_own_arrangements_change_nothing(graded, path, change):
    fill(path, change, ada={"row1": 1}, bo={"row2": 2})
    outcome = take_marks(graded.course, [path])
    assert (listed(outcome), outcome.empty) == ([], 6)
    assert scores(graded) == {"ada": 1, "bo": 2}


@pytest.mark.parametrize("delimiter", ",;")
def test_a_sheet_saved_as_csv_imports(graded, path, delimiter):
    fill(path, ada={"mark": "1,5", "comment": "Très bien;\nsay why."})
    with path.with_suffix(".csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(load_workbook(path)["Question 1"].values)
    assert take_marks(graded.course, [path.with_suffix(".csv")]).taken == 1
    assert graded.marks()["ada"].comments[WHY] == "Très bien;\nsay why."


def test_a_sum_of_empty_rows_is_no_zero_when_its_formula_is_lost(graded, path):
    fill(path, ada={"row1": 1, "mark": 1}, bo={"mark": 0}, cy={"row1": 0, "mark": 0})
    (refused,) = listed(take_marks(graded.course, [path]))
    assert "sum of nothing" in refused and scores(graded) == {"ada": 1, "cy": 0}


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_that_libreoffice_saved_is_read(suffix):
    """Both files are one workbook from `--split`, filled in and then converted by LibreOffice 7.4."""
    lines = read_lines(Path(__file__).with_name(f"libreoffice.{suffix}"))
    summed, computed, percent, ticked, *empty = [line for line in lines if line.row_id]
    assert [value.text for value in summed.rubric.values()] == ["1", "1.5", "", "", "", ""]
    assert (summed.mark.text, summed.comment.text) == ("2.5", "- Très bien\nline two")
    assert (computed.mark.text, computed.marker, ticked.rubric[1].text) == ("7", "First", "x")
    assert "percentage" in percent.mark.fault
    assert [line.has_points for line in empty] == [False, False]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"mark": 5}, "out of range"),
        ({"row1": 2}, "row 1 gives 0 to 1"),
        ({"row1": 1, "mark": 3}, "add up to 1"),
        ({"mark": "good"}, "no number"),
        ({"mark": "3/5"}, "no number out of 4"),
        ({"mark": datetime(2026, 5, 1)}, "turned into a date"),
        ({"mark": "=1+2"}, "never computed"),
        ({"mark": 1, "comment": "#NAME?"}, "error #NAME?"),
        ({"comment": "Good."}, "no mark"),
        ({"mark": 1, "id": None}, "no ID"),
    ],
)
def test_a_line_at_fault_is_listed_and_the_others_are_taken(graded, path, values, cause):
    fill(path, ada=values, bo={"mark": 2})
    (refused,) = listed(take_marks(graded.course, [path]))
    assert cause in refused and refused.startswith("tiny-First.xlsx, Question 1, line ")
    assert scores(graded) == {"bo": 2}


def test_a_conflict_is_listed_and_taken_only_on_request(graded, path):
    fill(path, ada={"mark": 1}, bo={"mark": 2})
    graded.mark_by_hand("ada", 3)
    printed = typed(graded, "mark", "--import", path, status=1)
    assert "It gives 1, but the gradebook has 3 (Marked elsewhere)" in printed
    assert scores(graded) == {"ada": 3, "bo": 2}
    assert take_marks(graded.course, [path], replace=True).taken == 1
    assert scores(graded) == {"ada": 1, "bo": 2}


def test_two_workbooks_that_differ_on_an_answer_give_it_no_mark(graded, path):
    copy = shutil.copy(path, path.with_name("copy.xlsx"))
    fill(path, ada={"mark": 1}, bo={"mark": 2})
    fill(copy, ada={"mark": 3}, bo={"mark": 2})
    (refused,) = listed(take_marks(graded.course, [path.parent], replace=True))
    assert "copy.xlsx" in refused and path.name in refused
    assert scores(graded) == {"bo": 2}


def test_a_mark_for_a_changed_answer_or_rubric_is_never_taken(graded, path):
    fill(path, ada={"mark": 1}, bo={"row1": 1})
    graded.submit("ada", graded.answered(why="A new answer."))
    write_source(graded, SOLUTION.replace("is robust", "is quick"))
    graded.run("grade")
    refused = " ".join(listed(take_marks(graded.course, [path], replace=True)))
    assert "The answer has changed" in refused and "The rubric or the points" in refused
    assert scores(graded) == {}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:500]), "save it as an Excel workbook"),
        (lambda path: fill(path, lambda sheet: sheet.delete_cols(9)), "lost the column ID"),
        (lambda path: fill(path, lambda sheet: sheet.delete_rows(1)), "headings above it"),
    ],
)
def test_a_damaged_workbook_is_named_with_the_cause(graded, path, damage, cause):
    damage(path)
    (refused,) = listed(take_marks(graded.course, [path]))
    assert cause in refused and path.name in refused


def test_extra_credit_for_a_replaced_answer_is_shown_and_needs_a_decision(graded, tmp_path):
    replace_marked_answers(graded, ANSWERS, extra_credit=1.5)
    (path,) = split_answers(graded.course, [NAME], ["First"], tmp_path / "out")
    sheet = load_workbook(path)["Question 1"]
    assert sheet["G1"].value.startswith("Extra credit") and "credit of 1.5" in sheet["B2"].value
    assert "Extra credit of 1.5" in path.with_suffix(".html").read_text()
    words = {"ada": "Keep", "bo": "drop", "cy": None, "di": "1.5"}
    # The decision's column stands where other sheets have the comment.
    fill(path, **{student: {"mark": 0, "comment": word} for student, word in words.items()})
    for taken, known in (2, 0), (0, 2):
        outcome = take_marks(graded.course, [path], replace=True)
        assert (outcome.taken, outcome.known) == (taken, known)
        assert ["keep or drop" in line for line in listed(outcome)] == [True, True]
    assert scores(graded) == {"ada": 0, "bo": 0}
    assert [points_of(graded, student).extra for student in ANSWERS] == [1.5, 0, 0, 0]


@pytest.mark.parametrize("comment", [AS_TYPED, "- first\n  - second", "  - indented", "=SUM(A1)"])
def test_a_comment_goes_out_and_comes_back_as_it_was_typed(graded, tmp_path, comment):
    graded.mark_by_hand("ada", None, comment)
    (path,) = split_answers(graded.course, [NAME], ["First"], tmp_path / "out")
    fill(path, ada={"mark": 1})
    assert take_marks(graded.course, [path]).taken == 1
    assert graded.marks()["ada"].comments[WHY] == comment
