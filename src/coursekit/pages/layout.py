"""The templates, and the small formats that they share."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from coursekit.notebook.markdown import PLAIN_DOLLAR


def points(value: float) -> str:
    """A number of points, with at most two decimals."""
    return f"{round(value, 2):g}"


def signed(value: float) -> str:
    """A change in points, with its sign."""
    sign = "\N{MINUS SIGN}" if value < 0 else "+"
    return sign + points(abs(value))


def percent(part: float, whole: float) -> str:
    """A share in whole percent. Some is never rounded to 0%, nor nearly all to 100%."""
    if not whole or part <= 0:
        return "0%"
    share = round(100 * part / whole)
    if part < whole:
        share = min(max(share, 1), 99)
    return f"{share}%"


def counted(number: float, noun: str) -> str:
    """A number with its noun, such as "1 point" or "2,000 students"."""
    ending = "" if number == 1 else "s"
    return f"{round(number, 2):,g} {noun}{ending}"


def phrase(text: str) -> Markup:
    """A title, hint or note as HTML. It is plain text, in which `backticks` set off code."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text)))
    return Markup(html.replace("$", PLAIN_DOLLAR))


_templates = Environment(
    loader=PackageLoader("coursekit.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(
    points=points, signed=signed, percent=percent, counted=counted, phrase=phrase
)


def macros(template: str) -> Any:
    """A template's macros, as functions that return HTML."""
    return _templates.get_template(template).module


def render(template: str, **values: object) -> Markup:
    """Fill in a template. Every value is escaped, unless it is Markup already."""
    return Markup(_templates.get_template(template).render(values))
