import csv
import html
import io
import random

import pytest

from coursekit.lms.csv_rows import read_rows
from lms_classes import CANVAS, COMMENT, MARKS, MOODLE, NAMES, column, copy_of
from lms_files import (
    as_csv,
    canvas_name,
    canvas_sheet,
    moodle_sheet,
    rows_of,
    run,
    saved,
    zipped,
)
from marking_class import AS_TYPED


def test_canvas_marks_are_scaled_and_all_else_stays(canvas, export, out):
    output = export(canvas, canvas_sheet(CANVAS))
    filled = [(name, user, mark) for (name, user, _), mark in zip(CANVAS, MARKS, strict=True)]
    assert out.read_text() == as_csv(canvas_sheet(filled))
    for text in ("Awaits a manual mark", "roejo-13", "cut short", "poeal-14", "=Doe, Di (15)"):
        assert text in output


@pytest.mark.parametrize(
    ("dialect", "before", "decimal"),
    [
        ({}, "\ufeff", "."),
        ({"lineterminator": "\r\n", "quoting": csv.QUOTE_ALL}, "", "."),
        ({"delimiter": ";"}, "", ","),
        ({"delimiter": ";"}, "sep=;\n", "."),
        ({"delimiter": "\t"}, "", "."),
        ({}, "Marks, spring term,,,\n,,,\n\n", ","),
    ],
)
@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_sheet_saved_again_gives_the_same_marks(
    request, export, out, lms, dialect, before, decimal
):
    build, people, place = (
        (canvas_sheet, CANVAS, 5) if lms == "canvas" else (moodle_sheet, MOODLE, 4)
    )
    rows = build(people, points=f"10{decimal}00")
    rows = [row[:-1] for row in rows] + [[""] * 9, []]
    export(request.getfixturevalue(lms), (before + as_csv(rows, **dialect)).encode())
    rows[-7][place], rows[-6][place] = f"9{decimal}58", f"6{decimal}67"
    assert out.read_bytes() == (before + as_csv(rows, **dialect)).encode()


def test_marks_already_in_the_sheet(canvas, export, out):
    held = ["23.00", "3.00", "EX", "7.00", "5.00"]
    output = export(canvas, canvas_sheet([(*p[:2], m) for p, m in zip(CANVAS, held, strict=True)]))
    assert column(out, 5, 3) == ["23.00", "16", "EX", "7.00", "5.00"]
    assert "3.00 to 16" in output
    assert "7.00 stays, but is not a current mark" in output


@pytest.mark.parametrize("word", ["EX", "ex", "N/A"])
def test_excused_or_unassigned_student_gets_no_mark(canvas, export, out, word):
    assert word.upper() in export(canvas, canvas_sheet([("Kim, Alex", 11, word)]))
    assert column(out, 5, 3) == [word]


def test_canvas_with_split_names_and_no_points(canvas, export, out):
    sheet = [["LastName", "FirstName", "ID", "Section", "tiny (5)"], ["Kim", "Alex", "11", "A"]]
    output = export(canvas, sheet)
    assert column(out, 4, 1) == ["11.5"]
    assert "unscaled" in output
    assert "Not in the sheet" in output


@pytest.mark.parametrize(
    ("titles", "options", "chosen"),
    [
        (["Homework (1)"], [], 0),
        (["Quiz (1)", "A tiny assignment (2)"], [], 1),
        (["Tiny resit (1)", "TINY (2)"], [], 1),
        (["Quiz (1)", "tiny (2)"], ["--column", "quiz"], 0),
        (["tiny (1)", "tiny (2)"], ["--column", "tiny (2)"], 1),
    ],
)
def test_column_is_found(canvas, export, out, titles, options, chosen):
    export(canvas, canvas_sheet(CANVAS, titles), *options)
    assert [column(out, 5 + n, 3)[0] for n in range(len(titles))] == [
        "23" * (n == chosen) for n in range(len(titles))
    ]


@pytest.mark.parametrize(
    ("titles", "options"),
    [
        (["tiny (1)", "tiny (2)"], []),
        (["Quiz (1)", "Essay (2)"], []),
        (["Assignment (400)", "HW 2 (501)"], []),
        (["Quiz (1)", "tiny resit (2)"], []),
        (["tiny (1)", "Essay (2)"], ["--column", "Current Score (2024)"]),
    ],
)
def test_unclear_column_names_the_candidates(canvas, export, out, titles, options):
    output = export(canvas, canvas_sheet(CANVAS, titles), *options, status=1)
    assert f'--column: "{titles[0]}", "{titles[1]}".' in output
    assert not out.exists()


@pytest.mark.parametrize(("language", "points"), [("en", "24.00"), ("de", "24,00")])
def test_moodle_gets_marks_and_comments(moodle, export, out, language, points):
    rows = moodle_sheet(MOODLE, language, points)
    export(moodle, rows)
    rows[1][4], rows[2][4] = "23", "16"
    rows[1][9] = '<p>=Good, but say "why"<br>if x &lt; 3.</p>'
    assert out.read_text() == as_csv(rows)


def test_translated_worksheet_with_other_columns(moodle, export, out):
    rows = [[*r[:2], "7", *r[2:8], "", r[8]] for r in moodle_sheet(MOODLE[:1], "de", "24,00")]
    rows[0][2], rows[0][9] = "Semester", "Texteingabe online"
    export(moodle, rows)
    rows[1][5] = "23"
    assert rows_of(out) == rows


def test_moodle_comment_and_locked_grade_stay(moodle, export, out):
    rows = moodle_sheet(MOODLE)
    rows[1][9], rows[2][6] = "See me.", "No"
    output = export(moodle, rows)
    rows[1][4] = "23"
    assert rows_of(out) == rows
    assert "comment stays" in output
    assert "locked" in output


def test_extra_credit_is_cut_to_what_moodle_takes(moodle, export, out, tmp_path):
    course = copy_of(moodle, tmp_path)
    course.mark_by_hand("alex-kim-11", 5)
    assert "Cut to the maximum" in export(course, moodle_sheet(MOODLE))
    assert column(out, 4, 1)[0] == "24"


def test_participant_id_under_another_name_gets_no_mark(moodle, export, out):
    assert "another name" in export(moodle, moodle_sheet([("Di Doe", 11, ""), MOODLE[1]]))
    assert column(out, 4, 1) == ["", "16"]


def test_graded_work_stays_with_its_participant_after_a_wrong_match(moodle, export, out, tmp_path):
    course = copy_of(moodle, tmp_path)
    with course.gradebook() as gradebook:
        gradebook.update_or_create_student("alex-kim-11", email="s15@example.org")
    download, sheet = moodle.root.parent / "d.zip", saved(tmp_path / "w.csv", moodle_sheet(MOODLE))
    assert "so it stays" in run(course, "collect", "tiny", download, "--sheet", sheet)
    export(course, moodle_sheet(MOODLE))
    assert column(out, 4, 1) == MARKS


def test_changed_submission_is_not_exported(canvas, export, out, tmp_path):
    course = copy_of(canvas, tmp_path)
    newer = zipped(tmp_path / "d.zip", {canvas_name("Kim, Alex", 11, 999): "{}"})
    run(course, "collect", "tiny", newer)
    assert "changed after grading" in export(course, canvas_sheet(CANVAS))
    assert column(out, 5, 3)[:2] == ["", "16"]


def test_students_of_the_exchange_match_by_login_unless_two_fit(tiny, export, out):
    for student in ("login11", "login12", "0012", "s11", "Alex Kim"):
        tiny.submit(student, tiny.answered())
    tiny.run("grade", "--jobs", 1)
    assert "Several students fit" in export(tiny, canvas_sheet(CANVAS))
    assert column(out, 5, 3) == ["20", "", "", "", ""]
    export(tiny, moodle_sheet(MOODLE))
    assert column(out, 4, 1) == ["20", "", "", "", ""]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (b"", "neither"),
        (b"a,b\n1,2\n", "neither"),
        (b"PK\x03\x04\x14\x00\xff", "is a workbook"),
        (as_csv(moodle_sheet(MOODLE, "de")).encode("cp1252"), "CSV UTF-8"),
        (b'Student,ID,Section\n"Roe,11,A\nPoe,12,A\n', "line 2 has a quote"),
        (moodle_sheet(MOODLE, points="Fail\nPass"), "uses a scale"),
        (moodle_sheet(MOODLE, "de", points="1\n2\n3"), "uses a scale"),
        (moodle_sheet([(name, n + 50, email) for name, n, email in MOODLE]), "matches a row"),
        (moodle_sheet(MOODLE + MOODLE[:1]), "Line 7"),
        (moodle_sheet(MOODLE[:1], points="#N/A") + moodle_sheet(MOODLE)[2:], "Line 2"),
        (canvas_sheet([("Roe", "1.2E+11", "")]), "not as Canvas wrote it"),
        (canvas_sheet(CANVAS, points="1,000"), "unclear"),
        (canvas_sheet(CANVAS, titles=[]), "no assignment column"),
        (canvas_sheet([]), "no students"),
    ],
)
def test_unusable_sheet_gets_its_cause(moodle, export, out, sheet, cause):
    assert cause in export(moodle, sheet, status=1)
    assert not out.exists()


def test_the_instructors_sheet_is_never_overwritten(canvas, tmp_path):
    sheet = saved(tmp_path / "sheet.csv", canvas_sheet(CANVAS))
    (tmp_path / "link.csv").symlink_to(sheet)
    output = run(canvas, "export", "--into", tmp_path / "link.csv", "--out", sheet, status=1)
    assert "overwrite" in output
    assert "Did you mean --into" in run(canvas, "export", "--out", sheet, status=1)
    assert rows_of(sheet) == canvas_sheet(CANVAS)


def test_a_guessed_column_keeps_its_marks_until_it_is_named(canvas, export, out):
    sheet = canvas_sheet([(*person[:2], "9") for person in CANVAS], ["Homework (501)"])
    assert "--column" in export(canvas, sheet, status=1)
    assert not out.exists()
    export(canvas, sheet, "--column", "Homework")
    assert column(out, 5, 3)[:2] == ["23", "16"]


def test_plain_csv(moodle, out):
    run(moodle, "export", "--out", out)
    header, *rows = rows_of(out)
    found = {row[1]: dict(zip(header, row, strict=True)) for row in rows}
    assert {student: (row["mark"], row["state"]) for student, row in found.items()} == {
        "alex-kim-11": ("11.5", "final"),
        "alex-kim-12": ("8", "final"),
        "jo-j-roe": ("", "awaiting"),
        "al-poe": ("", "ungraded"),
    }
    assert found["jo-j-roe"]["name"] == f"'{NAMES[2]}"
    assert found["alex-kim-11"]["comments"] == f"'{COMMENT}"


def test_changing_one_cell_changes_no_other():
    chance = random.Random(0)
    for _ in range(500):
        cells = ["".join(chance.choices('a,;" \n\ré', k=chance.randrange(4))) for _ in range(10)]
        table = [cells[:3], cells[3:6], cells[6:9]]
        dialect = {
            "delimiter": chance.choice(",;"),
            "quoting": chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
            "lineterminator": "\r\n",
        }
        text = as_csv(table, **dialect)
        rows = read_rows(text, dialect["delimiter"])
        assert "".join(map(str, rows)) == text
        row, place = chance.randrange(3), chance.randrange(3)
        rows[row][place] = table[row][place] = cells[9]
        changed = io.StringIO("".join(map(str, rows)), newline="")
        assert list(csv.reader(changed, **dialect)) == table


def test_canvas_id_is_never_taken_for_someone_elses_sis_id(tiny, export, out):
    for student, user in (("gone", "77"), ("here", "12")):
        tiny.submit(student, tiny.answered())
        with tiny.gradebook() as gradebook:
            gradebook.update_or_create_student(student, lms_user_id=user)
    tiny.run("grade", "--jobs", 1)
    sheet = canvas_sheet(CANVAS[:2])
    sheet[3][2] = "77"
    export(tiny, sheet)
    assert column(out, 5, 3) == ["", "20"]


def test_note_below_the_header_is_passed_over(moodle, export, out):
    header, *rows = moodle_sheet(MOODLE)
    export(moodle, [header, ["", "", "", "", "(points)"], *rows])
    assert column(out, 4, 1) == ["(points)", *MARKS]


def test_a_comment_reaches_moodle_and_the_plain_table_as_it_was_typed(
    moodle, export, out, tmp_path
):
    moodle = copy_of(moodle, tmp_path)
    moodle.mark_by_hand(next(s for s, m in moodle.marks().items() if m.comments), 1.5, AS_TYPED)
    export(moodle, moodle_sheet(MOODLE, "en", "24.00"))
    sent = rows_of(out)[1][9]
    assert "  " not in sent and "\n" not in sent  # a browser would run these together
    shown = html.unescape(sent[3:-4].replace("<br>", "\n")).replace("\N{NO-BREAK SPACE}", " ")
    assert shown == AS_TYPED.expandtabs(4)
    moodle.run("export")
    assert f'"{AS_TYPED}"' in (moodle.root / "marks.csv").read_text(encoding="utf-8-sig")
