"""Make what students write and print harmless to whoever reads it."""

import re
from html import escape
from typing import Any

import nh3

IMAGE_TYPES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
TEXT_TYPES = ("text/html", "text/markdown", "text/latex", "text/plain")
_HTML = (
    "a abbr b blockquote br caption center cite code dd del details div dl dt em figcaption figure "
    "font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp small span strong sub "
    "summary sup table tbody td tfoot th thead tr tt u ul var"
)
_MATHML = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
HTML_TAGS = frozenset(_HTML.split())
# No class, id or style: with those, a student's text could pose as the marks or lie over them.
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "details": {"open"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "minsize", "maxsize", "movablelimits"},
    "mfrac": {"linethickness"},
    "mover": {"accent"},
    "mspace": {"width"},
    "mstyle": {"displaystyle", "scriptlevel"},
    "mtd": {"columnalign"},
}
_ADDRESSES = {"href": ("https://", "http://", "mailto:"), "src": ("data:image/",)}
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+")
# The TeX commands with which MathJax links, styles or loads.
_TEX = re.compile(r"\\(?=href|style|class|cssId|require|unicode|mmlToken|bbox|mmlAttr|data\b)")
# Markdown can reach HTML only through a tag, a link, an image, an entity or a fenced diagram.
_ACTIVE = re.compile(rf"<[^\s\d=]|\][(:]|!\[|&[#\w]+|```|~~~|{_TEX.pattern}")


def _cleaner(tags: frozenset[str]) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(tags),
        attributes=_ATTRIBUTES | {"*": set()},
        url_schemes={"https", "http", "mailto", "data"},
        attribute_filter=lambda tag, name, value: (
            value if value.startswith(_ADDRESSES.get(name, "")) else None
        ),
    )


clean_html = _cleaner(HTML_TAGS).clean
clean_html_with_formulas = _cleaner(HTML_TAGS | set(_MATHML.split())).clean


def joined(text: Any) -> str:
    """A notebook's text, stored whole or as lines. Anything else counts as none."""
    lines = text if isinstance(text, list) else [text]
    return "".join(line for line in lines if isinstance(line, str))


def safe_attachments(attachments: Any) -> dict[str, dict[str, str]]:
    """The attachments that are pictures, in base64."""
    bundles = attachments.items() if isinstance(attachments, dict) else []
    return {
        name: {kind: data}
        for name, bundle in bundles
        if isinstance(bundle, dict)
        for kind in IMAGE_TYPES
        if _BASE64.fullmatch(data := joined(bundle.get(kind)))
    }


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
        cell["metadata"].setdefault("coursekit", {}).setdefault("source", source)
        if cell["cell_type"] == "raw":
            cell["source"] = f"<pre>{escape(source, quote=False)}</pre>"
        else:
            cell["source"] = _inert_markdown(source, cell.get("attachments", {}))


def _defuse_output(output: dict[str, Any]) -> None:
    given = output["data"] if isinstance(output["data"], dict) else {}
    data, metadata = {}, {}  # the metadata given could name a file to fetch, or ask for a frame
    for kind in filter(given.__contains__, TEXT_TYPES + IMAGE_TYPES):
        text = joined(given[kind])
        if kind == "text/html":
            # A widget or a chart that was all script leaves nothing: its plain text says more.
            text = _inert_tex(clean_html(text)).strip()
        elif kind == "text/latex":
            text = _inert_tex(text)
        elif kind == "text/markdown" and _ACTIVE.search(text):
            metadata["coursekit"] = {kind: text}
            text = _inert_markdown(text, {})
        elif kind in IMAGE_TYPES[1:] and not _BASE64.fullmatch(text):
            continue  # SVG is text, and stays: every viewer shows it as a picture, which is inert
        if text:
            data[kind] = text
    output["data"] = data or {"text/plain": "[This output cannot be shown.]"}
    output["metadata"] = metadata


def _inert_tex(text: str) -> str:
    return _TEX.sub("\\\\\N{WORD JOINER}", text)


def _inert_markdown(source: str, attachments: dict[str, dict[str, str]]) -> str:
    """Clean HTML, as one block on one line, so that no Markdown parser reads anything into it."""
    from coursekit.pages.markdown import render_markdown

    html = _inert_tex(render_markdown(source, attachments, mathml=False)).strip()
    entities = {ord(mark): f"&#{ord(mark)};" for mark in "\n\r\f\v\u2028\u2029$\\`[]"}
    return f"<div>{html.translate(entities)}</div>"
