"""`course similar` and the report's section, on a class that is really graded."""

import random
import shutil

import pytest
from bs4 import BeautifulSoup

from coursekit.similarity import comparison
from graded_class import typed
from invented_answers import invented_code
from tiny import RIGHT, WRONG, Tiny, own

ESSAY = (
    "Because one broken thermometer <img src=x onerror=alert(1)> drags every average upward, "
    "whereas sorting readings merely shifts their middle position slightly, nobody monitoring "
    "greenhouses should trust means during winter storms or power failures."
)


@pytest.fixture(scope="module")
def graded(released_tiny, tmp_path_factory):
    """Bo copies Al, mistake and all, and puts the code into a cell of their own."""
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("class") / "course"))
    helper = invented_code(random.Random(0), lines=14)
    tiny.submit("al", tiny.answered(centre=f"{WRONG['centre']}\n{helper}", why=ESSAY))
    copy = tiny.answered(centre=WRONG["centre"], why=f"I think: {ESSAY}")
    copy.cells.insert(4, own(helper.replace("x = x.", "# step\n    x=x.").replace("helper", "aid")))
    tiny.submit("bo", copy, "renamed.ipynb")
    tiny.submit("cy", tiny.answered(RIGHT, why="It is robust."))
    tiny.submit("di", tiny.answered(RIGHT, why="It is robust."))
    typed(tiny, "grade")
    return tiny


@pytest.fixture
def course(graded, tmp_path):
    return Tiny(shutil.copytree(graded.root, tmp_path / "course"))


def section_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser").find(id="similar")


def test_the_pair_is_listed_and_shown_side_by_side_and_no_mark_changes(course):
    before = course.marks()
    lines = typed(course, "similar").splitlines()
    assert "tiny  al  bo  strong evidence: 2 answers alike, 1 with the same mistake" in lines[0]
    assert lines[1] == "" and "1 pair to look at, among 4 submissions" in lines[2]
    typed(course, "report")
    for page in "report-similar-work.html", "report.html":
        section = section_of(course.root / page)
        (pair,) = section.select(".pair")
        assert "Both fail the check “Three values” in the same way" in pair.get_text()
        assert [side.get_text() for side in pair.select("pre.prose")] == [
            ESSAY,
            f"I think: {ESSAY}",
        ]
        assert "think" not in "".join(mark.get_text() for mark in pair.select("mark"))
        assert all(side.mark for side in pair.select("pre")) and not section.img
    assert course.marks() == before
    assert "bo" not in (course.root / "feedback/al/tiny/tiny.html").read_text().split()


def test_the_outcome_is_remembered_until_work_changes(course, monkeypatch):
    first = typed(course, "similar")
    with monkeypatch.context() as patch:
        patch.delattr(comparison, "read_work")
        assert typed(course, "similar") == first

    course.submit("bo", course.answered(), "renamed.ipynb")
    (course.root / "autograded/cy/tiny/tiny.ipynb").write_text("{")
    printed = typed(course, "similar")
    assert "Among 2 submissions, no two" in printed
    assert "current graded notebook: 2 submissions" in printed
    assert not section_of(course.root / "report-similar-work.html").select(".pair")


def test_it_says_what_to_do_first(tiny):
    assert "course collect" in typed(tiny, "similar", status=1)
    tiny.submit("al", tiny.answered())
    assert "course grade" in typed(tiny, "similar", status=1)
