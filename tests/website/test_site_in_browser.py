"""The website in Chromium, served from a subfolder as on GitHub Pages. No kernel is running."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from coursekit.notebook.standalone import SETUP_START

pytest_plugins = ["browser"]
pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
expect.set_options(timeout=120_000)
LESSON, ASSIGNMENT = "notebooks/01_iqr.html", "release/01_iqr/01_iqr.html"
# Folded code stays shut: it is styled like the code in view, and would triple the check's time.
OPEN_ALL = "document.querySelectorAll('details:not(.hide)').forEach(part => part.open = true)"


@pytest.fixture(scope="module")
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def visit(page, address):
    """Open a page of the site. No test may meet a script's error or a request to elsewhere."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield lambda path: page.goto(address + path)
    assert page.blocked == [] and errors == []


def test_a_lesson_waits_at_a_predict_and_works_with_no_kernel(page, visit):
    visit(LESSON)
    expect(page.locator("#building-the-fences mjx-container svg").first).to_be_visible()

    section = page.locator("#choosing-k")
    answer, picture = section.get_by_text("At 1.5 the rule flags"), section.locator("img:visible")
    expect(answer).to_be_hidden()
    expect(picture).to_have_count(0)
    section.get_by_text("I have made my guess").click()
    expect(answer).to_be_visible()
    expect(section.get_by_text("draw_wind").first).to_be_hidden()

    assert "k = 1.0 flags" in picture.get_attribute("alt")
    section.get_by_role("slider", name="k").press("ArrowRight")
    assert "k = 1.5 flags 415" in picture.get_attribute("alt")
    expect(section.locator(".figure-slider b")).to_have_text("1.5")

    reason = page.get_by_text("The value is common, but not on a Thursday")
    expect(reason).to_be_hidden()
    page.get_by_text("C. Contextual").click()
    expect(reason).to_be_visible()


def test_search_leads_to_a_word_even_behind_a_predict(page, visit):
    visit("index.html")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("geomspace shoulder")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?q=*")
    page.locator("#search-results").get_by_role("link", name="1. The IQR rule").click()
    expect(page.locator("p .highlighted", has_text="shoulder").first).to_be_visible()


@pytest.mark.parametrize("path", [LESSON, ASSIGNMENT])
def test_a_notebook_downloads_without_its_answers(page, visit, path):
    visit(path)
    with page.expect_download() as started:
        page.get_by_role("link", name="Download this notebook").click()
    assert started.value.suggested_filename.endswith(".ipynb")
    cells = nbformat.read(started.value.path(), as_version=4).cells
    assert page.locator("h1").last.inner_text().rstrip("#") in cells[0].source
    assert any(cell.source.startswith(SETUP_START) for cell in cells)
    assert not any(cell.get("outputs") for cell in cells)


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
@pytest.mark.parametrize("path", ["index.html", LESSON, ASSIGNMENT, "docs/which-method.html"])
def test_a_page_is_accessible_and_fits_the_screen(page, visit, path, theme, width):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(path)
    page.evaluate("window.MathJax?.startup.promise")
    page.evaluate(OPEN_ALL)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 60) == (theme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_the_menu_opens_on_a_phone(page, visit):
    page.set_viewport_size({"width": 360, "height": 800})
    visit("index.html")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="Glossary", exact=True).click()
    expect(page.get_by_role("link", name="Masking")).to_be_visible()


def test_a_wide_formula_opens_at_its_start(page, visit):
    page.set_viewport_size({"width": 360, "height": 800})
    visit(LESSON)
    page.evaluate("window.MathJax.startup.promise")
    box = page.locator("#building-the-fences div.math").first
    frame, formula = box.bounding_box(), box.locator("svg").first.bounding_box()
    assert formula["width"] > frame["width"]
    assert formula["x"] >= frame["x"] - 1


def test_no_code_is_cut_off_on_a_laptop(page, visit):
    visit(LESSON)
    page.evaluate(OPEN_ALL)
    cells = page.locator(".cell_input pre:visible")
    hidden_widths = cells.evaluate_all("all => all.map(pre => pre.scrollWidth - pre.clientWidth)")
    assert max(hidden_widths) == 0
