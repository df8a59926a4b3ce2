"""Exporting a whole term: several assignments, absent students, totals and Moodle's comments."""

import json
import re
import shutil

import pytest

from coursekit.gradebook.rules import set_rule
from coursekit.gradebook.schema import open_gradebook
from lms_classes import CANVAS, MOODLE, column, copy_of
from lms_files import canvas_name, canvas_sheet, moodle_sheet, rows_of, run, saved, zipped
from tiny import RIGHT, WRONG, Tiny, source_cells

PEOPLE = [("Roe, Jo", 11, ""), ("Poe, Al", 12, ""), ("Doe, Di", 13, "")]


def rule(course, kind, value, assignment, student):
    with open_gradebook(course.course) as session:
        set_rule(session, kind, value, assignment, student)
        session.commit()


@pytest.fixture(scope="module")
def graded_term(released_tiny, tmp_path_factory):
    """Two assignments with no written answer. Roe has 10 and 0, Poe only a 10, and Doe nothing."""
    folder = tmp_path_factory.mktemp("term")
    course = Tiny(shutil.copytree(released_tiny.root, folder / "course"))
    cells = source_cells()[:-2]
    cells[0].source = "# z-scores and the MAD"
    course.write_source(cells)
    shutil.copytree(course.source.parent, course.root / "source/next")
    text = course.source.read_text().replace("z-scores and the MAD", "The sequel")
    (course.root / "source/next/tiny.ipynb").write_text(text)
    run(course, "release")
    right, wrong = (json.dumps(course.answered(answers)) for answers in (RIGHT, WRONG))
    sheet = saved(folder / "sheet.csv", canvas_sheet(PEOPLE))
    for name, work in {"tiny": [right, right], "next": [wrong]}.items():
        files = {
            canvas_name(who, user, 900): w for (who, user, _), w in zip(PEOPLE, work, strict=False)
        }
        run(course, "collect", name, zipped(folder / "d.zip", files), "--sheet", sheet)
    course.run("grade", "--jobs", 1)
    return course


@pytest.fixture
def term(graded_term, tmp_path):
    return copy_of(graded_term, tmp_path)


@pytest.fixture
def fill(term, tmp_path, out):
    def fill(titles, *options, status=0):
        sheet = saved(tmp_path / "sheet.csv", canvas_sheet(PEOPLE, titles))
        return run(term, "export", "--into", sheet, "--out", out, *options, status=status)

    return fill


def plain_rows(course, out):
    out.unlink(missing_ok=True)
    run(course, "export", "--out", out)
    header, *rows = rows_of(out)
    return {(row[0], row[1]): dict(zip(header, row, strict=True)) for row in rows}


def test_one_export_fills_every_column(term, fill, out):
    rule(term, "excused", "Ill.", "next", "poeal-12")
    rule(term, "zero", True, "tiny", "doedi-13")
    fill(["The sequel (1)", "Quiz (2)", "Tiny (3)"])
    assert [column(out, n, 3) for n in (5, 6, 7)] == [["0", "EX", ""], [""] * 3, ["24", "24", "0"]]


def test_a_like_name_is_no_column_and_a_named_one_is_remembered(term, fill, out):
    titles = ["Scores (400)", "HW 2 (501)", "next (502)"]
    assert '--column "tiny=TITLE"' in fill(titles)
    assert [column(out, n, 3)[0] for n in (5, 6, 7)] == ["", "", "0"]
    assert "No column is named as tiny" in fill(titles, "tiny", status=1)
    assert "ASSIGNMENT=TITLE" in fill(titles, "--column", "HW 2", status=1)
    assert "cannot take both" in fill(titles, "--column", "tiny=next", status=1)
    for options in ["--column", "tiny=HW 2"], []:
        fill(titles, *options)
        assert [column(out, n, 3)[0] for n in (5, 6, 7)] == ["", "24", "0"]
    fill(["HW 2 (501)"], "next", status=1)


def test_a_moodle_worksheet_is_for_one_assignment(term, tmp_path):
    sheet = saved(tmp_path / "sheet.csv", moodle_sheet(MOODLE))
    assert "is for one assignment" in run(term, "export", "--into", sheet, status=1)


def test_plain_table_has_the_absent_their_sections_and_final_totals(term, out):
    rows = plain_rows(term, out)
    assert {row["section"] for row in rows.values()} == {"A"}
    assert (rows["tiny", "doedi-13"]["state"], rows["tiny", "doedi-13"]["mark"]) == ("missing", "")
    totals = {student: (row["term_total"], row["term_state"]) for (_, student), row in rows.items()}
    assert totals["roejo-11"] == ("50", "final")
    assert totals["poeal-12"] == ("", "waits for next")


def test_a_removed_module_keeps_its_marks_outside_the_total(term, fill, out):
    run(term, "remove", "next")
    assert "next" not in term.run("grade")
    row = plain_rows(term, out)["next", "roejo-11"]
    assert (row["mark"], row["state"], row["term_total"]) == ("0", "final", "100")
    fill(["next (1)", "tiny (2)"])
    assert [column(out, n, 3)[0] for n in (5, 6)] == ["", "24"]
    shutil.copytree(term.root / "removed/next", term.root, dirs_exist_ok=True)
    assert plain_rows(term, out)["next", "roejo-11"]["term_total"] == "50"


def as_moodle_exports(rows):
    for row in rows[1:]:
        row[9] = re.sub("<[^>]*>", "", re.sub("</p>|\n", "   ", row[9]))
    return rows


def test_our_comment_is_corrected_and_a_teacher_s_stays(moodle, export, out, tmp_path):
    course = copy_of(moodle, tmp_path)
    course.mark_by_hand("alex-kim-12", 1, "Ours.")
    export(course, moodle_sheet(MOODLE))
    rows = as_moodle_exports(rows_of(out))
    rows[2][9] += "And the teacher's."
    course.mark_by_hand("alex-kim-11", 1, "Corrected.")
    rule(course, "adjustments", {"Our mistake": 1}, "tiny", "alex-kim-11")
    assert "in place of yours (1):\n    alex-kim-12" in export(course, rows)
    assert column(out, 9, 1)[0].startswith("<p>Corrected.</p><p>Our mistake: +1 of 12 points")
    assert column(out, 9, 1)[1] == rows[2][9]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_translated_worksheet_s_upload_needs_a_tick(moodle, export, language):
    output = export(moodle, moodle_sheet(MOODLE, language))
    assert ("tick the box" in output) == (language == "de")


def test_a_numeric_name_s_mark_goes_to_its_own_row(canvas, export, out, tmp_path):
    course = copy_of(canvas, tmp_path)
    files = {"7_4013_903_tiny.ipynb": json.dumps(course.answered())}
    run(course, "collect", "tiny", zipped(tmp_path / "d.zip", files))
    course.run("grade", "--jobs", 1, status=1)
    export(course, canvas_sheet([("Roe", 7, ""), ("7", 4013, ""), CANVAS[0]]))
    assert column(out, 5, 3) == ["", "20", "23"]
