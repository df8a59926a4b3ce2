"""The class report, made by the real commands from a small class of every kind."""

import shutil
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from coursekit.commands.report import write_report
from coursekit.core.errors import CourseError
from coursekit.pages.layout import percent
from tiny import NAME, RIGHT, TEST_CENTRE, WRONG, Tiny, cell, own, source_cells

pytest_plugins = ["browser"]

ODD_ID, ODD_NAME = "zoë #2 50%", "<script>window.ran=1</script>"


def read(tiny):
    return BeautifulSoup((tiny.root / "report.html").read_text(encoding="utf-8"), "html.parser")


def texts(tiny, selector):
    return [" ".join(tag.get_text(" ").split()) for tag in read(tiny).select(selector)]


@pytest.fixture(scope="module")
def reported(released_tiny, tmp_path_factory):
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("class") / "course"))
    cells = source_cells()
    cells.insert(5, cell("test", "test_centre_again", TEST_CENTRE, 0))  # gives each hint twice
    tiny.write_source(cells)
    tiny.run("release")
    mean = RIGHT | {"centre": WRONG["centre"]}
    tiny.submit("best", tiny.answered(why="It is robust."))
    tiny.submit("waits", tiny.answered(mean, why="It is robust."))
    tiny.submit(ODD_ID, tiny.answered(WRONG), "renamed.ipynb")
    tiny.submit("blank", tiny.answered({})).with_name("late.txt").touch()
    crashing = tiny.answered(mean)
    crashing.cells.append(own("import os\nos._exit(0)"))
    tiny.submit("crash", crashing)
    tiny.submit("broken", b"{")
    tiny.run("grade", status=1)
    tiny.mark_by_hand("best", 2)
    with tiny.gradebook() as gradebook:
        gradebook.update_or_create_student(ODD_ID, first_name=ODD_NAME)
    tiny.run("feedback")
    assert "report.html" in tiny.run("report")
    return tiny


def test_it_says_who_needs_attention_and_why(reported):
    found = {
        kind: texts(reported, f".concern.{kind} li")
        for kind in ("ungraded", "awaiting", "limits", "repaired", "late")
    }
    assert {kind: [line.split()[0] for line in lines] for kind, lines in found.items()} == {
        "ungraded": ["broken"],
        "awaiting": ["waits"],
        "limits": ["crash"],
        "repaired": [ODD_NAME],
        "late": ["blank"],
    }
    assert "cut short" in found["ungraded"][0] and "renamed.ipynb" in found["repaired"][0]


def test_ungraded_work_is_not_a_zero_in_the_spread(reported):
    bins = read(reported).select_one(".histogram")["aria-label"]
    assert bins.endswith(": 2, 0, 0, 0, 0, 2, 0, 0, 0, 1")  # 0, 0, 7, 7 and 12 of 12
    assert "broken ungraded none" in texts(reported, "#students tr")


def test_each_exercise_has_its_pass_rate(reported):
    assert texts(reported, ".rates li") == [
        "Exercise 1: Centre 20%",
        "Exercise 2: Spread 60%",
        "Exercise 3: Count 60%",
        "Written answer: Why –",
    ]
    first = [part["title"] for part in read(reported).select(".rates li")[0].select("i")]
    assert first == ["full marks: 1", "no marks: 3", "not attempted: 1"]


def test_every_students_link_leads_to_their_feedback(reported, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(address := (reported.root / "report.html").as_uri(), wait_until="networkidle")
    assert requests == [address] and page.evaluate("window.ran") is None
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    links = [unquote(link["href"]) for link in read(reported).select("#students a")]
    assert len(links) == 5 and all((reported.root / link).is_file() for link in links)
    page.locator("#students tr", has_text=ODD_ID).get_by_role("link").click()
    assert f"{ODD_NAME} · {ODD_ID}" in page.locator("header:has(.total)").inner_text()


def test_a_large_ungraded_class_is_all_there_with_no_dead_link(tiny):
    for number in range(250):
        tiny.submit(f"simulated-{number:03}", b"")
    assert write_report(tiny.course, [NAME]) == tiny.root / "report.html"
    assert len(texts(tiny, "#students tbody tr")) == 250
    assert not texts(tiny, "#students a, .histogram, .concern[open]")


def test_no_submissions_is_an_error(tiny):
    with pytest.raises(CourseError, match="no submissions"):
        write_report(tiny.course, [NAME])


def test_a_rate_is_rounded_to_neither_all_nor_none():
    assert [percent(part, 2000) for part in (0, 1, 1999, 2000)] == ["0%", "1%", "99%", "100%"]
