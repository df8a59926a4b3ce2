"""Figures with alt text, and the slider, in a real JupyterLab."""

import matplotlib.pyplot as plt
import nbformat
import pytest
from playwright.sync_api import expect

from outlierlab.widgets import slider

pytest_plugins = ["browser"]
expect.set_options(timeout=120_000)
CODE = """
import matplotlib.pyplot as plt
from outlierlab.widgets import show, slider

plt.plot([1, 2])
show('A "rising" <line>')

def draw(size):
    figure, ax = plt.subplots(figsize=(2, 1))
    ax.set_title(f"Twice is {2 * size}")
    return figure

slider(draw, "Size", [1, 5, 20], start=1, alt="A panel.")
"""
KERNEL_IS_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
    return kernel?.status == "idle" && kernel.connectionStatus == "connected"
}"""


def test_a_slider_survives_saving_and_reopening(page, start_lab, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CODE)], metadata=kernel)
    nbformat.write(lesson, tmp_path / "a.ipynb")
    page.goto(start_lab(tmp_path).url("lab/tree/a.ipynb"))
    page.wait_for_function(KERNEL_IS_READY)

    def command(name, **options):
        code = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
        page.evaluate(code, [name, options])

    command("notebook:run-all-cells")
    expect(page.get_by_alt_text('A "rising" <line>')).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    command("docmanager:open", path="a.ipynb")

    picture = page.locator(".figure-slider img:visible")
    expect(picture).to_have_attribute("alt", "A panel. Size: 1. Twice is 2.")
    page.get_by_role("slider", name="Size").press("ArrowRight")
    expect(picture).to_have_attribute("alt", "A panel. Size: 5. Twice is 10.")

    # Someone else's copy is not trusted: its slider cannot move, but its picture stays.
    saved = nbformat.read(tmp_path / "a.ipynb", as_version=4)
    saved.cells[0].source += "# Changed, so that the signature no longer fits."
    nbformat.write(saved, tmp_path / "b.ipynb")
    command("docmanager:open", path="b.ipynb")
    expect(picture).to_have_attribute("alt", "A panel. Size: 1. Twice is 2.")
    expect(page.locator(".figure-slider input:visible")).to_be_disabled()


def test_a_slider_refuses_a_start_that_is_not_a_stop():
    with pytest.raises(ValueError, match="cannot start at 3"):
        slider(lambda value: plt.figure(), "k", [1, 2], start=3)
