"""Every lesson keeps to docs/lessons.md. These tests read the stored outputs and run nothing."""

import ast
import re

import nbformat
import pytest
from bs4 import BeautifulSoup

from tiny import ROOT


@pytest.fixture(
    params=sorted((ROOT / "notebooks").glob("[0-9]*.ipynb")), ids=lambda path: path.stem
)
def lesson(request):
    return nbformat.read(request.param, as_version=4)


def code_cells(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def figures(cell):
    return [output.data for output in cell.outputs if "image/png" in output.get("data", {})]


def visible_lines(cell):
    return 1 if is_folded(cell) else len([line for line in cell.source.splitlines() if line])


def test_under_a_quarter_of_the_code_in_view_is_in_figure_cells(lesson):
    cells = code_cells(lesson)
    in_figure_cells = sum(visible_lines(cell) for cell in cells if figures(cell))
    assert in_figure_cells / sum(map(visible_lines, cells)) < 0.25


def test_a_folded_cell_says_what_it_draws_and_only_draws(lesson):
    for cell in code_cells(lesson):
        assert is_folded(cell) == cell.source.startswith("# Figure: "), cell.source
        if is_folded(cell):
            assert len(figures(cell)) == len(cell.outputs) == 1, cell.source
            assert not re.search(r"\.fit(_\w+)?\(", cell.source), cell.source


def names_in(cell):
    """The names that a cell sets, and those that it only reads."""
    sets, reads = set(), set()
    for node in ast.walk(ast.parse(cell.source)):
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else sets).add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            sets.add(node.name)
        elif isinstance(node, ast.arg):
            sets.add(node.arg)
    return sets, reads - sets


def test_no_cell_needs_a_name_from_a_folded_cell(lesson):
    set_out_of_view = set()
    for cell in code_cells(lesson):
        sets, reads = names_in(cell)
        assert not reads & set_out_of_view, cell.source
        set_out_of_view = set_out_of_view | sets if is_folded(cell) else set_out_of_view - sets


def test_every_figure_has_alt_text_of_its_own(lesson):
    texts = []
    for cell in code_cells(lesson):
        for figure in figures(cell):
            assert "text/html" in figure, f"End this cell with show(...):\n{cell.source}"
            texts += [
                img["alt"] for img in BeautifulSoup(figure["text/html"], "html.parser")("img")
            ]
    assert len(set(texts)) == len(texts) >= 5
    assert min(len(text.split()) for text in texts) >= 10


def test_a_slider_starts_at_its_first_stop(lesson):
    for cell in code_cells(lesson):
        for figure in figures(cell):
            for control in BeautifulSoup(figure["text/html"], "html.parser")("input"):
                assert control["value"] == "0" and int(control["max"]) < 12


def test_code_answers_each_predict_before_the_next_heading(lesson):
    waiting = None
    for cell in lesson.cells:
        if cell.cell_type == "code":
            waiting = None if cell.outputs else waiting
            continue
        for paragraph in cell.source.split("\n\n"):
            assert not (waiting and paragraph.startswith(("#", "**Predict.**"))), waiting
            assert "**Predict.**" not in paragraph[1:], "A Predict is a paragraph of its own."
            waiting = paragraph if paragraph.startswith("**Predict.**") else waiting


def test_a_lesson_ends_with_a_few_sources(lesson):
    text = "\n\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
    assert re.findall(r"^## (.+)", text, re.M)[-3:] == ["Take-aways", "Further reading", "Next"]
    reading = text.partition("## Further reading")[2].partition("## Next")[0]
    assert 3 <= len(re.findall(r"^- ", reading, re.M)) <= 5
