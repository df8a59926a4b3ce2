"""Make a graded notebook safe to open in formgrader or JupyterLab."""

import re
from html import escape
from typing import Any

from coursekit.notebook.markdown import render_markdown
from coursekit.notebook.sanitise import (
    BASE64,
    IMAGE_TYPES,
    TEXT_TYPES,
    clean_html,
    joined,
    safe_attachments,
)

# The TeX commands with which MathJax links, styles or loads.
_TEX = re.compile(r"\\(?=href|style|class|cssId|require|unicode|mmlToken|bbox|mmlAttr|data\b)")
# Markdown can reach HTML only through a tag, a link, an image, an entity or a fenced diagram.
_ACTIVE = re.compile(rf"<[^\s\d=]|\][(:]|!\[|&[#\w]+|```|~~~|{_TEX.pattern}")


def defuse(cell: dict[str, Any]) -> None:
    """Change a cell so that nothing in it runs or fetches in formgrader or JupyterLab.

    Text that has to be rewritten is kept as it was in the ``coursekit`` metadata, where the
    feedback finds it. Outputs keep their number and order.
    """
    if cell["cell_type"] == "code":
        for output in cell.get("outputs", []):
            if "data" in output:
                _defuse_output(output)
        return
    if "attachments" in cell:
        cell["attachments"] = safe_attachments(cell["attachments"])
    if _ACTIVE.search(source := joined(cell["source"])):
        ours = cell["metadata"].setdefault("coursekit", {})
        ours.setdefault("source", source)
        if cell["cell_type"] == "raw":
            cell["source"] = f"<pre>{escape(source, quote=False)}</pre>"
        else:
            cell["source"] = _inert_markdown(source, cell.get("attachments", {}))


def _defuse_output(output: dict[str, Any]) -> None:
    given = output["data"] if isinstance(output["data"], dict) else {}
    data, metadata = {}, {}  # the metadata given could name a file to fetch, or ask for a frame
    for kind in TEXT_TYPES + IMAGE_TYPES:
        if kind not in given:
            continue
        text = joined(given[kind])
        if kind == "text/html":
            # A widget or a chart that was all script leaves nothing: its plain text says more.
            text = _inert_tex(clean_html(text)).strip()
        elif kind == "text/latex":
            text = _inert_tex(text)
        elif kind == "text/markdown" and _ACTIVE.search(text):
            metadata["coursekit"] = {kind: text}
            text = _inert_markdown(text, {})
        elif kind in IMAGE_TYPES[1:] and not BASE64.fullmatch(text):
            continue  # SVG is text, and stays: every viewer shows it as a picture, which is inert
        if text:
            data[kind] = text
    output["data"] = data or {"text/plain": "[This output cannot be shown.]"}
    output["metadata"] = metadata


def _inert_tex(text: str) -> str:
    return _TEX.sub("\\\\\N{WORD JOINER}", text)


def _inert_markdown(source: str, attachments: dict[str, dict[str, str]]) -> str:
    return html_as_markdown(render_markdown(source, attachments, mathml=False))


def html_as_markdown(html: str) -> str:
    """Clean HTML as one block on one line, so that no Markdown parser reads anything into it."""
    html = _inert_tex(html).strip()
    entities = {ord(sign): f"&#{ord(sign)};" for sign in "\n\r\f\v\u2028\u2029$\\`[]"}
    return f"<div>{html.translate(entities)}</div>"
