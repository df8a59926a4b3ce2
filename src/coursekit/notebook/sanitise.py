"""Make what students write and print harmless to whoever reads it."""

import re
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
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+")


def _allowed_value(tag: str, attribute: str, value: str) -> str | None:
    """An attribute's value, or None to drop an address that would fetch or run something."""
    if attribute in _ADDRESSES and not value.startswith(_ADDRESSES[attribute]):
        return None
    return value


def _cleaner(tags: frozenset[str]) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(tags),
        attributes=_ATTRIBUTES | {"*": set()},
        url_schemes={"https", "http", "mailto", "data"},
        attribute_filter=_allowed_value,
    )


clean_html = _cleaner(HTML_TAGS).clean
clean_html_with_formulas = _cleaner(HTML_TAGS | set(_MATHML.split())).clean


def joined(text: Any) -> str:
    """A notebook's text, stored whole or as lines. Anything else counts as none."""
    lines = text if isinstance(text, list) else [text]
    return "".join(line for line in lines if isinstance(line, str))


def safe_attachments(attachments: Any) -> dict[str, dict[str, str]]:
    """The attachments that are pictures, in base64."""
    if not isinstance(attachments, dict):
        return {}
    pictures = {}
    for name, bundle in attachments.items():
        if not isinstance(bundle, dict):
            continue
        for kind in IMAGE_TYPES:
            data = joined(bundle.get(kind))
            if BASE64.fullmatch(data):
                pictures[name] = {kind: data}
    return pictures
