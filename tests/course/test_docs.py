"""The manual's commands and examples, run as they are written."""

import re
import shlex
import shutil
from zipfile import ZipFile

import nbformat

from coursekit.commands.init import init_course
from coursekit.core.course import Course
from coursekit.notebook.blueprint import load_assignment
from graded_class import typed
from lms_files import canvas_name, canvas_sheet, rows_of, saved, zipped
from tiny import ROOT, Tiny, cell


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


PEOPLE = {"Roe, Jo": 11, "Doe, Al": 12, "Poe, Sam": 13, "Moe, Kim": 14}  # all simulated


def solved(name):
    """The released notebook, with right code and a reply to the written question."""
    (blueprint,) = load_assignment(Course.open(ROOT), name).notebooks
    for slot, each in zip(blueprint.slots, blueprint.released.cells, strict=True):
        if slot.is_answer:
            each.source = slot.solution if slot.is_code else "A simulated reply."
    return nbformat.writes(blueprint.released)


def download(path, name, second):
    """Roe hands in right answers late, and Doe the files in ``second``."""
    files = {canvas_name("Roe, Jo", 11, 901, f"{name}.ipynb", late=True): solved(name)}
    for number, (file, content) in enumerate(second.items()):
        files[canvas_name("Doe, Al", 12, 902 + number, file)] = content
    zipped(path, files)


def test_the_instructor_s_term(tmp_path):
    blank = (ROOT / "release/01_iqr/01_iqr.ipynb").read_text()
    script = "def iqr_fences(values, k=1.5):\n    return 0, 1\n"
    download(tmp_path / "submissions.zip", "01_iqr", {"01_iqr.ipynb": blank, "answers.py": script})
    people = [(name, user, "") for name, user in PEOPLE.items()]
    saved(tmp_path / "gradebook.csv", canvas_sheet(people, ["01_iqr (501)"], "20"))

    here, printed = Tiny(tmp_path), {}
    for line in "".join(blocks("instructors.md", "sh")).splitlines():
        program, *arguments = shlex.split(line)
        assert program in ("cd", "course")
        if program == "cd":
            here = Tiny(here.root / arguments[0])
            continue
        # What the page has the instructor do between its commands.
        if arguments[0] == "accept":
            assert "doeal-12, 01_iqr: answers.py" in printed["course grade"]
            assert re.search(r"roejo-11 +31\*", printed["course grade"])  # a day late
            mark_written_answers(here, "01_iqr")
        elif arguments[0] == "check":
            raise_a_test_s_points(here)
        elif arguments[0] == "term":
            second_week(here)
        printed[line] = type_command(here, arguments)

    assert "38 to 40 (+2)" in printed["course grade 01_iqr"]
    assert [row[5] for row in rows_of(here.root / "filled.csv")[3:]] == ["19.05", "1.9", "EX", "0"]
    with ZipFile(here.root / "feedback.zip") as archive:
        returned = {name.split("_")[1]: archive.read(name) for name in archive.namelist()}
    assert returned.keys() == {"11", "12"} and b"No sources are given" in returned["11"]
    header, *rows = rows_of(here.root / "marks.csv")
    totals = {row[header.index("name")]: row[header.index("term_total")] for row in rows}
    assert totals == {"Jo Roe": "95.24", "Al Doe": "97.5", "Sam Poe": "0", "Kim Moe": "0"}
    for name in "outliers.zip", "report.html":
        assert (here.root / name).stat().st_size


def type_command(here, arguments):
    """Only the commands that start kernels need a process of their own."""
    return here.run(*arguments) if arguments[0] in ("grade", "check") else typed(here, *arguments)


def second_week(here):
    download(here.root / "../second.zip", "02_mad", {"02_mad.ipynb": solved("02_mad")})
    for line in "collect 02_mad ../second.zip", "grade", "missing --zero":
        type_command(here, line.split())
    mark_written_answers(here, "02_mad")


def mark_written_answers(here, name):
    with here.gradebook() as gradebook:
        for submission in gradebook.assignment_submissions(name):
            for grade in submission.notebooks[0].grades:
                if grade.auto_score is None:
                    grade.manual_score, grade.needs_manual_grade = 4, False
        gradebook.db.commit()


def raise_a_test_s_points(here):
    path = here.root / "source/01_iqr/01_iqr.ipynb"
    notebook = nbformat.read(path, as_version=4)
    test = next(c for c in notebook.cells if c.metadata.nbgrader.grade)
    test.metadata.nbgrader.points += 2
    for text in notebook.cells[: notebook.cells.index(test)]:
        text.source = text.source.replace("40 points", "42 points").replace(
            "(6 points", "(8 points"
        )
    nbformat.write(notebook, path)


def test_the_example_exercise_passes_its_check(tmp_path):
    init_course(tmp_path)
    (text,), (answer, test, *_, bank) = (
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
