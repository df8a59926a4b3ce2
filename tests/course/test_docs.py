"""The manual's commands and examples, run as they are written."""

import re
import shlex
import shutil

import nbformat

from coursekit.commands.init import init_course
from lms_files import canvas_name, canvas_sheet, rows_of, saved, zipped
from tiny import ROOT, Tiny, cell


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_instructor_s_week(tmp_path):
    solved, blank = (
        (ROOT / step / "01_iqr/01_iqr.ipynb").read_text() for step in ("source", "release")
    )
    people = [("One, Simulated", 11, solved), ("Two, Simulated", 12, blank)]
    files = {canvas_name(name, user, 7, "01_iqr.ipynb"): work for name, user, work in people}
    zipped(tmp_path / "submissions.zip", files)
    sheet = canvas_sheet([(name, user, "") for name, user, _ in people], ["01_iqr (501)"], "20")
    saved(tmp_path / "gradebook.csv", sheet)

    here, printed = Tiny(tmp_path), {}
    for line in "".join(blocks("instructors.md", "sh")).splitlines():
        program, *arguments = shlex.split(line)
        if program == "cd":
            here = Tiny(here.root / arguments[0])
            continue
        if line == "course check 01_iqr":  # the page has the instructor mark, and edit a test
            mark_and_edit(here)
        printed[line] = here.run(*arguments, program=program)

    assert "39 to 41 (+2)" in printed["course grade 01_iqr"]
    assert [float(row[5]) for row in rows_of(here.root / "filled.csv")[3:]] == [19.52, 0]
    assert len(list(here.root.glob("feedback/*/01_iqr/01_iqr.html"))) == 2
    for name in "outliers.zip", "report.html", "marks.csv":
        assert (here.root / name).stat().st_size


def mark_and_edit(here):
    with here.gradebook() as gradebook:
        for submission in gradebook.assignment_submissions("01_iqr"):
            for grade in submission.notebooks[0].grades:
                if grade.needs_manual_grade:
                    grade.manual_score, grade.needs_manual_grade = 4, False
        gradebook.db.commit()
    path = here.root / "source/01_iqr/01_iqr.ipynb"
    notebook = nbformat.read(path, as_version=4)
    test = next(c for c in notebook.cells if c.metadata.nbgrader.grade)
    test.metadata.nbgrader.points += 2
    for text in notebook.cells[: notebook.cells.index(test)]:
        text.source = text.source.replace("40 points", "42 points").replace(
            "(4 points", "(6 points"
        )
    nbformat.write(notebook, path)


def test_the_example_exercise_passes_its_check(tmp_path):
    init_course(tmp_path)
    (text,), (answer, test, bank) = (
        blocks("exercises.md", kind) for kind in ("markdown", "python")
    )
    course = Tiny(tmp_path)
    course.source = tmp_path / "source/01_iqr/01_iqr.ipynb"
    opening = nbformat.read(course.source, as_version=4).cells[1:2]
    exercise = [
        cell("text", "ask", text),
        cell("answer", "iqr_share", answer),
        cell("test", "t", test, 3),
    ]
    course.write_source(opening + exercise)
    shutil.rmtree(folder := tmp_path / "tests/answers/01_iqr")
    folder.mkdir()
    (folder / "iqr_share.py").write_text(bank)
    assert re.search(r"01_iqr +1 +2 +3 +1", course.run("check", "01_iqr"))
