"""Jupyter's Markdown as clean HTML that needs no script and no other file."""

import re
from html import escape
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from coursekit.core.files import encodable
from coursekit.notebook.sanitise import (
    HTML_TAGS,
    clean_html,
    clean_html_with_formulas,
    safe_attachments,
)

# Parsing time can grow with the square of the length, so longer text is shown as it was typed.
LONGEST = 30_000
_PASTED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+")
_ATTRIBUTE = r"""\s+(?:open|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))"""
_NOT_A_TAG = re.compile(
    rf"<(?!!--|/?(?:{'|'.join(HTML_TAGS)})(?:{_ATTRIBUTE})*\s*/?>)", re.IGNORECASE
)


class _Renderer(IPythonRenderer):
    """Leaves formulas as TeX, for a viewer that has MathJax."""

    def inline_html(self, html: str) -> str:
        # Cleaning would drop an unknown tag, and with it the middle of "x<y and y>z".
        return _NOT_A_TAG.sub("&lt;", html)

    def block_html(self, html: str) -> str:
        return self.inline_html(html)

    def block_code(self, code: str, info: str | None = None) -> str:
        return f"<pre><code>{escape(code)}</code></pre>"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<img src="{escape(url)}" alt="{escape(text or "A picture")}">'


class _MathMLRenderer(_Renderer):
    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _formula(tex: str, display: str) -> str:
    plain = re.sub(r"\\(begin|end)\{equation\*?\}", "", tex)
    try:
        mathml = convert(re.sub(r"\{align(ed)?\}", "{align*}", plain), display=display)
    except Exception:  # latex2mathml's errors share no base class
        return f"<code>{escape(tex)}</code>"
    # It writes the text within a formula unescaped.
    return re.sub(r"<(?!/?m[a-z]+[ />])", "&lt;", mathml)


def render_markdown(source: str, attachments: Any = None, *, mathml: bool = True) -> str:
    """Render any Markdown, trusted or not. Links and pictures that lead to files become text.

    Args:
        source: The Markdown.
        attachments: The cell's attachments. Those that it shows are embedded.
        mathml: Whether formulas become MathML, or stay as TeX for a viewer that has MathJax.
    """
    pictures = {
        f"attachment:{name}": f"data:{kind};base64,{data}"
        for name, bundle in safe_attachments(attachments).items()
        for kind, data in bundle.items()
    }

    def set_aside(picture: re.Match[str]) -> str:
        name = f"attachment:pasted-{len(pictures)}"
        pictures[name] = picture[0]
        return name

    source = _PASTED_IMAGE.sub(set_aside, encodable(source))
    as_typed = f"<pre>{escape(source)}</pre>"
    if len(source) > LONGEST:
        return as_typed
    renderer_class = _MathMLRenderer if mathml else _Renderer
    renderer = renderer_class(escape=False, exclude_anchor_links=True)
    try:
        html = MarkdownWithMath(renderer).render(source)
    except RecursionError:
        return as_typed
    # Each picture is embedded once, or a short text could multiply a large one.
    html = re.sub(
        r"""attachment:[^"'>]+""", lambda name: pictures.pop(unquote(name[0]), name[0]), html
    )
    return clean_html_with_formulas(html) if mathml else clean_html(html)
