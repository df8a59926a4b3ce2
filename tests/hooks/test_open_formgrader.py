"""A formgrader that stays open while `course` changes the gradebook, in a real browser."""

from playwright.sync_api import expect

from coursekit.grading.results import Doubt
from graded_class import enter, standing
from tiny import NAME, RIGHT, WRONG

pytest_plugins = ["browser"]
CAUSE = "It is unclear whether </script><b>a.ipynb</b> is the work."


def test_it_shows_new_scores_and_doubts_and_marks_no_unseen_answer(tiny, page, start_lab, tmp_path):
    tiny.submit("a", tiny.answered(why="It is robust."))
    tiny.submit("a", b"0123", "submission_secret.txt")
    (exchange := tmp_path / "exchange").mkdir()
    tiny.configure(f"c.Exchange.root = {str(exchange)!r}")
    tiny.run("grade")
    with tiny.gradebook() as gradebook:
        submission = gradebook.find_submission_notebook(NAME, NAME, "a").id
    lab = start_lab(tiny.root)
    assert page.request.get(lab.url("lab")).ok  # formgrader's own pages set no login cookie

    def open_page():
        assert page.goto(lab.url(f"formgrader/submissions/{submission}/")).ok
        page.wait_for_function("formgrader.grades?.loaded && formgrader.comments?.loaded")

    open_page()
    expect(page.locator("input#test_spread")).to_have_attribute("placeholder", "3")
    tiny.submit("a", tiny.answered(RIGHT | {"spread": WRONG["spread"]}, why="No idea."))
    tiny.run("grade")
    page.fill("input#why", "2")
    page.locator("input#why").blur()
    expect(page.locator("#not-saved")).to_contain_text("This answer has changed")
    assert standing(tiny) == (7, "awaiting")
    open_page()
    expect(page.get_by_text("No idea.")).to_be_visible()
    expect(page.locator("input#test_spread")).to_have_attribute("placeholder", "0")

    graded = tiny.course.autograded(NAME, "a") / f"{NAME}.ipynb"
    notebook = graded.read_bytes()
    enter(tiny, "a", {"why": 0, "test_spread": 0}, doubts=[Doubt(CAUSE, NAME, ["test_spread"])])
    graded.write_bytes(notebook)
    open_page()
    expect(page.locator(".awaits-reason")).to_contain_text(CAUSE)
    page.locator(".awaits-reason").scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "doubt.png")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator(".mark-graded:visible").click()
    expect(page.locator(".awaits-reason")).to_have_count(0)
    assert standing(tiny) == (7, "final")

    def release_feedback():
        page.goto(lab.url(f"formgrader/manage_submissions/{NAME}"))
        with page.expect_response(lambda response: response.request.method == "POST") as reply:
            page.click("td.release-feedback a")
        return reply.value.json()

    assert release_feedback()["success"] and len(list(exchange.rglob("*.html"))) == 1
    tiny.submit("a", tiny.answered())
    reply = release_feedback()
    assert not reply["success"] and "changed after grading" in reply["log"]
    assert not list(exchange.rglob("*.html"))
