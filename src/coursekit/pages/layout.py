"""The templates, and the small formats that they share."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def percent(part: float, whole: float) -> str:
    """Whole percent, but never 0% for some nor 100% for nearly all."""
    share = round(100 * part / whole) if whole else 0
    return f"{min(max(share, 1), 99) if 0 < part < whole else max(share, 0)}%"


def counted(number: float, noun: str) -> str:
    return f"{round(number, 2):,g} {noun}{'' if number == 1 else 's'}"


_templates = Environment(
    loader=PackageLoader("coursekit.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(points=points, percent=percent, counted=counted)


def render(template: str, **values: object) -> bytes:
    # Student code can print half of a surrogate pair, which UTF-8 cannot hold.
    return _templates.get_template(template).render(values).encode(errors="replace")
