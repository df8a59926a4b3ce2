"""A student's path through module 1: the installed handout, in JupyterLab, in Chromium.

Each test leaves its screenshots in its temporary folder; `pytest --basetemp DIR` says where.
"""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from coursekit.authoring.bank import read_bank
from coursekit.commands.init import init_course
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment
from student import install_handout, unzipped_handout
from tiny import Tiny, index_of

pytest_plugins = ["browser"]
NAME = "01_iqr"
ASSIGNMENT = f"release/{NAME}/{NAME}.ipynb"
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def course(chromium, tmp_path_factory):
    """The real course, cut down to its first assignment."""
    root = tmp_path_factory.mktemp("course")
    init_course(root)
    for folder in (root / "source").iterdir():
        if folder.name != NAME:
            shutil.rmtree(folder)
    return Tiny(root)


@pytest.fixture
def student(course, page, start_lab, tmp_path):
    folder = unzipped_handout(course.root, tmp_path)
    variables = install_handout(folder, tmp_path / "installed")
    # As /etc/jupyter/nbgrader_config.py would on a class server, for everyone.
    (tmp_path / "exchange").mkdir()
    setting = f"c.Exchange.root = {str(tmp_path / 'exchange')!r}"
    (tmp_path / "installed/etc/jupyter/nbgrader_config.py").write_text(setting)
    course.configure(setting)
    return Student(page, start_lab(folder, **variables), folder)


class Student:
    def __init__(self, page, lab, folder):
        self.page, self.lab, self.folder = page, lab, folder
        self.notebook = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def wait_for_kernel(self):
        self.page.wait_for_function("""() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
            return kernel?.status == "idle" && kernel.connectionStatus == "connected"
        }""")

    def cell(self, text):
        """Select the first cell that has this text. JupyterLab draws only those in view."""
        self.page.evaluate(
            """async text => {
                const notebook = jupyterapp.shell.currentWidget.content
                const has = cell => cell.model.sharedModel.getSource().includes(text)
                notebook.activeCellIndex = notebook.widgets.findIndex(has)
                notebook.deselectAll()
                await notebook.scrollToItem(notebook.activeCellIndex, "center")
            }""",
            text,
        )
        return self.notebook.locator(".jp-Cell.jp-mod-active")

    def run(self, text):
        cell = self.cell(text)
        self.command("notebook:run-cell")
        return cell.locator(".jp-OutputArea")

    def write(self, text, answer):
        editor = self.cell(text).locator(".cm-content")
        editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(answer)
        self.command("notebook:run-cell")

    def command(self, name, **options):
        code = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
        self.page.evaluate(code, [name, options])

    def validate(self):
        self.notebook.get_by_role("button", name="Validate").click()
        return self.page.locator(".jp-Dialog-content")

    def screenshots(self, name):
        for theme in "Dark", "Light":
            self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            body = self.page.locator("body")
            expect(body).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
            self.page.screenshot(path=self.folder.parent / f"{name}-{theme.lower()}.png")


def test_a_lesson_with_its_slider_and_self_test(student, page):
    page.goto(student.lab.url(f"lab/tree/notebooks/{NAME}.ipynb"))
    student.wait_for_kernel()
    student.screenshots("lesson")
    student.command("notebook:run-all-cells")
    cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    kinds = {output["output_type"] for cell in cells for output in cell.get("outputs", [])}
    assert "display_data" in kinds and "error" not in kinds

    cell = student.cell("slider(draw")
    picture, track = cell.locator(".figure-slider img:visible"), cell.get_by_role("slider")
    expect(picture).to_have_attribute("data-value", "1.0")
    track.click(position={"x": track.bounding_box()["width"] - 2, "y": 8})
    expect(picture).to_have_attribute("data-value", "5.0")
    student.screenshots("slider")

    options = student.cell("**Self-test.**").locator(".jp-RenderedMarkdown details")
    for verdict in "No.", "Yes.":
        option = options.filter(has_text=verdict).first
        expect(option.locator("p")).to_be_hidden()
        option.locator("summary").click()
        expect(option.locator("p")).to_be_visible()
    student.screenshots("self-test")

    verdict = student.validate()
    expect(verdict).to_contain_text("Nothing was checked: notebooks/01_iqr.ipynb")
    student.screenshots("validate-lesson")
    verdict.get_by_role("button", name="OK").click()

    student.cell("## Next").locator(f"a[href*='{ASSIGNMENT}']").click()
    expect(page.get_by_role("heading", name="Assignment 1")).to_be_visible()
    assert page.blocked == []


def test_an_assignment_from_fetch_to_full_marks(student, course, page):
    assignment = load_assignment(course.course, NAME)
    bank = read_bank(course.course, assignment)
    right = {name: [a for a in bank[name] if a.kind in ("right", "simulated")][0] for name in bank}
    wrong = next(answer for answer in bank["iqr_fences"] if "from the median" in answer.label)
    course.run("release")
    course.run("release_assignment", NAME, program="nbgrader")
    shutil.rmtree(student.folder / "release" / NAME)  # as if it were newer than the handout

    page.goto(student.lab.url())
    page.get_by_role("menuitem", name="Nbgrader", exact=True).click()
    expect(page.locator(".lm-Menu-item:visible")).to_have_text([re.compile("Assignment List")])
    assert page.request.get(student.lab.url("formgrader")).status == 404
    page.get_by_role("menuitem", name="Assignment List").click()
    page.get_by_role("button", name="Fetch", exact=True).click()
    fetched = page.locator("#fetched_assignments_list")
    fetched.get_by_text(NAME).first.click()
    expect(fetched.get_by_role("button", name="Validate")).to_be_visible()
    student.screenshots("fetched")

    # The other exercises are done already: this student is down to the fences.
    notebook = nbformat.read(student.folder / ASSIGNMENT, as_version=4)
    for name in right.keys() - {"iqr_fences", "iqr_written"}:
        notebook.cells[index_of(notebook, name)].source = right[name].source
    nbformat.write(notebook, student.folder / ASSIGNMENT)
    check = notebook.cells[index_of(notebook, "iqr_fences") + 1].source

    fetched.locator(".list_item .item_name a").last.click()
    student.wait_for_kernel()
    student.cell("def iqr_fences")
    student.command("notebook:run-all-above")
    student.run("def iqr_fences")
    expect(student.run(check)).to_contain_text("○ Not attempted")

    student.write("def iqr_fences", wrong.source)
    output = student.run(check)
    failure = re.compile(f"✗.*Given:.*Hint:.*{wrong.hints[0]}", re.DOTALL)
    expect(output).to_contain_text(failure)
    assert "Traceback" not in output.inner_text() and len(output.inner_text().splitlines()) < 12
    output.scroll_into_view_if_needed()
    student.screenshots("hint")
    listed = re.compile(f"✗ Exercise 3.*Hint:.*{wrong.hints[0]}", re.DOTALL)
    student.command("notebook:run-all-cells")
    output = student.run("before_handing_in")
    expect(output).to_contain_text(listed)
    expect(output).to_contain_text("Flag the values — checks have not run")
    output.evaluate("list => list.scrollIntoView({block: 'end'})")
    student.screenshots("list")

    student.cell("def iqr_mask")
    student.command("notebook:duplicate-below")
    verdict = student.validate()
    expect(verdict).to_contain_text(listed)
    expect(verdict).to_contain_text("Delete the 415 — nothing is written")
    assert not re.search("cell failed|with check|Traceback", verdict.inner_text())
    student.screenshots("validate-wrong")
    verdict.get_by_role("button", name="OK").click()

    student.write("def iqr_fences", right["iqr_fences"].source)
    output = student.run(check)
    expect(output).to_contain_text("✓")
    expect(output).not_to_contain_text("✗")
    student.cell("YOUR ANSWER HERE").locator(".jp-RenderedMarkdown").dblclick()
    student.write("YOUR ANSWER HERE", "I would keep them.")
    expect(student.validate()).to_contain_text("Learn the fences — visible checks pass")
    expect(verdict).to_contain_text("Delete the 415 — written")
    student.screenshots("validate-right")
    verdict.get_by_role("button", name="OK").click()

    student.cell("## Exercise 3").get_by_role("link").filter(has_not_text="¶").last.click()
    expect(page).to_have_url(re.compile(f"/notebooks/{NAME}.ipynb"))

    page.get_by_role("tab", name="Assignments").click()
    fetched.get_by_role("button", name="Validate").click()
    expect(verdict).to_contain_text("Learn the fences — visible checks pass")
    verdict.get_by_role("button", name="OK").click()
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.locator("#submitted_assignments_list")).to_contain_text(NAME)
    student.screenshots("submitted")
    assert page.blocked == []

    course.run("collect", NAME, program="nbgrader")
    course.run("grade")
    (mark,) = read_marks(course.course, NAME)
    assert mark.score == sum(slot.points for slot in assignment.notebooks[0].slots if slot.test)

    course.run("feedback", NAME)
    course.run("release_feedback", NAME, program="nbgrader")
    page.get_by_role("button", name="Fetch Feedback").click()
    page.get_by_text("view feedback").click()
    page.locator(".jp-DirListing-item").filter(has_text=f"{NAME}.html").dblclick()
    expect(page.frame_locator(".jp-HTMLViewer iframe").locator("body")).to_contain_text(
        "Exercise 3"
    )
    student.screenshots("feedback")
