"""Both pages in a real Chromium: every kind of link, sorting and filtering, and printing."""

import shutil
import subprocess
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from marking_class import serving
from page_classes import ARABIC, ODD_ID, ODD_NAME, page_of, soup_at

pytest_plugins = ["browser", "page_classes"]
expect.set_options(timeout=30_000)


def follow_every_kind_of_link(open_report):
    """`open_report()` shows the report afresh, and returns its page or frame."""
    report = open_report()
    report.locator("#students tr", has_text=ODD_ID).get_by_role("link").click()
    expect(report.locator("header:has(.total)")).to_contain_text(f"{ODD_NAME} · {ODD_ID}")
    report.get_by_role("link", name="Quiz: Robustness").click()
    expect(report.get_by_role("heading", name="Quiz: Robustness")).to_be_in_viewport()

    report = open_report()
    report.locator(".concern.limits summary").click()
    report.locator(".concern.limits a").click()
    expect(report.locator("header:has(.total)")).to_contain_text("Simulated Twin · crash")

    report = open_report()
    expect(report.locator("#in-jupyter")).to_be_hidden()
    report.get_by_role("link", name="7 students").click()
    expect(report.get_by_role("heading", name="Every student")).to_be_in_viewport()
    report.locator("#mistakes").get_by_role("link", name="The middle").first.click()
    expect(report.get_by_role("heading", name="The middle")).to_be_in_viewport()
    expect(report.get_by_role("heading", name="A tiny lesson")).not_to_be_in_viewport()


def test_every_link_works_from_disk(mixed_class, page):
    def open_report():
        page.goto((mixed_class.root / "report.html").as_uri())
        return page

    follow_every_kind_of_link(open_report)
    assert not page.blocked


def test_every_link_works_from_the_marking_page_which_serves_only_our_pages(
    own_class, page, tmp_path
):
    lesson = next((own_class.root / "report-lessons").iterdir())
    lesson.write_text("Not what we wrote")
    for planted in "report-lessons/other.html", "report-x.html", "feedback/best/tiny/other.html":
        (own_class.root / planted).write_text("<script>window.ran=1</script>")

    with serving(own_class, tmp_path / "jupyter") as address:
        page.goto(address)
        report = urljoin(address, page.get_by_role("link", name="Report").get_attribute("href"))
        assert (
            "A tiny lesson"
            in page.request.get(urljoin(report, f"report-lessons/{lesson.name}")).text()
        )

        def open_report():
            page.goto(report)
            return page

        follow_every_kind_of_link(open_report)
        open_report().get_by_label("Name or id").fill("emul")
        assert shown(page) == ["best"]
        for path in (
            "report-lessons/other.html",
            "report-x.html",
            "feedback/best/tiny/other.html",
            "report-lessons%2F..%2Freport-x.html",
        ):
            assert page.request.get(urljoin(report, path)).status == 404


def test_in_jupyterlab_the_report_says_how_to_open_it(own_class, start_lab, page):
    page.goto(start_lab(own_class.root).url("lab/tree/report.html"))
    frame = page.frame_locator(".jp-HTMLViewer iframe")
    expect(frame.locator("#in-jupyter")).to_be_visible()
    expect(frame.get_by_text("press Trust HTML")).to_be_visible()
    page.get_by_text("Trust HTML").click()
    expect(frame.get_by_label("Name or id")).to_be_visible()
    expect(frame.locator("#in-jupyter")).to_be_visible()

    # As "Open in New Browser Tab" does.
    with page.context.expect_page() as opened:
        page.evaluate("window.open('/files/report.html')")
    tab = opened.value
    expect(tab.locator("#in-jupyter")).to_be_visible()

    # What the notice says is true in both.
    for report, window in (frame, page), (tab, tab):
        with window.expect_response(lambda reply: "/feedback/best/" in reply.url) as followed:
            report.locator("#students a[href*='feedback/best/']").click()
        assert not followed.value.ok


@pytest.fixture
def report(mixed_class, page):
    page.goto((mixed_class.root / "report.html").as_uri())
    page.locator("#students").scroll_into_view_if_needed()
    return page


def shown(report):
    """The ids in the table of students, from the top."""
    return report.locator("tbody tr:not([hidden]) th bdi:last-child").all_text_contents()


def test_the_table_sorts_by_mark_name_and_section(report):
    by_name = [ODD_ID, "broken", "best", "absent", "crash", "waits", "blank"]
    assert shown(report) == by_name
    report.get_by_role("button", name="tiny").click()
    assert shown(report) == [ODD_ID, "blank", "crash", "waits", "best", "broken", "absent"]
    report.get_by_role("button", name="tiny").press("Enter")
    assert shown(report) == ["best", "crash", "waits", ODD_ID, "blank", "broken", "absent"]
    report.get_by_role("button", name="Section").click()
    assert shown(report)[2:] == ["best", "waits", "absent", "crash", "blank"]
    report.get_by_role("button", name="Student").click()
    assert shown(report) == by_name


def test_the_table_filters_by_name_section_and_mark(report):
    for typed, found in (
        ("emul", "best"),
        ("ÉMUL", "best"),
        ("last sim", "absent"),
        (ARABIC, "blank"),
    ):
        report.get_by_label("Name or id").fill(typed)
        assert shown(report) == [found]
    report.get_by_label("Name or id").fill("")
    report.locator("#section").select_option("Tuesday")
    assert shown(report) == ["absent", "crash", "blank"]
    report.locator("#highest").fill("50")
    assert shown(report) == ["blank"]  # no mark is not a low mark
    report.locator("#section").select_option("All")
    report.locator("#highest").fill("")
    report.locator("#column").select_option("Term total")
    report.locator("#lowest").fill("50")
    assert shown(report) == ["best", "crash", "waits"]
    expect(report.get_by_role("status")).to_have_text("Showing 3 of 7.")


def test_the_report_runs_only_our_script_and_fits_a_phone(report):
    report.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran=1'}))"
    )
    assert report.evaluate("window.ran") is None
    report.set_viewport_size({"width": 340, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") == 340


def test_a_right_to_left_name_keeps_its_place_in_the_line(report):
    name, note = report.locator(".concern.failing li", has_text=ARABIC).locator("bdi").all()
    assert note.inner_text() == "0 of 13"
    assert name.bounding_box()["x"] + name.bounding_box()["width"] <= note.bounding_box()["x"]


def printed(page, path, tmp_path):
    """All the characters on the paper, without white space."""
    page.goto(path.as_uri())
    page.pdf(
        path=tmp_path / "page.pdf", format="A4", margin=dict.fromkeys(("left", "right"), "1cm")
    )
    command = ["pdftotext", "-raw", tmp_path / "page.pdf", "-"]
    return "".join(
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    )


def test_the_feedback_prints_whole(mixed_class, page, tmp_path):
    paper = printed(page, page_of(mixed_class, "best"), tmp_path)
    assert "Largestminussmallest." in paper  # a folded question
    assert "call(centre,[1,2,9])" in paper  # a folded test
    assert "#the-end-of-the-line" in paper and paper.count("1000") >= 60
    assert "4242" in paper.rpartition("pd.DataFrame")[2].partition("])")[2]  # a table's last column
    assert all(f"row{number}" in paper for number in range(120))


def test_the_report_prints_whole(own_class, page, tmp_path):
    for number in range(8):
        name = f"another_long_name_{number}"
        shutil.copytree(own_class.source.parent, own_class.root / "source" / name)
        shutil.copytree(
            own_class.root / "submitted/best/tiny", own_class.root / "submitted/best" / name
        )
    for number in range(60):
        own_class.submit(f"simulated-{number:02}", b"")
    own_class.run("report")
    path = own_class.root / "report.html"
    paper = printed(page, path, tmp_path)
    for item in soup_at(path).select(".concern li, .mistakes small"):
        if item.text.isascii():
            assert "".join(item.text.split()) in paper
    table = paper.partition("Everystudent")[2]
    assert all(f"simulated-{number:02}" in table for number in range(60))
    assert table.count("Termtotal") > 1 and "53.85" in table  # the last column, on each sheet
