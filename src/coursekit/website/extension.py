"""A Sphinx extension: it hides what follows a Predict, and offers each notebook for download."""

from pathlib import PurePosixPath
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.authoring.handout.standalone import standalone_name

DOWNLOADS = "downloads"


def setup(app: Sphinx) -> None:
    """Connect the extension. Sphinx calls this."""
    app.connect("doctree-resolved", _hide_answers)
    app.connect("doctree-resolved", _offer_download)


def jupyter_anchor(heading: str) -> str:
    """The anchor that JupyterLab gives a heading, which is what notebooks link to."""
    return heading.replace(" ", "-")


def _hide_answers(app: Sphinx, page: nodes.document, name: str) -> None:
    """Hide all from each Predict to the next heading. A later Predict hides its own part again."""
    for question in list(page.findall(nodes.paragraph)):
        opening = question.children[0] if question.children else None
        if isinstance(opening, nodes.Text) and not opening.strip() and len(question) > 1:
            opening = question.children[1]
        if not isinstance(opening, nodes.strong) or opening.astext() != "Predict.":
            continue
        question["classes"].append("predict")
        section = question.parent
        start = end = section.index(question) + 1
        while end < len(section) and not isinstance(section[end], nodes.section):
            end += 1
        if start < end:
            summary = "<summary>I have made my guess: show me</summary>"
            section.insert(end, _html("</details>"))
            section.insert(start, _html(f'<details class="after-predict">{summary}'))


def _offer_download(app: Sphinx, page: nodes.document, name: str) -> None:
    """Put a link to the notebook under its title."""
    title = page.next_node(nodes.title)
    if app.env.doc2path(name).suffix != ".ipynb" or title is None:
        return
    top = "../" * len(PurePosixPath(name).parent.parts)
    address = quote(f"{top}{DOWNLOADS}/{standalone_name(f'{name}.ipynb')}")
    links = (
        f'<p class="download"><a href="{address}" download>Download this notebook</a> '
        "<span>It runs alone, in Colab, VS Code or Jupyter.</span></p>"
    )
    title.parent.insert(title.parent.index(title) + 1, _html(links))


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")
