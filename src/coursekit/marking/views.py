"""Questions and answers as HTML, drawn with the same code and styles as the feedback."""

import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from mimetypes import guess_type
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import NOTEBOOK_ENDING, encodable
from coursekit.core.settings import MB
from coursekit.grading.answer import ViewCell
from coursekit.marking.answers import GradedAnswer
from coursekit.notebook.cells import read_cells
from coursekit.notebook.sanitise import IMAGE_TYPES
from coursekit.pages import cell_html
from coursekit.pages.layout import phrase

_LONGEST_FILE = 100_000  # characters
_LARGEST_PICTURE = 5 * MB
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
class ShownFile:
    """One of the student's files. It has neither text nor picture if a page cannot show it."""

    name: str
    text: str = ""
    picture: str = ""  # as a data address


@dataclass(frozen=True)
class Shown:
    """An answer with all that belongs to it, or with the reason why that cannot be shown."""

    answer: GradedAnswer
    cells: list[ViewCell] = field(default_factory=list)  # with the question's own, if it is a test
    helpers: list[str] = field(default_factory=list)
    files: list[ShownFile] = field(default_factory=list)
    problem: str = ""

    @property
    def html(self) -> Markup:
        """The student's cells, figures and files, with the checks if the question is a test."""
        return Markup(render("answer.html", **vars(self)))


def shown_for(answer: GradedAnswer) -> Shown:
    """Read an answer from its graded notebook and the student's folder."""
    try:
        work, asking = answer.read()
    except CourseError as error:
        return Shown(answer, problem=str(error))
    # A written answer leads, and a test follows the code that it judged.
    cells = sorted(work.cells, key=lambda cell: cell["grade_id"] != asking["grade_id"])
    cells += [asking] if answer.question.is_test else []
    files = [_shown_file(path, content) for path, content in work.files.items()]
    attached = [bundle for cell in cells for bundle in cell["attachments"].values()]
    in_the_text = {f"data:{kind};base64,{data}" for b in attached for kind, data in b.items()}
    files = [file for file in files if file.picture not in in_the_text]
    return Shown(answer, cells, work.helpers, files)


def _shown_file(path: str, content: bytes) -> ShownFile:
    text, kind = "", guess_type(path)[0]
    if kind in IMAGE_TYPES and len(content) <= _LARGEST_PICTURE:
        return ShownFile(path, picture=f"data:{kind};base64,{b64encode(content).decode()}")
    if re.search(NOTEBOOK_ENDING, path):
        with suppress(Ungradable):
            cells = read_cells(path, content)
            editable = [cell for cell in cells if not (cell.nbgrader or {}).get("locked")]
            text = "\n\n".join(cell.source for cell in editable)
    elif path.lower().endswith((".py", ".md", ".txt", ".csv", ".json")):
        text = content.decode("utf-8-sig", errors="replace")
    return ShownFile(path, text if len(text) <= _LONGEST_FILE else "")
