"""`course practice`: mark one's own notebook, with no class and no gradebook."""

import webbrowser
from dataclasses import replace
from pathlib import Path

import platformdirs

from coursekit.commands.init import installed_course
from coursekit.core.course import CONFIG_FILE, Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import digest, encodable, write_whole
from coursekit.core.settings import MB
from coursekit.core.terminal import say, show_table
from coursekit.grading.job import Job
from coursekit.grading.repair.match import belongs, match_cells
from coursekit.grading.submission import grade_submission
from coursekit.kernel.host.launch import can_confine
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.notebook.cells import Cell, read_cells
from coursekit.notebook.code import modules_imported
from coursekit.pages.feedback.content import Feedback
from coursekit.pages.layout import points
from coursekit.pages.practice import FEEDBACK_PAGE, practice_feedback, practice_pages, totals

_MOST_TRIED = 2  # of the likeliest notebooks, since each takes a while to load


def practise(path: Path, *, open_page: bool = True) -> Path:
    """Grade a notebook, print its points, and write its feedback. Returns the page's path.

    Args:
        path: The learner's notebook, under any name. It is only read.
        open_page: Whether to show the page in their browser.
    """
    course = _course()
    if path.stat().st_size > course.settings.submission_mb * MB:
        raise CourseError(f"{path} is over the limit of {course.settings.submission_mb} MB.")
    content = path.read_bytes()
    try:
        cells = read_cells(str(path), content)
    except Ungradable as cause:
        raise CourseError(f"{cause}.") from cause
    assignment = _assignment_of(course, path, cells)
    (notebook,) = assignment.notebooks

    # What a class prepares once, to share the cost, would only delay a single run.
    settings = replace(course.settings, sandbox=can_confine(), warm_up="")
    if not settings.sandbox:
        say("This system cannot confine code, so the notebook runs with your own rights.")
    files = {f"{notebook.name}.ipynb": content} | _modules_beside(path, cells)
    result = grade_submission(Job(assignment, files, settings, course.folders, setup_once=False))
    if result.record.ungraded:
        raise CourseError(f"{path} cannot be marked: {result.record.ungraded}.")

    feedback = practice_feedback(assignment, result)
    # Not beside the notebook, which may lie in a folder that is handed to a class.
    folder = platformdirs.user_cache_path("coursekit") / "practice" / digest([str(path.resolve())])
    for name, html in practice_pages(notebook, feedback, path.name).items():
        write_whole(folder / name, encodable(html))
    page = folder / FEEDBACK_PAGE
    _show_points(feedback)
    say(f"\nYour feedback, with a link to each model answer, is {page}")
    if open_page:
        webbrowser.open(page.as_uri())
    return page


def _course() -> Course:
    """The course in the current folder if it has its sources, or else the installed one."""
    here = Path.cwd()
    has_sources = (here / CONFIG_FILE).is_file() and (here / "source").is_dir()
    return Course.open(here if has_sources else installed_course())


def _assignment_of(course: Course, path: Path, cells: list[Cell]) -> Assignment:
    """The assignment that these cells answer, cut down to that one notebook."""
    written = _lines(cells)
    lines_shared = {}
    for name in course.assignments():
        for source in course.notebooks(name):
            theirs = _lines(read_cells(source.name, source.read_bytes()))
            lines_shared[name, source.stem] = len(written & theirs)
    likeliest = sorted(lines_shared, key=lines_shared.__getitem__, reverse=True)
    for name, stem in likeliest[:_MOST_TRIED]:
        assignment = load_assignment(course, name)
        for notebook in assignment.notebooks:
            if notebook.name == stem and belongs(notebook, cells, match_cells(notebook, cells)):
                return replace(assignment, notebooks=(notebook,))
    raise CourseError(
        f"{path} is none of the assignments: {', '.join(course.assignments())}. "
        "Give the notebook that holds your answers, not its lesson."
    )


def _lines(cells: list[Cell]) -> set[str]:
    return {line.strip() for cell in cells for line in cell.source.splitlines()}


def _modules_beside(path: Path, cells: list[Cell]) -> dict[str, bytes]:
    """The learner's own modules that the notebook imports. The folder may hold much else."""
    sources = [cell.source for cell in cells if cell.kind == "code"]
    files: dict[str, bytes] = {}
    while sources:
        for module in modules_imported(sources.pop()):
            file = path.with_name(f"{module}.py")
            if file.name not in files and file.is_file():
                files[file.name] = file.read_bytes()
                sources.append(files[file.name].decode("utf-8-sig", errors="replace"))
    return files


def _show_points(feedback: Feedback) -> None:
    rows = []
    for part in feedback.parts:
        if part.exercise.out_of:
            earned, worth = map(points, totals(part.cell_marks))
            score = f"{earned} / {worth}" if part.cell_marks else "mark it yourself"
            rows.append([part.exercise.title, score])
    earned, worth = map(points, totals(list(feedback.mark.cells.values())))
    rows.append(["From the checks", f"{earned} / {worth}"])
    show_table([feedback.outline.title, "Points"], rows)
