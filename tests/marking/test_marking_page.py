"""The marking page, served by `course mark` and worked by keyboard in a real browser."""

import sqlite3
from contextlib import closing
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from coursekit.core.course import Course
from coursekit.marking.questions import questions_in
from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.cell_html import line
from marking_class import ANSWERS, AS_TYPED, MORE, WHY, points_of, replace_marked_answers, serving
from tiny import NAME, ROOT

pytest_plugins = ["browser"]
READING_MS = 800


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body:not([aria-busy=true])")


def start(page, address):
    """Open the page, and go to the first question that awaits a mark."""
    page.goto(address)
    page.wait_for_selector("a.first:focus")
    page.keyboard.press("Enter")
    page.wait_for_selector("#desk")


def whose(page):
    press(page, "n")
    name = page.inner_text("#who")
    press(page, "n")
    return name


def go_to(page, student):
    for _ in ANSWERS:
        if whose(page) == student:
            return
        press(page, "ArrowRight")
    raise AssertionError(f"{student} was never shown")


def test_a_class_is_marked_by_keyboard_alone(graded, address, page):
    errors, order = [], []
    page.on("pageerror", lambda error: errors.append(error))
    start(page, address)
    expect(page.locator("#who")).to_have_text("Answer 1")
    expect(page.get_by_text("A wild value cannot drag it.")).to_be_visible()
    press(page, "Enter")
    expect(page.locator("#refusal")).to_contain_text("press 0 if none")

    for keys in [
        ["1", "2", "Enter"],
        ["2", "2", "Shift+Digit3", "c", *"Why?", "Enter"],
        ["0", "q", "Enter"],
        ["a", "c", *"wh", "Tab", "Enter"],
    ]:
        order.append(whose(page))
        press(page, *keys)
    expect(page.get_by_text("This question is marked")).to_be_visible()
    marks = graded.marks()
    assert [marks[student].cells[WHY].score for student in order] == [3, 1.5, 0, 4]
    assert [marks[student].comments.get(WHY) for student in order] == [None, "Why?", "Why?", "Why?"]

    press(page, "ArrowLeft")
    expect(page.locator("#standing")).to_have_text("Marked by First")
    press(page, "3", "Enter")
    assert points_of(graded, order[-1]).score == 3

    page.keyboard.press("Enter")  # on to the question that has no rubric
    page.wait_for_selector("#title:text('More')")
    page.wait_for_selector("#desk")
    student = whose(page)
    press(page, "7", "Enter")
    expect(page.locator("#refusal")).to_contain_text("from 0 to 3")
    press(page, "Backspace", *"2,5", "Enter")
    assert points_of(graded, student, MORE).score == 2.5
    assert not errors and not page.blocked


def test_answers_are_shown_with_their_figures_and_stay_text(graded, address, page):
    start(page, address)
    go_to(page, "cy")
    assert page.locator("#answer img").evaluate("image => image.naturalWidth") > 100
    expect(page.locator("#words")).to_have_text("3 words")
    go_to(page, "bo")
    expect(page.locator("#answer")).to_contain_text("<script>window.ran = 1</script>")
    expect(page.locator("#answer")).to_contain_text("x<y")
    comment = "<img src=x onerror='window.ran = 1'>"
    page.fill("#comment", comment)
    press(page, "Escape", "1", "Enter")
    expect(page.locator("#earlier")).to_contain_text(comment)
    assert page.evaluate("window.ran") is None and not page.blocked


def test_the_report_and_the_feedback_open_up_to_date(graded, address, page):
    graded.run("feedback")
    start(page, address)
    go_to(page, "ada")
    press(page, "1", "c", *"Thin.", "Enter", "ArrowLeft")
    with page.expect_popup() as opened:
        page.keyboard.press("f")
    for text in "Thin.", "Says that it is robust", "Gives a figure":
        expect(opened.value.get_by_text(text)).to_be_visible()
    assert "A wild value cannot drag it" not in opened.value.content()

    with page.expect_popup() as opened:
        page.click("text=Report")
    link = opened.value.locator("a[href*='feedback/bo/']").first.get_attribute("href")
    assert "Provisional" in page.request.get(urljoin(opened.value.url, link)).text()


def test_a_failed_save_is_loud_and_loses_nothing(graded, page, tmp_path):
    def run_sql(statement):
        with closing(sqlite3.connect(graded.root / "gradebook.db")) as database:
            database.executescript(statement)

    with serving(graded, tmp_path / "jupyter") as address:
        start(page, address)
        student = whose(page)
        run_sql(
            "CREATE TRIGGER t BEFORE UPDATE ON comment BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        )
        press(page, "1", "3", "c", *"Kept.", "Enter")
        expect(page.locator("#trouble")).to_contain_text("NOT SAVED")
        expect(page.locator("#trouble")).to_contain_text("disk is full")
        assert points_of(graded, student).awaiting  # nor is half of it saved
        run_sql("DROP TRIGGER t")

        page.reload()
        expect(page.locator("#comment")).to_have_value("Kept.")
        press(page, "ArrowRight")
        expect(page.locator("#unsaved")).to_contain_text("not saved yet")
        press(page, "ArrowLeft")

    page.wait_for_timeout(READING_MS)
    press(page, "Enter")
    expect(page.locator("#trouble")).to_contain_text("The server does not answer")
    with serving(graded, tmp_path / "jupyter", "--port", str(urlsplit(address).port)):
        press(page, "Enter")
        expect(page.locator("#trouble")).to_be_hidden()
        expect(page.locator("#unsaved")).to_be_hidden()
    mark = graded.marks()[student]
    assert (mark.cells[WHY].score, mark.comments[WHY]) == (2, "Kept.")


def test_two_markers_never_overwrite_each_other_unawares(graded, address, page, chromium):
    with chromium.new_context() as context:
        other = context.new_page()
        start(page, address)
        start(other, address)
        other.fill("#marker", "Second")
        press(other, "Enter")
        student = whose(page)
        assert whose(other) != student
        go_to(other, student)
        expect(other.locator("#notes")).to_contain_text("has this answer open")

        press(page, "a", "Enter")
        press(other, "1", "Enter", "Enter")
        expect(other.locator("#conflict")).to_contain_text("Marked by First")
        assert points_of(graded, student).score == 4
        press(other, "x")
        assert (points_of(graded, student).score, points_of(graded, student).marker) == (
            1,
            "Second",
        )

        press(page, "ArrowLeft")
        press(other, "ArrowLeft", "2", "Enter")
        press(page, "0", "Enter", "k")
        assert points_of(graded, student).score == 3
        expect(page.locator("#unsaved")).to_be_hidden()


def test_nothing_is_served_without_the_token_and_no_files_with_it(graded, page, tmp_path):
    home = tmp_path / "jupyter"
    home.mkdir()
    (home / "jupyter_server_config.py").write_text("c.IdentityProvider.token = ''")
    with serving(graded, home) as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        for path in "", "class/report.html", f"class/feedback/ada/{NAME}/{NAME}.html":
            reply = page.request.get(urljoin(address, f"/mark/{path}"))
            assert "/login" in reply.url
        asked = {"tab": "", "assignment": NAME}
        assert page.request.post(urljoin(address, "api/assignment"), data=asked).status == 403

        token = urlsplit(address).query
        for path in "/api/contents", "/files/gradebook.db", "/api/kernels", "class/gradebook.db":
            assert page.request.get(urljoin(address, f"{path}?{token}")).status == 404


def test_a_double_click_or_a_repeated_enter_accepts_only_the_answer_that_was_read(
    graded, address, page
):
    def awaiting():
        page.wait_for_selector("body:not([aria-busy=true])")
        return sum(points_of(graded, student).awaiting for student in ANSWERS)

    replace_marked_answers(graded, ANSWERS)
    page.clock.install()
    start(page, address)
    # The page's clock moves only when it is told to, however busy the machine is.
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    for _ in range(2):
        page.click("#save")
        assert awaiting() == 3
        page.clock.run_for(180)

    page.clock.run_for(READING_MS)
    for _ in range(8):
        page.keyboard.press("Enter")
        assert awaiting() == 2
        page.clock.run_for(180)
    expect(page.locator("#refusal")).to_contain_text("still to be read")

    for _ in range(3):  # held down, on the button itself
        page.clock.run_for(READING_MS)
        page.focus("#save")
        page.keyboard.down("Enter")
        assert awaiting() == 1


def test_extra_credit_is_kept_or_dropped_and_a_refused_mark_is_typed_afresh(graded, address, page):
    replace_marked_answers(graded, ANSWERS, extra_credit=1.5)
    start(page, address)
    expect(page.locator("#extra")).to_contain_text("Extra credit of 1.5")
    dropped = whose(page)
    press(page, "m", "9", "Enter")
    expect(page.locator("#refusal")).to_contain_text("from 0 to 4")
    press(page, "m", "0", "x", "Enter")
    expect(page.locator("#score")).to_have_value("0")
    expect(page.locator("#refusal")).to_contain_text("keep the extra credit")
    press(page, "d", "Enter")
    kept = whose(page)
    page.fill("#comment", f"\n{AS_TYPED}\n")
    page.click("#keep-extra")
    press(page, "Enter")
    found = [points_of(graded, student) for student in (dropped, kept)]
    assert [(points.score, points.extra) for points in found] == [(0, 0), (2, 1.5)]
    assert graded.marks()[kept].comments[WHY] == AS_TYPED


def test_every_rubric_of_the_course_is_in_view_on_a_small_laptop(address, page):
    page.set_viewport_size({"width": 1366, "height": 620})
    start(page, address)
    press(page, "Enter")  # the refusal takes room too
    course = Course.open(ROOT)
    for name in course.assignments():
        for question in questions_in(load_assignment(course, name)):
            if rows := [{"html": line(r.text), "points": r.points} for r in question.rubric.rows]:
                shown = {"rubric": rows, "lead": question.rubric.lead, "takes_comment": True}
                page.evaluate("async q => (await import('./static/form.js')).prepareForm(q)", shown)
                for part in "#rubric li:first-child", "#rubric li:last-child", "#comment", "#save":
                    expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
