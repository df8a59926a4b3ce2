"""Questions and answers as HTML, drawn with the same code and styles as the feedback."""

from dataclasses import dataclass
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coursekit.core.errors import CourseError
from coursekit.core.files import encodable
from coursekit.marking.answers import Answer
from coursekit.pages import cell_html
from coursekit.pages.layout import phrase

_templates = Environment(
    loader=ChoiceLoader([PackageLoader("coursekit.marking"), PackageLoader("coursekit.pages")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(phrase=phrase)


def render(template: str, **values: Any) -> str:
    """Fill in one of this package's templates."""
    return encodable(_templates.get_template(template).render(values, show=cell_html))


@dataclass(frozen=True)
class Shown:
    """An answer with its cells, or with the reason why they cannot be shown."""

    answer: Answer
    cells: list[dict[str, Any]]
    problem: str = ""

    @property
    def html(self) -> Markup:
        """The student's cells and their figures, with the checks if the question is a test."""
        return Markup(render("answer.html", **vars(self)))


def shown_for(answer: Answer) -> Shown:
    """Read an answer's cells from its graded notebook."""
    try:
        return Shown(answer, answer.cells())
    except CourseError as error:
        return Shown(answer, [], str(error))
