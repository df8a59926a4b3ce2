"""A notebook's code, text and outputs as HTML. What a class has in common is rendered once."""

import re
from base64 import b64encode
from functools import lru_cache
from textwrap import dedent
from typing import Any

from markupsafe import Markup, escape
from nbconvert.filters import strip_ansi

from coursekit.grading.results import Check
from coursekit.notebook.markdown import LONGEST, render_markdown
from coursekit.notebook.sanitise import IMAGE_TYPES, TEXT_TYPES, clean_html, joined
from coursekit.pages.colour import coloured

ShownCell = dict[str, Any]  # a cell as graded_notebook.student_view gives it
_HEADING = re.compile(r"\A\s*#{1,3} .*")
_REVISIT = re.compile(r"^Revisit: \[.*", re.MULTILINE)


@lru_cache(maxsize=1024)
def code(source: str) -> Markup:
    """Python code, in colour unless it is very long."""
    source = source.strip("\n")
    html = coloured(source) if len(source) <= LONGEST else escape(source)
    return Markup(f'<pre class="code">{html}</pre>')


@lru_cache(maxsize=1024)
def prose(source: str) -> Markup:
    """Markdown, whoever wrote it."""
    return Markup(render_markdown(source))


def prose_with(source: str, attachments: Any) -> Markup:
    """Markdown, with any pictures that are attached to its cell."""
    return Markup(render_markdown(source, attachments)) if attachments else prose(source)


@lru_cache(maxsize=1024)
def line(text: str, mathml: bool = True) -> Markup:
    """One line of Markdown, such as a row of a rubric, without a paragraph around it."""
    html = render_markdown(text, mathml=mathml).strip()
    if html.startswith("<p>") and html.count("<p>") == 1:
        html = html.removeprefix("<p>").removesuffix("</p>")
    return Markup(html)


def comment(text: str) -> Markup:
    """A marker's comment, as it was typed. No viewer reads Markdown or formulas in a <pre>."""
    html = str(escape(text)).replace("@", "&#64;")  # JupyterLab puts its formulas at @@0@@
    style = "white-space: pre-wrap; overflow-wrap: anywhere; font: inherit; margin: 0"
    return Markup(f'<pre dir="auto" style="{style}">{html}</pre>')


def without_heading(source: str) -> str:
    """An exercise's text less its heading and its link to the lesson, which pages set apart."""
    return _REVISIT.sub("", _HEADING.sub("", source)).strip("\n")


def source_of(cell: ShownCell) -> str:
    """A cell's source, less what a page shows elsewhere."""
    source: str = cell["source"]
    return without_heading(source) if cell["role"] in ("text", "task") else source


def body(cell: ShownCell) -> Markup:
    """A cell's source, without its outputs."""
    source = source_of(cell)
    if cell["cell_type"] == "code":
        return code(source)
    if cell["cell_type"] == "raw":
        return _plain(source)
    return prose_with(source, cell["attachments"])


def output(shown: dict[str, Any]) -> Markup:
    """One output of a code cell, in the richest form that is safe to show."""
    if shown["output_type"] == "stream":
        return _plain(joined(shown["text"]))
    if shown["output_type"] == "error":
        return _plain("\n".join(_traceback(shown)), "error")
    before_defusing = shown.get("metadata", {}).get("coursekit", {})
    data = shown["data"] | before_defusing
    kinds = [kind for kind in IMAGE_TYPES + TEXT_TYPES if data.get(kind)]
    kind = kinds[0] if kinds else "text/plain"
    text = joined(data.get(kind))
    if kind == "image/svg+xml":
        text = b64encode(text.encode(errors="replace")).decode()
    if kind in IMAGE_TYPES:
        return Markup('<img src="data:{};base64,{}" alt="A figure">').format(kind, text)
    if kind == "text/html":
        return Markup(clean_html(text))
    if kind == "text/plain":
        return _plain(text)
    return Markup(render_markdown(text))


def evidence(test: ShownCell, checks: list[Check]) -> list[Markup]:
    """A test's figures and visible failure, less what its checks have said already."""
    texts = [(check.title, check.problem, check.hint, check.about) for check in checks]
    said = tuple(text for four in texts for text in four if text)
    is_explained = any(check.case or check.status == "not attempted" for check in checks)
    found = []
    for shown in test["outputs"]:
        if "data" in shown:
            found.append(output(shown))
        elif shown["output_type"] == "error" and not is_explained:
            lines = [row for row in _traceback(shown) if not row.endswith(said)]
            if lines:
                found.append(_plain(dedent("\n".join(lines)), "error"))
    return found


def _traceback(error: dict[str, Any]) -> list[str]:
    return [str(row) for row in error["traceback"]] or [f"{error['ename']}: {error['evalue']}"]


def _plain(text: str, kind: str = "") -> Markup:
    return Markup('<pre class="{}">{}</pre>').format(kind, strip_ansi(text).strip("\n"))
