"""Marking by hand, in a real formgrader in a real browser."""

from playwright.sync_api import expect

from test_feedback import hostile_notebook, words
from tiny import NAME

pytest_plugins = ["browser"]

COMMENT = "Clear, but name the outlier."


def open_submission(page, lab, tiny, student):
    with tiny.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook(NAME, NAME, student).id
    assert page.request.get(lab.url("lab")).ok  # formgrader's own pages set no login cookie
    assert page.goto(lab.url(f"formgrader/submissions/{submission}/")).ok
    page.wait_for_function("formgrader.grades?.loaded && formgrader.comments?.loaded")


def type_and_save(page, selector, text):
    page.fill(selector, text)
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.locator(selector).blur()
    assert saved.value.ok


def press(page, lab, button):
    page.goto(lab.url(f"formgrader/manage_submissions/{NAME}"))
    with page.expect_response(lambda response: response.request.method == "POST") as reply:
        page.click(f"td.{button} a")
    assert reply.value.json()["success"], reply.value.json()


def test_a_mark_and_a_comment_survive_regrades_into_feedback_and_export(tiny, page, start_lab):
    tiny.submit("ada", tiny.answered(why="One wild value cannot move it."))
    tiny.run("grade")
    lab = start_lab(tiny.root)
    open_submission(page, lab, tiny, "ada")
    expect(page.get_by_text("One wild value cannot move it.")).to_be_visible()
    expect(page.get_by_text("Says robust.")).to_be_visible()
    type_and_save(page, "input#why", "1.5")
    type_and_save(page, "#why-comment", COMMENT)

    graded = tiny.root / "autograded" / "ada" / NAME / f"{NAME}.ipynb"
    graded.unlink()
    press(page, lab, "autograde")
    assert graded.is_file()
    press(page, lab, "generate-feedback")
    assert "Your mark 11.5 / 12" in words(tiny, "ada") and COMMENT in words(tiny, "ada")

    assert "1 graded" in tiny.run("grade", "--force")
    tiny.run("feedback")
    assert "Your mark 11.5 / 12" in words(tiny, "ada") and COMMENT in words(tiny, "ada")
    assert "Says robust" not in words(tiny, "ada")
    tiny.run("export", NAME)
    exported = (tiny.root / "marks.csv").read_text(encoding="utf-8-sig")
    assert "11.5" in exported and COMMENT in exported
    open_submission(page, lab, tiny, "ada")
    expect(page.locator("input#why")).to_have_value("1.5")
    expect(page.locator("#why-comment")).to_have_value(COMMENT)


def test_student_script_runs_neither_in_formgrader_nor_in_jupyterlab(tiny, page, start_lab):
    tiny.submit("eve", hostile_notebook(tiny))
    tiny.run("grade")
    lab = start_lab(tiny.root)
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    open_submission(page, lab, tiny, "eve")
    expect(page.get_by_text("Here a < b, x<y and y>z, if a<b & c and")).to_be_visible()
    assert page.evaluate("window.ran") is None
    assert page.locator("#notebook :is(script, iframe, style, a[href*=script])").count() == 0
    type_and_save(page, "#why", "1")  # nothing covers the box, or has taken its id

    page.set_viewport_size({"width": 1280, "height": 8000})  # JupyterLab draws only what is in view
    page.goto(lab.url(f"lab/tree/autograded/eve/{NAME}/{NAME}.ipynb"))
    page.get_by_text("This output cannot be shown").first.wait_for()
    page.locator(".jp-RenderedMarkdown", has_text="x<y and y>z").wait_for()
    assert page.evaluate("window.ran") is None
    assert not [url for url in requests if "student" in url and not url.startswith("data:")]
