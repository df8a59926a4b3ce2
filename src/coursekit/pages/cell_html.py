"""A notebook's code, text and outputs as HTML. What a class has in common is rendered once."""

import re
from base64 import b64encode
from functools import lru_cache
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

ShownCell = dict[str, Any]  # a cell as graded_notebook.student_view gives it
_LEXER, _FORMATTER = IPython3Lexer(), HtmlFormatter(nowrap=True)
_HEADING = re.compile(r"\A\s*#{1,3} .*")
_REVISIT = re.compile(r"^Revisit: \[.*", re.MULTILINE)


@lru_cache(maxsize=1024)
def code(source: str) -> Markup:
    """Python code, in colour unless it is very long."""
    coloured = highlight(source, _LEXER, _FORMATTER) if len(source) <= LONGEST else escape(source)
    return Markup(f'<pre class="code">{coloured}</pre>')


@lru_cache(maxsize=1024)
def prose(source: str) -> Markup:
    """Markdown, whoever wrote it."""
    return Markup(render_markdown(source))


def comment(text: str) -> Markup:
    """A marker's comment. It is Markdown, except that each line break stays."""
    return Markup(render_markdown(re.sub(r"(?<=\S)\n(?=\S)", "  \n", text)))


def body(cell: ShownCell) -> Markup:
    """A cell's source, without its outputs."""
    source = cell["source"]
    if cell["cell_type"] == "code":
        return code(source)
    if cell["cell_type"] == "raw":
        return _plain(source)
    if cell["role"] in ("text", "task"):
        # The page has its own places for the heading and for the link to the lesson.
        source = _HEADING.sub("", source)
        source = _REVISIT.sub("", source)
    if cell["attachments"]:
        return Markup(render_markdown(source, cell["attachments"]))
    return prose(source)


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
    """A test's figures and visible failure, less the titles and hints that the page has given."""
    said = tuple(text for check in checks for text in (check.title, check.hint) if text)
    attempted = all(check.status != "not attempted" for check in checks)
    found = []
    for shown in test["outputs"]:
        if "data" in shown:
            found.append(output(shown))
        elif shown["output_type"] == "error" and attempted:
            lines = [line for line in _traceback(shown) if not line.endswith(said)]
            if lines:
                found.append(_plain(dedent("\n".join(lines)), "error"))
    return found


def _traceback(error: dict[str, Any]) -> list[str]:
    return [str(line) for line in error["traceback"]] or [f"{error['ename']}: {error['evalue']}"]


def _plain(text: str, kind: str = "") -> Markup:
    return Markup('<pre class="{}">{}</pre>').format(kind, strip_ansi(text).strip("\n"))
