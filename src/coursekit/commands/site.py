"""`course site`: the course as a static website."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from coursekit.authoring.handout.contents import gather
from coursekit.authoring.handout.library import data_files
from coursekit.authoring.handout.standalone import standalone_files
from coursekit.commands.handout import write_handout
from coursekit.commands.remarks import show_remarks
from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.website.folder import check_folder, write_folder
from coursekit.website.front_page import HANDOUT
from coursekit.website.sources import site_sources

_TOOLS = ("sphinx", "myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")


def write_site(course: Course, folder: Path, names: Sequence[str] = ()) -> None:
    """Build the website, and say what it holds.

    Args:
        course: The class whose notebooks and pages are shown.
        folder: Where to put it. It must be new, empty or an earlier site.
        names: The modules to show. If there are none, all are.
    """
    check_folder(folder)
    modules = course.assignments(names)
    if not all(find_spec(tool) for tool in _TOOLS):
        raise CourseError(
            "The website's tools are not installed. In the course's repository, run: "
            "pip install -c constraints.txt '.[site]'"
        )
    # These two need the optional tools.
    from coursekit.website.extension import DOWNLOADS
    from coursekit.website.render import render

    handout = gather(course, modules)
    sources = site_sources(course, modules, handout)
    files, warnings = render(sources)
    for name, content in standalone_files(handout, data_files(course, handout)).items():
        files[f"{DOWNLOADS}/{name}"] = content
    files[".nojekyll"] = b""  # Without it, GitHub Pages drops folders such as _static.
    write_folder(folder, files)
    write_handout(course, folder / HANDOUT, names)

    show_remarks("Lessons that will read badly", sources.remarks)
    for warning in warnings:
        say(warning)
    say(f"\nWrote the website, which offers that handout. Open {folder / 'index.html'}.")
