"""Formgrader's tables show our marks, and its older pages replace nothing unseen."""

import shutil

import pytest
from playwright.sync_api import expect

from browser import running_lab
from coursekit.hooks.formgrader.figures import ClassMarks, about_notebook
from graded_class import standing, typed
from older_settings import SECOND, use_settings
from ruled_class import rule_class
from tiny import NAME, Tiny, cell, source_cells

pytest_plugins = ["browser"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(released_tiny, tmp_path_factory):
    home = tmp_path_factory.mktemp("formgrader")
    tiny = rule_class(Tiny(shutil.copytree(released_tiny.root, home / "course")))
    with running_lab(tiny.root, home) as lab:
        yield lab


def visit(page, lab, path):
    assert page.request.get(lab.url("lab")).ok  # formgrader's own pages set no login cookie
    assert page.goto(f"{lab.address}formgrader/{path}").ok
    return page


def row_of(page, text):
    return page.locator("#main-table tr").filter(has=page.get_by_text(text, exact=True))


FIGURES = {
    "late": "6 / 12After late penalty \N{MINUS SIGN}6.",
    "raised": "13 / 12After adjustment +1.",
    "waits": "10 / 12Provisional.",
    "changed": "No mark: the submission changed after grading: run `course grade`.",
    "excused": "No mark: excused from this assignment.",
}


def test_the_lists_of_submissions_show_each_true_mark_and_state(served, page):
    for path in f"gradebook/{NAME}/{NAME}", f"manage_submissions/{NAME}":
        visit(page, served, path)
        for student, figure in FIGURES.items():
            expect(row_of(page, student).locator(".score")).to_have_text(figure)
    states = ["needs autograding", "excused", "graded", "graded", "needs manual grading"]
    shown = [row_of(page, student).locator(".status").inner_text() for student in sorted(FIGURES)]
    assert shown == states


def test_a_student_s_pages_show_the_true_mark(served, page):
    for student in "late", "changed":
        for path in student, f"{student}/{NAME}":
            visit(page, served, f"manage_students/{path}")
            expect(page.locator("td.score")).to_have_text(FIGURES[student])
            expect(page.locator("td.code-score")).to_have_text(
                "10 / 10" if student == "late" else ""
            )
    visit(page, served, "manage_students")
    expect(row_of(page, "late").locator(".score")).to_have_text("6 / 12From 1 mark.")
    expect(row_of(page, "changed").locator(".score")).to_have_text(
        "No marks. Not counted: 1 with no current mark."
    )


def test_an_average_counts_only_current_marks(served, page):
    for path, column in ("gradebook", "td.score"), (f"gradebook/{NAME}", "td.avg-score"):
        expect(visit(page, served, path).locator(column)).to_have_text(
            "7.25 / 12From 4 marks, 1 provisional. "
            "Not counted: 1 with no current mark, 1 not handed in, 1 excused."
        )


def test_one_of_several_notebooks_says_that_its_points_are_not_the_mark(tiny, page, start_lab):
    cells = source_cells()
    second = Tiny(tiny.root)
    second.source = tiny.source.with_name("second.ipynb")
    second.write_source([cells[0], cell("test", "test_more", "assert True", 4)])
    tiny.submit("a", tiny.answered())
    tiny.submit("a", second.source.read_bytes(), "second.ipynb")
    tiny.run("grade")
    typed(tiny, "adjust", NAME, "a", "--points", 1, "--reason", "Found a typo")
    visit(page, start_lab(tiny.root), f"manage_students/a/{NAME}")
    expect(row_of(page, "second").locator(".score")).to_have_text(
        "4 / 4Before adjustment +1: the assignment's mark is 15 / 16."
    )


def test_an_older_class_gets_true_marks_from_the_first_request_on(tiny, page, start_lab):
    use_settings(rule_class(tiny), SECOND)
    visit(page, start_lab(tiny.root), f"manage_submissions/{NAME}")
    expect(row_of(page, "late").locator(".score")).to_have_text("6 / 12")
    expect(row_of(page, "changed").locator(".status")).to_have_text("needs autograding")


def save(page, selector, text):
    page.fill(selector, text)
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.locator(selector).blur()
    return saved.value.ok


def test_an_older_page_replaces_nothing_that_it_does_not_show(tiny, page, start_lab):
    tiny.submit("a", tiny.answered(why="It is robust."))
    tiny.run("grade")
    with tiny.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook(NAME, NAME, "a").id
    lab, older = start_lab(tiny.root), page.context.new_page()
    for tab in older, page:
        visit(tab, lab, f"submissions/{submission}/")
        tab.wait_for_function("formgrader.grades?.loaded && formgrader.comments?.loaded")
    assert save(page, "input#why", "1.5") and save(page, "#why-comment", "Good.")

    assert not save(older, "#why_extra_credit", "1") and not save(older, "#why-comment", "Bad.")
    expect(older.locator("#not-saved")).to_contain_text("saved elsewhere")
    assert standing(tiny) == (11.5, "final")
    assert tiny.marks()["a"].comments == {(NAME, "why"): "Good."}
    assert save(older, "input#test_count", "3")  # nobody has changed that cell

    # A page can save again before it has the reply to its own last save.
    page.evaluate("""async () => {
      const grade = formgrader.grades.findWhere({name: "why"}), stamp = grade.get("stamp");
      await grade.save({manual_score: 2});
      await grade.save({extra_credit: 1, stamp});
    }""")
    assert standing(tiny) == (12, "final")

    visit(older, lab, "manage_assignments").click("td.edit a")
    typed(tiny, "due", NAME, "2030-01-02", "--zone", "UTC")
    older.click(".modal button.save")
    expect(older.locator("#not-saved")).to_contain_text("saved elsewhere")
    assert tiny.marks()["a"].due.year == 2030
    visit(older, lab, "manage_assignments").click("td.edit a")
    older.fill("input.modal-duedate", "2031-01-02T12:00")
    older.click(".modal button.save")
    expect(older.locator("td.duedate")).to_contain_text("2031")


def test_release_feedback_names_an_unreadable_submission_plainly(tiny, page, start_lab, tmp_path):
    (exchange := tmp_path / "exchange").mkdir()
    tiny.configure(f"c.Exchange.root = {str(exchange)!r}")
    for student, work in ("a", tiny.answered()), ("b", b"{"):
        tiny.submit(student, work)
        tiny.submit(student, student.encode(), "submission_secret.txt")
    tiny.run("grade", status=1)
    visit(page, start_lab(tiny.root), "manage_assignments").click("td.release-feedback a")
    expect(page.locator(".modal")).to_contain_text("Not released: b, tiny: tiny.ipynb is cut short")
    expect(page.locator(".modal")).to_contain_text("to 1 student")
    expect(page.locator(".modal")).not_to_contain_text("Traceback")
    assert len(list(exchange.rglob("*.html"))) == 1


def test_formgrader_refuses_if_one_of_its_handlers_is_not_found(tiny, page, start_lab):
    settings = tiny.root / "nbgrader_config.py"
    simulated = (
        "from nbgrader.server_extensions.formgrader import apihandlers\n"
        "vars(apihandlers).pop('StudentCollectionHandler', None)\n"
    )
    settings.write_text(simulated + settings.read_text())
    assert page.goto(start_lab(tiny.root).url("formgrader/manage_students")).status == 503
    expect(page.locator("body")).to_contain_text("it has no StudentCollectionHandler.get. Use")


def test_formgrader_says_when_a_changed_answer_is_in_a_file_that_it_does_not_show(tiny):
    tiny.submit("a", tiny.answered(spread="from mine import spread"))
    for version in "one", "two":
        tiny.submit("a", f"spread = lambda values: '{version}'".encode(), "mine.py")
        tiny.run("grade")
        if version == "one":
            tiny.mark_by_hand("a", 1, name="test_spread")
    reasons = about_notebook(ClassMarks(tiny.course), NAME, "a", NAME)["reasons"]
    assert "only `course mark` shows" in reasons["test_spread"] and not reasons["test_centre"]
