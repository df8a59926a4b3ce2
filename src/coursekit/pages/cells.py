"""A notebook's code, text and outputs as HTML. What a class has in common is rendered once."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from textwrap import dedent
from typing import Any

from ipython_pygments_lexers import IPython3Lexer
from markupsafe import Markup, escape
from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter

from coursekit.grading.results import Check
from coursekit.notebook.markdown import LONGEST, render_markdown
from coursekit.notebook.sanitise import IMAGE_TYPES, TEXT_TYPES, clean_html, joined

Cell = dict[str, Any]  # from graded.student_view
_LEXER, _FORMATTER = IPython3Lexer(), HtmlFormatter(nowrap=True)
_HEADING = re.compile(r"\A\s*#{1,3} .*")
_REVISIT = re.compile(r"^Revisit: \[.*", re.MULTILINE)


@lru_cache(maxsize=1024)
def code(source: str) -> Markup:
    coloured = highlight(source, _LEXER, _FORMATTER) if len(source) <= LONGEST else escape(source)
    return Markup(f'<pre class="code">{coloured}</pre>')


@lru_cache(maxsize=1024)
def prose(source: str) -> Markup:
    return Markup(render_markdown(source))


def phrase(text: str) -> Markup:
    """A title, hint or note: plain text, in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def comment(text: str) -> Markup:
    """Markdown, but a marker who types in formgrader's box expects each line break to stay."""
    return Markup(render_markdown(re.sub(r"(?<=\S)\n(?=\S)", "  \n", text)))


def body(cell: Cell) -> Markup:
    source = cell["source"]
    if cell["cell_type"] == "code":
        return code(source)
    if cell["cell_type"] == "raw":
        return _plain(source)
    if cell["role"] in ("text", "task"):  # the page has its own place for these two
        source = _REVISIT.sub("", _HEADING.sub("", source))
    if cell["attachments"]:
        return Markup(render_markdown(source, cell["attachments"]))
    return prose(source)


def output(shown: dict[str, Any]) -> Markup:
    if shown["output_type"] == "stream":
        return _plain(joined(shown["text"]))
    if shown["output_type"] == "error":
        return _plain("\n".join(_traceback(shown)), "error")
    data = shown["data"] | shown.get("metadata", {}).get("coursekit", {})
    kind = next(filter(data.get, IMAGE_TYPES + TEXT_TYPES), "text/plain")
    text = joined(data.get(kind))
    if kind == "image/svg+xml":
        text = b64encode(text.encode(errors="replace")).decode()
    if kind in IMAGE_TYPES:
        return Markup('<img src="data:{};base64,{}" alt="A figure">').format(kind, text)
    if kind == "text/html":
        return Markup(clean_html(text))
    return _plain(text) if kind == "text/plain" else Markup(render_markdown(text))


def evidence(test: Cell, checks: list[Check]) -> Iterator[Markup]:
    """A test's figures and visible failure, less the titles and hints that the page has given."""
    said = tuple(text for check in checks for text in (check.title, check.hint) if text)
    for shown in test["outputs"]:
        if shown["output_type"] != "error":
            yield from [output(shown)] if "data" in shown else []
        elif all(check.status != "not attempted" for check in checks):
            lines = [line for line in _traceback(shown) if not line.endswith(said)]
            yield from [_plain(dedent("\n".join(lines)), "error")] if lines else []


def _traceback(error: dict[str, Any]) -> list[str]:
    return [str(line) for line in error["traceback"]] or [f"{error['ename']}: {error['evalue']}"]


def _plain(text: str, kind: str = "") -> Markup:
    return Markup('<pre class="{}">{}</pre>').format(kind, strip_ansi(text).strip("\n"))


def parts(cells: list[Cell]) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """An exercise's question; the student's work, with any cells that put it to use; its tests."""
    tests = [cell for cell in cells if cell["role"] == "test"]
    rest = [cell for cell in cells if cell["role"] != "test"]
    rest = [cell for cell in rest if cell["role"] != "own" or cell["source"].strip()]
    question = list(takewhile(lambda cell: cell["role"] in ("text", "task", "setup"), rest))
    return question, rest[len(question) :], tests


def without_figures(tests: list[Cell]) -> list[Cell]:
    """Test cells with visible code, and only what they printed."""
    return [
        cell | {"outputs": [item for item in cell["outputs"] if item["output_type"] == "stream"]}
        for cell in tests
        if cell["source"].strip()
    ]
