"""A small class of every kind for the pages' tests, and ways to read its pages."""

import shutil

import pytest
from bs4 import BeautifulSoup
from nbformat import v4, write

from coursekit.gradebook.rules import set_sections
from coursekit.gradebook.schema import open_gradebook
from tiny import NAME, RIGHT, TEST_CENTRE, WRONG, Tiny, cell, own, source_cells

ODD_ID, ODD_NAME = "zoë #2 50%", "<script>window.ran=1</script>"
ARABIC = "طالب محاكى"  # "a simulated student"
PEOPLE = {
    "best": ("Émulated Best", "Monday"),
    "waits": ("Simulated Twin", "Monday"),
    "crash": ("Simulated Twin", "Tuesday"),
    "blank": (ARABIC, "Tuesday"),
    "absent": ("Łast Simulated", "Tuesday"),
    ODD_ID: (ODD_NAME, '"><b>'),
}
QUIZ = """
## Quiz: Robustness (1 point)

Which of these does one wild value barely move?

- **A.** The mean, since it uses every value.
- **B.** The median.
- **C.** The range.
"""
TEST_QUIZ = """
from outlierlab.checks import choice, expect

with check("Your answer is one of the options"):
    choice(robust, "ABC")
### BEGIN HIDDEN TESTS
with check("The robust one"):
    expect(choice(robust, "ABC"), "B")
### END HIDDEN TESTS
"""
LONG_LINE = "total = " + " + ".join(["1000"] * 60) + "  # the-end-of-the-line"
WIDE_TABLE = "pd.DataFrame([[*range(1000, 1015), 4242]])"
LONG_OUTPUT = "for number in range(120):\n    print('row', number)"


def soup_at(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def texts_at(path, selector):
    """The words of each element that the selector finds."""
    return [" ".join(tag.get_text().split()) for tag in soup_at(path).select(selector)]


def page_of(course, student, assignment=NAME):
    return course.root / "feedback" / student / assignment / f"{NAME}.html"


def _write_course(tiny):
    cells = source_cells()
    cells.insert(5, cell("test", "test_centre_again", TEST_CENTRE, 0))  # gives each hint twice
    cells += [
        cell("text", "ask_quiz", QUIZ),
        cell("answer", "quiz", '### BEGIN SOLUTION\nrobust = "B"\n### END SOLUTION'),
        cell("test", "test_quiz", TEST_QUIZ, 1),
    ]
    tiny.write_source(cells)
    filler = v4.new_markdown_cell("A line of the lesson.\n\n" * 60)
    lesson = [own("# A tiny lesson", "markdown"), filler, own("## The middle", "markdown")]
    (tiny.root / "notebooks").mkdir()
    lesson.append(v4.new_markdown_cell(filler.source))
    write(v4.new_notebook(cells=lesson), tiny.root / "notebooks/tiny.ipynb")
    tiny.run("release")


@pytest.fixture(scope="session")
def mixed_class(released_tiny, tmp_path_factory):
    """Graded out of 13, with its report and no `course feedback`: read it only."""
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("class") / "course"))
    _write_course(tiny)
    mean = RIGHT | {"centre": WRONG["centre"], "quiz": "robust = 'a'"}
    best = tiny.answered(why="It is robust.", quiz="robust = 'B'")
    best.cells += [own(LONG_LINE), own(WIDE_TABLE), own(LONG_OUTPUT)]
    tiny.submit("best", best)
    tiny.submit("waits", tiny.answered(mean, why="It is robust."))
    # Wrong, but in no way that a check knows.
    odd = tiny.answered(WRONG, centre="def centre(values):\n    return 77", quiz="robust = 'C'")
    tiny.submit(ODD_ID, odd, "renamed.ipynb")
    tiny.submit("blank", tiny.answered({})).with_name("late.txt").touch()
    crashing = tiny.answered(mean)
    crashing.cells.append(own("import os\nos._exit(0)"))
    tiny.submit("crash", crashing)
    tiny.submit("broken", b"{")
    tiny.run("grade", status=1)
    tiny.mark_by_hand("best", 2)
    with tiny.gradebook() as gradebook:
        for student, (name, _) in PEOPLE.items():
            gradebook.update_or_create_student(student, first_name=name)
    with open_gradebook(tiny.course) as session:
        set_sections(session, {student: section for student, (_, section) in PEOPLE.items()})
        session.commit()
    assert "report.html" in tiny.run("report")
    return tiny


@pytest.fixture
def own_class(mixed_class, tmp_path):
    """A copy of the mixed class, to change."""
    return Tiny(shutil.copytree(mixed_class.root, tmp_path / "course"))
