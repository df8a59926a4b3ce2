"""Jupyter's Markdown as clean HTML that needs no script and no other file."""

import re
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser

from coursekit.core.files import encodable
from coursekit.notebook.sanitise import (
    HTML_TAGS,
    clean_html,
    clean_html_with_formulas,
    safe_attachments,
)

# Parsing time can grow with the square of the length, so longer text is shown as it was typed.
LONGEST = 30_000
# MathJax pairs no dollar sign with one in another element.
PLAIN_DOLLAR = "<span>$</span>"
_PASTED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]+")
_PICTURE_ADDRESS = re.compile(r"""(?<=\ssrc=["'])[^"'>]+""")
_ATTRIBUTE = r"""\s+(?:open|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))"""
_NOT_A_TAG = re.compile(
    rf"<(?!!--|/?(?:{'|'.join(HTML_TAGS)})(?:{_ATTRIBUTE})*\s*/?>)", re.IGNORECASE
)


class _InlineParser(MathInlineParser):
    """Tells sums of money from formulas, which Jupyter does not."""

    def parse_inline_math_tex(self, m: re.Match[str], state: Any) -> int:
        before, after = m.string[: m.start()][-1:], m.string[m.end() :][:2]
        if _is_money(before, m["math_inline_tex"], after):
            state.append_token({"type": "dollar"})
            return m.start() + 1
        return super().parse_inline_math_tex(m, state)


def _is_money(before: str, between: str, after: str) -> bool:
    """Whether the first of two dollar signs is money, judged by the text around them."""
    if re.match(r"[\d.,]*\s*[\\^_{]", between):
        return False  # TeX begins at once
    if before.isdigit():  # 5$ or 7$
        return not between[0].isalpha()
    if not re.match(r" ?[-+.]?\d", between):
        return False
    opens_a_sum = re.match(r"\.?\d", after)  # $5-$7
    opens_a_formula = between.endswith(" ") and re.match(r"[\w\\]", after)  # $5, $x$
    has_words = re.search(r"\s[a-z]{2,}\s", between) and "\\" not in between  # $5 in US$
    return bool(opens_a_sum or opens_a_formula or has_words)


class _Renderer(IPythonRenderer):
    """Leaves formulas as TeX, for a viewer that has MathJax."""

    def dollar(self) -> str:
        return PLAIN_DOLLAR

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
        name: f"data:{kind};base64,{data}"
        for name, bundle in safe_attachments(attachments).items()
        for kind, data in bundle.items()
    }

    def set_aside(picture: re.Match[str]) -> str:
        name = f"pasted-{len(pictures)}"
        pictures[name] = picture[0]
        return f"attachment:{name}"

    def embed(address: re.Match[str]) -> str:
        # Each picture is embedded once, or a short text could multiply a large one.
        name = _decoded(address[0]).removeprefix("attachment:")
        return pictures.pop(name, address[0])

    source = _PASTED_IMAGE.sub(set_aside, encodable(source))
    html = _PICTURE_ADDRESS.sub(embed, _unclean_html(source, mathml))
    return clean_html_with_formulas(html) if mathml else clean_html(html)


def picture_addresses(source: str) -> list[str]:
    """The addresses of the pictures that some Markdown takes from files."""
    if "![" not in source and "<img" not in source.lower():
        return []
    html = _unclean_html(_PASTED_IMAGE.sub("data:", source), mathml=False)
    addresses = dict.fromkeys(map(_decoded, _PICTURE_ADDRESS.findall(html)))
    elsewhere = ("attachment:", "data:", "http:", "https:")
    return [address for address in addresses if not address.startswith(elsewhere)]


def _decoded(address: str) -> str:
    return unquote(unescape(address))


def _unclean_html(source: str, mathml: bool) -> str:
    as_typed = f"<pre>{escape(source)}</pre>"
    if len(source) > LONGEST:
        return as_typed
    renderer_class = _MathMLRenderer if mathml else _Renderer
    renderer = renderer_class(escape=False, exclude_anchor_links=True)
    try:
        return MarkdownWithMath(renderer, inline=_InlineParser()).render(source)
    except RecursionError:
        return as_typed
