"""Both pages in a real Chromium: every kind of link, sorting and filtering, and printing."""

import shutil
import subprocess
import tomllib

import pytest
from playwright.sync_api import expect

from page_classes import ARABIC, ODD_ID, ODD_NAME, page_of, soup_at
from tiny import ROOT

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

    # In JupyterLab, a link within the page loads it anew from the server.
    report = open_report()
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


@pytest.fixture
def lab_above(own_class, start_lab, tmp_path_factory):
    """JupyterLab as on a hub: under a prefix, above the class, and with the files that we install."""
    prefix = tmp_path_factory.mktemp("prefix")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for file, place in project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"].items():
        (prefix / place).parent.mkdir(parents=True)
        shutil.copy(ROOT / file, prefix / place)
    options = {"JUPYTER_CONFIG_PATH": str(prefix / "etc/jupyter")}
    return start_lab(own_class.root.parent, "--ServerApp.base_url=/user/a/", **options)


def test_every_link_works_in_jupyterlab_without_trusting_the_page(own_class, lab_above, page):
    feedback = f"{lab_above.address}user/a/files/course/feedback/best/tiny/tiny.html"
    page.goto(feedback)
    assert "/login" in page.url  # nothing is served before signing in

    page.goto(lab_above.url("user/a/lab/tree/course/report.html"))
    frame = page.frame_locator(".jp-HTMLViewer iframe")
    expect(frame.get_by_text("press Trust HTML")).to_be_attached()

    def open_report():
        page.get_by_title("Rerender HTML Document").click()
        page.wait_for_timeout(500)  # the old document may still be the report
        expect(frame.get_by_role("heading", name="Class report")).to_be_attached()
        return frame

    follow_every_kind_of_link(open_report)
    open_report()
    page.get_by_text("Trust HTML").click()
    frame.get_by_label("Name or id").fill("twin")
    frame.locator("#students tr", has_text="waits").get_by_role("link").click()
    expect(frame.locator("header:has(.total)")).to_contain_text("waits")

    # As "Open in New Browser Tab" does.
    with page.context.expect_page() as opened:
        page.evaluate("window.open('/user/a/files/course/report.html')")
    tab = opened.value
    tab.get_by_label("Name or id").fill("emul")
    tab.locator("#students tr:visible").get_by_role("link").click()
    expect(tab.locator("header:has(.total)")).to_contain_text("best")

    # A file that merely has such a name runs nothing.
    (own_class.root / "submitted/best/report.html").write_text("<script>window.ran=1</script>Hi")
    tab.evaluate("location = '/user/a/files/course/submitted/best/report.html'")
    expect(tab.locator("body")).to_have_text("Hi")
    assert tab.evaluate("window.ran") is None

    # Jupyter's own guard still holds for what is not a followed link, and for other files.
    assert page.request.get(feedback).status == 403
    assert page.goto(f"{lab_above.address}user/a/files/course/nbgrader_config.py").status == 403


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
