"""A submission that holds hidden tests or model answers awaits a person. An honest one never does."""

import pytest

from coursekit.core.course import Course
from coursekit.grading.repair.unreleased import doubts_about_unreleased
from coursekit.notebook.blueprint import load_assignment
from coursekit.notebook.cells import Cell, read_cells
from exercises import IMPORTS, answered, checked, hidden, job_with, solution
from tiny import NAME, ROOT, cell, points

COURSE = Course.open(ROOT)


@pytest.fixture(scope="module", params=COURSE.assignments())
def blueprint(request):
    return load_assignment(COURSE, request.param).notebooks[0]


def told(blueprint, *texts):
    cells = [Cell("code", text) for text in texts]
    return " ".join(doubts_about_unreleased(blueprint, {"work.ipynb": cells}))


def test_the_source_notebook_awaits_a_person_until_they_accept_it(tiny):
    tiny.submit("a", tiny.source.read_bytes())
    tiny.run("grade")
    tiny.mark_by_hand("a", 2)
    mark = tiny.marks()["a"]
    assert mark.state == "awaiting"
    assert "holds hidden tests and model answers" in mark.cells[NAME, "test_centre"].reason
    tiny.run("accept", NAME, "a")
    assert (tiny.marks()["a"].state, tiny.scores()["a"]) == ("final", 12)


@pytest.mark.parametrize("file", ["old/answers.ipynb", "answers.py"])
def test_so_does_a_copy_beside_the_work(grade, released_tiny, file):
    copy = released_tiny.source.read_bytes()
    if file.endswith(".py"):
        copy = "\n".join(each.source for each in read_cells(file, copy)).encode()
    result = grade({f"{NAME}.ipynb": released_tiny.answered(), file: copy})
    assert points(result) == 10
    assert any(f"{file} holds hidden tests" in doubt.cause for doubt in result.record.doubts)


def test_each_unreleased_part_is_noticed_alone(blueprint):
    for slot in blueprint.slots:
        if slot.role == "answer":
            assert "model answers" in told(blueprint, slot.original)
        elif slot.role == "written":
            assert "model answers" in told(blueprint, " ".join(slot.solution.split()))
        elif slot.test and slot.test.hidden:
            assert "hidden tests" in told(blueprint, slot.original)
    without_markers = [
        slot.test.hidden.replace("HIDDEN", "") for slot in blueprint.slots if slot.test
    ]
    assert "hidden tests" in told(blueprint, *without_markers)


def test_nothing_that_an_honest_student_may_hold_is_noticed(blueprint):
    """That is the lessons, right and wrong code, markers typed from habit, and their feedback."""
    lessons = [path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")]
    texts = [each.source for lesson in lessons for each in read_cells("lesson", lesson)]
    for pattern in f"answers/{blueprint.name}/*.*", f"similarity/solutions/*/{blueprint.name}.txt":
        texts += [path.read_text() for path in (ROOT / "tests").glob(pattern)]
    for slot in blueprint.slots:
        texts.append(f"{slot.released}\n# My note")
        if slot.role == "answer":
            texts += [slot.solution, slot.released.replace("# YOUR CODE HERE", solution("mine"))]
        texts += [check.explain for check in slot.test.checks] if slot.test else []
    assert told(blueprint, *texts) == ""


def test_a_check_that_was_visible_in_an_earlier_release_is_not_noticed(tmp_path):
    long_check = checked(f"assert f() not in {list(range(2, 60))}")
    given = [cell("setup", "setup", IMPORTS), cell("answer", "f", solution("def f(): return 1"))]
    earlier, now = (
        job_with(tmp_path / label, [*given, cell("test", "test", test, 1)])
        for label, test in [("earlier", long_check), ("now", "f()" + hidden(long_check))]
    )
    work = read_cells(NAME, answered(earlier, {}).files[f"{NAME}.ipynb"])
    assert doubts_about_unreleased(now.assignment.notebooks[0], {NAME: work}) == []
    assert told(now.assignment.notebooks[0], long_check)
