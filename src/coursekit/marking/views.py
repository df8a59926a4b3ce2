"""Questions and answers as HTML, drawn with the same code and styles as the feedback."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import NOTEBOOK_ENDING, encodable, walk
from coursekit.marking.answers import GradedAnswer
from coursekit.notebook.cells import read_cells
from coursekit.pages import cell_html
from coursekit.pages.layout import phrase

_LONGEST_FILE = 100_000  # characters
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

    answer: GradedAnswer
    cells: list[dict[str, Any]]
    problem: str = ""

    @property
    def files(self) -> dict[str, str]:
        """The student's files that a doubt names, each with its text, or "" if it is not text."""
        answer = self.answer
        folder = answer.course.submitted(answer.mark.assignment, answer.mark.student)
        if not answer.points.reason or not folder.is_dir():
            return {}
        paths = {path.relative_to(folder).as_posix(): path for path in walk(folder)}
        return {
            name: _text_of(path) for name, path in paths.items() if name in answer.points.reason
        }

    @property
    def html(self) -> Markup:
        """The student's cells and their figures, with the checks if the question is a test."""
        return Markup(render("answer.html", files=self.files, **vars(self)))


def _text_of(path: Path) -> str:
    text = ""
    if re.search(NOTEBOOK_ENDING, path.name):
        with suppress(Ungradable):
            cells = read_cells(path.name, path.read_bytes())
            editable = [cell for cell in cells if not (cell.nbgrader or {}).get("locked")]
            text = "\n\n".join(cell.source for cell in editable)
    elif path.suffix.lower() in (".py", ".md", ".txt"):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    return text if len(text) <= _LONGEST_FILE else ""


def shown_for(answer: GradedAnswer) -> Shown:
    """Read an answer's cells from its graded notebook."""
    try:
        return Shown(answer, answer.cells())
    except CourseError as error:
        return Shown(answer, [], str(error))
