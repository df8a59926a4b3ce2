"""The student's page: what it shows, what it never shows, and that nothing in it runs."""

import base64
import shutil

import pytest
from bs4 import BeautifulSoup

from coursekit.commands import feedback
from coursekit.core.errors import CourseError
from tiny import NAME, RIGHT, SECRET, WRONG, Tiny, own

pytest_plugins = ["browser"]

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501
RUN = "window.ran=1"
FETCH = "http://127.0.0.1:9/student"
HOSTILE = [
    f"<script>{RUN}</script>",
    f'<img src="student.png" onerror="{RUN}">',
    f'<svg onload="{RUN}"><image href="{FETCH}"/></svg>',
    f'<iframe srcdoc="<script>parent.ran=1</script>" src="{FETCH}"></iframe>',
    f"<style>@import url({FETCH}); .total {{ display: none }}</style>",
    '</div></section><p class="total" id="why" style="position:fixed;inset:0">Full marks</p>',
    f'<a href="files/javascript:{RUN}">one</a> [two](javascript:{RUN})',
    f"![three]({FETCH}) ![four][far] ![five](attachment:missing.png)\n\n[far]: {FETCH}",
    f'<meta http-equiv="refresh" content="0;url={FETCH}"><base href="{FETCH}">',
    rf"$\text{{<img src=student.png onerror={RUN}>}} \href{{javascript:{RUN}}}{{x}}$",
    f'<math><mtext><table><mglyph><style><img src=student.png onerror="{RUN}">',
]
HONEST = "Here a < b, x<y and y>z, `if a<b & c` and $\\frac{a}{b}<c$ all **hold**."


def hostile_notebook(tiny):
    """Right answers, with script in every kind of cell and output."""
    text = "\n\n".join(HOSTILE)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{RUN}"><image href="{FETCH}"/></svg>'
    bundles = [{kind: text} for kind in ("text/html", "text/markdown", "text/latex", "text/plain")]
    bundles += [{"image/svg+xml": svg}, {"image/png": f'" onerror="{RUN}'}, {"image/png": DOT}]
    bundles += [{"application/javascript": RUN}]
    notebook = tiny.answered(why=f"{HONEST}\n\n{text}")
    notebook.cells += [
        own(text, "markdown"),
        own(text, "markdown") | {"cell_type": "raw"},
        own(
            f"for bundle in {bundles!r}:\n"
            f"    display(bundle, raw=True, metadata={{'filenames': {{'image/png': {FETCH!r}}}}})\n"
            f"print({text!r})\nraise ValueError({text!r})"
        ),
    ]
    return notebook


def path_of(course, student):
    return course.root / "feedback" / student / NAME / f"{NAME}.html"


def soup_of(course, student):
    return BeautifulSoup(path_of(course, student).read_text(encoding="utf-8"), "html.parser")


def words(course, student, selector="main"):
    return " ".join(soup_of(course, student).select_one(selector).get_text().split())


@pytest.fixture(scope="module")
def returned(released_tiny, tmp_path_factory):
    """A graded class with its feedback: read it only."""
    tiny = Tiny(shutil.copytree(released_tiny.root, tmp_path_factory.mktemp("class") / "course"))
    right = tiny.answered(why=f"{HONEST} ![dot](attachment:a%20dot.png)")
    right.cells[-1].attachments = {"a dot.png": {"image/png": DOT}}
    right.cells.append(own("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"))
    right.cells.append(own("pd.DataFrame({'wide' * 40: [41, 42]})"))
    tiny.submit("right", right).with_name("timestamp.txt").write_text("2026-01-01 10:00:00 UTC")
    wrong = tiny.answered(RIGHT, centre=WRONG["centre"], why="No idea. ![mine](mine.png)")
    tiny.submit("wrong", wrong, "x.ipynb")
    tiny.submit("wrong", base64.b64decode(DOT), "mine.png")
    tiny.submit("blank", tiny.answered({}))
    spy = (
        "def centre(v):\n    print(v)\n    display(v)\n    assert len(str(v)) < 10, v\n    return 2"
    )
    thrower = "def spread(v):\n    if len(v) == 2:\n        raise type(str(v), (Exception,), {})(v)"
    tiny.submit("spy", tiny.answered(centre=spy, spread=f"{thrower}\n    return 8"))
    tiny.submit("hostile", hostile_notebook(tiny))
    tiny.submit("broken", b'{"cells": [')
    tiny.run("grade", status=1)
    tiny.mark_by_hand("right", 1.5, "Good, but say *why* $x<y$: $5,000 is not $7,000.")
    assert "6 feedback pages" in tiny.run("feedback")
    return tiny


@pytest.fixture
def changeable(returned, tmp_path):
    return Tiny(shutil.copytree(returned.root, tmp_path / "course"))


def test_the_page_shows_the_mark_the_comment_and_the_students_work(returned):
    assert words(returned, "right", "header").endswith("Your mark 11.5 / 12")
    text, soup = words(returned, "right"), soup_of(returned, "right")
    assert "Good, but say *why* $x<y$: $5,000 is not $7,000." in text
    assert " ".join(RIGHT["centre"].split()) in text
    assert "✓ Other values hidden Why: It is robust." in text
    assert "Hint:" not in text and "Revisit" not in text
    pictures = [base64.b64decode(img["src"].partition(",")[2]) for img in soup.select("img")]
    assert len(pictures) == 2 and all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert [cell.text for cell in soup.select(".output td")] == ["41", "42"]


def test_a_picture_beside_the_notebook_is_shown_to_student_and_marker(returned):
    picture = f"data:image/png;base64,{DOT}"
    assert soup_of(returned, "wrong").select_one("img[alt=mine]")["src"] == picture
    assert picture in (returned.root / "autograded/wrong/tiny/tiny.ipynb").read_text()


def test_comparisons_code_and_formulas_survive(returned):
    assert "Here a < b, x<y and y>z, if a<b & c and ab<c all hold." in words(returned, "right")
    assert soup_of(returned, "right").select("math mfrac")


def test_a_failure_has_its_hint_and_the_section_to_revisit(returned):
    text = words(returned, "wrong")
    case = "Given: centre([1, 2, 9]) Expected: 2 Returned: 4.0"
    assert f"✗ Three values {case} Hint: That is the mean." in text
    assert "Other values hidden, not reached Why: It is robust." in text
    assert text.count("Returned: 4.0") == 1
    assert "Revisit “The middle” in the lesson." in text
    assert returned.marks()["wrong"].record.repairs[0].replace("`", "") in text
    assert all(link["href"][0] == "#" for link in soup_of(returned, "wrong").select("a[href]"))


def test_unmarked_work_is_provisional_and_blank_work_is_not_attempted(returned):
    assert words(returned, "wrong", "header").endswith("Provisional mark 7 / 12")
    assert words(returned, "wrong", "nav").endswith("awaits the marker ? / 2 Total so far 7 / 12")
    assert words(returned, "blank", "header").endswith("Your mark 0 / 12")
    assert "○ Three values not attempted" in words(returned, "blank")


def test_no_page_holds_a_hidden_test_or_the_model_answer(returned):
    assert SECRET in (returned.root / "autograded/spy/tiny/tiny.ipynb").read_text()
    assert "About: Use the values that you are given." in words(returned, "spy")
    for student in returned.marks():
        text = path_of(returned, student).read_text(encoding="utf-8") + words(returned, student)
        for secret in (SECRET, "Says robust", "len(readings)", "np.median", "HIDDEN TESTS"):
            assert secret not in text, student


def test_ungraded_work_gets_its_cause_and_no_mark(returned):
    assert "Not graded The reason: tiny.ipynb is cut short" in words(returned, "broken")
    assert not soup_of(returned, "broken").select(".total")


def test_a_stale_page_is_replaced_even_when_nothing_is_graded(changeable):
    changeable.submit("right", changeable.answered(WRONG))
    with pytest.raises(CourseError, match="Nothing is graded"):
        feedback.write_feedback(changeable.course, [NAME], students=["right"])
    assert "the submission changed after grading." in words(changeable, "right")
    assert "11.5" not in words(changeable, "right")


def test_a_lost_graded_notebook_spoils_only_its_own_page(changeable):
    (changeable.root / "autograded/right/tiny/tiny.ipynb").unlink()
    path_of(changeable, "wrong").unlink()
    with pytest.raises(CourseError, match="course grade --force"):
        feedback.write_feedback(changeable.course, [NAME])
    assert "Not graded" in words(changeable, "right")
    assert "7 / 12" in words(changeable, "wrong")


def test_nbgraders_command_writes_the_same_page_ready_for_the_exchange(returned, changeable):
    shutil.rmtree(changeable.root / "feedback")
    changeable.run("generate_feedback", NAME, "--student", "right", program="nbgrader")
    assert path_of(changeable, "right").read_bytes() == path_of(returned, "right").read_bytes()
    assert path_of(changeable, "right").with_name("timestamp.txt").is_file()
    assert not path_of(changeable, "wrong").exists()


def test_several_processes_write_the_same_pages_as_one(changeable):
    for number in range(80):
        changeable.submit(f"late-{number}", b"")
    pages = []
    for jobs in (1, 2):
        shutil.rmtree(changeable.root / "feedback")
        changeable.run("feedback", "--jobs", jobs)
        pages.append(
            {path: path.read_bytes() for path in changeable.root.glob("feedback/*/*/*.html")}
        )
    assert len(pages[0]) == 86 and pages[0] == pages[1]


@pytest.mark.parametrize("policy", [True, False], ids=["as written", "without its policy"])
def test_nothing_runs_fetches_or_covers_the_mark(returned, page, tmp_path, policy):
    """Some viewers embed a page, and so lose its Content-Security-Policy."""
    html = path_of(returned, "hostile").read_text(encoding="utf-8")
    assert "default-src 'none'" in html
    copy = tmp_path / "page.html"
    copy.write_text(html if policy else html.replace("Content-Security", "No"), encoding="utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(copy.as_uri(), wait_until="networkidle")
    assert requests == [copy.as_uri()]
    assert page.evaluate("window.ran") is None
    assert page.locator(".work").get_by_text("Full marks").count() > 0
    assert page.locator("script, .work [style], .work [id], a[href*=script]").count() == 0
    page.locator(".total").click(trial=True)  # one only, in sight, and with nothing on top


@pytest.mark.parametrize("student", ["right", "wrong", "hostile", "broken"])
def test_the_page_fits_a_phone(returned, page, student):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(path_of(returned, student).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
