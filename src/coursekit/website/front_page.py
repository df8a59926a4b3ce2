"""Write the front page: the course's welcome, a table of its modules, and the site's menu."""

import re

WELCOME = "docs/welcome.md"
START = ("docs/students.md",)
REFERENCE = ("docs/which-method.md", "docs/glossary.md", "data/README.md")
HANDOUT = "handout.zip"
_RELATIVE_LINK = re.compile(r"\]\((?!#|\w+:)")


def front_page(welcome: str, modules: list[str], pages: list[str]) -> str:
    """Write the page in MyST Markdown.

    Args:
        welcome: The Markdown that opens the page.
        modules: The modules' names, in order.
        pages: The paths of the site's other pages.
    """
    # The welcome is written in docs/ and shown at the top of the site, so its links need that step.
    parts = [_RELATIVE_LINK.sub("](docs/", welcome)]

    rows = ["| Read | Then do |", "|---|---|"]
    for name in modules:
        lesson = [path for path in pages if path == f"notebooks/{name}.ipynb"]
        work = [path for path in pages if path.startswith(f"release/{name}/")]
        rows.append(f"| {_links(lesson)} | {_links(work)} |")
    parts += ["## The modules", "\n".join(rows)]
    parts.append(
        "Each page offers its notebook as one file that runs alone. To install the whole course "
        f'on your own machine, <a href="{HANDOUT}" download>download the handout</a>.'
    )

    menu = {
        "": [path for path in START if path in pages],
        "Lessons": sorted(path for path in pages if path.startswith("notebooks/")),
        "Assignments": sorted(path for path in pages if path.startswith("release/")),
        "Reference": [path for path in REFERENCE if path in pages],
    }
    for caption, paths in menu.items():
        if paths:
            options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
            parts.append("\n".join(["```{toctree}", *options, "", *paths, "```"]))
    return "\n\n".join(parts) + "\n"


def _links(paths: list[str]) -> str:
    """Link to pages. MyST fills in an empty link's text with the page's title."""
    return ", ".join(f"[](<{path}>)" for path in paths)
