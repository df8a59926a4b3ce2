"""What goes out to students: pages that are up to date, hidden cases, and feedback as a notebook."""

import nbformat
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from coursekit.notebook.blueprint import load_assignment
from coursekit.pages.feedback.files import refresh_pages
from coursekit.pages.feedback.notebook import feedback_notebooks
from graded_class import typed
from marking_class import AS_TYPED
from page_classes import page_of, texts_at
from tiny import NAME, SECRET, WRONG, cell

pytest_plugins = ["browser", "page_classes"]


def refreshed(tiny):
    course = tiny.course
    return refresh_pages(course, load_assignment(course, NAME), tiny.marks().values())


def notebook_of(tiny, student, reveal=False):
    course = tiny.course
    files = feedback_notebooks(course, load_assignment(course, NAME), tiny.marks()[student], reveal)
    return files[NAME].decode() if files else None


def test_only_a_page_that_is_out_of_date_is_written_again(own_class):
    def files():
        return {
            path.parts[-3]: path.stat().st_ino for path in own_class.root.glob("feedback/*/*/*")
        }

    before = files()
    own_class.mark_by_hand("best", 2, "Only a comment is new.")
    refreshed(own_class)
    assert [student for student, file in files().items() if file != before[student]] == ["best"]
    assert "Only a comment is new." in page_of(own_class, "best").read_text()


def test_only_pages_that_show_a_mark_are_offered(own_class):
    own_class.submit("best", own_class.answered(WRONG))
    (own_class.root / "autograded/waits/tiny/tiny.ipynb").write_text("{")
    for _ in range(2):
        assert not refreshed(own_class).keys() & {"best", "waits", "broken", "absent"}
    assert refreshed(own_class)["crash"] == [page_of(own_class, "crash")]
    assert notebook_of(own_class, "best") is None


def test_a_hidden_case_shows_only_with_reveal_and_stays_until_it_is_hidden_again(own_class):
    def page():
        return page_of(own_class, "lucky").read_text()

    own_class.submit("lucky", own_class.answered(count="def count_above(v, limit):\n    return 2"))
    cells = nbformat.read(own_class.source, as_version=4).cells
    for found in cells:
        hidden = f"call(count_above, pd.Series([{SECRET}]), 3).returns(1)"
        found.source = found.source.replace("assert len(readings) == 5", hidden)
    own_class.write_source(cells)
    own_class.run("grade", status=1)
    typed(own_class, "feedback")
    assert SECRET not in page() and SECRET not in notebook_of(own_class, "lucky")

    assert "without --reveal" in typed(own_class, "feedback", "--reveal")
    case = f"Given: count_above(Series([{SECRET}]), 3) Expected: 1 Returned: 2"
    assert case in texts_at(page_of(own_class, "lucky"), ".case")
    assert SECRET in notebook_of(own_class, "lucky", reveal=True)
    own_class.mark_by_hand("lucky", 1)
    typed(own_class, "report")
    assert SECRET in page() and SECRET not in (own_class.root / "report.html").read_text()
    typed(own_class, "feedback")
    assert SECRET not in page()


def test_the_notebook_says_what_the_page_says_and_holds_no_secret(own_class):
    own_class.mark_by_hand("waits", 1, "Say *why*.")
    refreshed(own_class)
    text = notebook_of(own_class, "waits")
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    prose = " ".join(BeautifulSoup(prose, "html.parser").get_text().split())
    for words in texts_at(page_of(own_class, "waits"), "header, .rows tr, .test, .note"):
        assert words in prose
    assert WRONG["centre"] in [cell.source for cell in notebook.cells]
    for secret in SECRET, "Says robust", "np.median", "HIDDEN TESTS", "nbgrader", "coursekit":
        assert secret not in text


def test_both_forms_read_well_in_a_student_s_jupyterlab(own_class, page, start_lab, tmp_path):
    own_class.mark_by_hand("waits", 1, AS_TYPED)
    refreshed(own_class)
    folder = tmp_path / "student"
    folder.mkdir()
    (folder / "returned.ipynb").write_text(notebook_of(own_class, "waits"))
    (folder / "returned.html").write_bytes(page_of(own_class, "waits").read_bytes())
    lab = start_lab(folder)

    page.goto(lab.url("lab/tree/returned.html"))
    frame = page.frame_locator(".jp-HTMLViewer iframe")
    assert frame.locator("blockquote pre", has_text="iqr and").inner_text() == AS_TYPED
    frame.get_by_role("link", name="Quiz: Robustness").click()
    expect(frame.get_by_role("heading", name="Quiz: Robustness")).to_be_in_viewport(timeout=30_000)

    page.set_viewport_size({"width": 1280, "height": 5000})  # JupyterLab draws only what is in view
    page.goto(lab.url("lab/tree/returned.ipynb"))
    comment = page.locator(".jp-RenderedMarkdown blockquote", has_text="The marker's comment")
    assert comment.locator("pre").inner_text() == AS_TYPED
    expect(page.locator(".jp-RenderedMarkdown tr", has_text="Total")).to_contain_text("8 / 13")


def test_the_rows_of_each_of_two_notebooks_add_up_to_the_one_mark(tiny):
    second = nbformat.read(tiny.source, as_version=4)
    second.cells = [cell("test", "test_free", "assert True", 5)]
    nbformat.write(second, tiny.source.with_stem("second"))
    tiny.submit("a", tiny.answered())
    tiny.submit("a", second, "second.ipynb")
    tiny.run("grade")
    for page, other in zip(refreshed(tiny)["a"], [NAME, "second"], strict=True):
        rows = texts_at(page, ".rows tr")
        assert rows[-2].startswith(f"The notebook {other}") and rows[-1] == "Total 15 / 17"
        assert sum(float(text.split()[0]) for text in texts_at(page, ".rows tbody .score")) == 15
