"""Find the assignment's notebooks among a student's files, whatever they are called."""

import re
from dataclasses import dataclass, field, replace

from coursekit.core.errors import Ungradable
from coursekit.core.files import EXCHANGE_FILES, LATE_FLAG, NOTEBOOK_ENDING, UPLOAD_ORDER, encodable
from coursekit.grading.repair.match import belongs, match_cells
from coursekit.grading.repair.other_files import doubts_about_other_files, is_document
from coursekit.grading.repair.placed import Placed
from coursekit.grading.repair.rebuild import Repair, rebuild
from coursekit.grading.repair.unreleased import doubts_about_unreleased
from coursekit.grading.repair.versions import (
    Version,
    is_superseded,
    likeliest,
    other_parts,
)
from coursekit.notebook.blueprint import Assignment, Blueprint
from coursekit.notebook.cells import Cell, read_cells
from coursekit.notebook.heading import heading_of

MOST_NOTEBOOKS = 50


@dataclass
class Choice:
    """A notebook of the assignment, repaired, and the student's files as seen from it."""

    cells: list[Placed]
    files: dict[str, bytes]
    # Why this may not be the student's real work. Any lost points then await a person.
    doubts: list[str] = field(default_factory=list)
    # Why it may not be their own work. All its points then await a person.
    suspicions: list[str] = field(default_factory=list)


@dataclass
class _Submission:
    """A student's files, sorted by kind."""

    files: dict[str, bytes]  # all of them
    notebooks: dict[str, list[Cell]]
    unreadable: dict[str, str]  # notebooks that cannot be read, each with the cause
    extras: dict[str, bytes]  # the other files that the student added
    uploads: list[str]  # the notebooks from oldest to newest, if the LMS has said


def choose_notebooks(
    assignment: Assignment, files: dict[str, bytes]
) -> tuple[list[Choice], list[str]]:
    """Find and repair each of the assignment's notebooks.

    Args:
        assignment: The instructor's notebooks, and the files released with them.
        files: All that the student handed in, by path.

    Returns:
        A choice for each of the assignment's notebooks, and sentences that say what was done.

    Raises:
        Ungradable: No notebook fits, or the work may be in a file that cannot be read.
    """
    submission = _sort_files(assignment, files)
    all_versions = [_versions(blueprint, submission) for blueprint in assignment.notebooks]
    recognised = {version.path for versions in all_versions for version in versions}
    foreign = {
        path: cells for path, cells in submission.notebooks.items() if path not in recognised
    }
    scripts = {
        encodable(path): [Cell("code", content.decode(errors="replace"))]
        for path, content in submission.extras.items()
        if path.lower().endswith(".py")
    }
    choices = []
    notes: list[str] = []
    for blueprint, versions in zip(assignment.notebooks, all_versions, strict=True):
        choice = _choose(blueprint, versions, submission, notes)
        choice.doubts += doubts_about_other_files(
            blueprint, choice.cells, submission.extras, foreign
        )
        choice.doubts += [f"{path} could not be read." for path in submission.unreadable]
        if choice.doubts:
            _leave_blanks_to_the_marker(choice.cells)
        choice.suspicions = doubts_about_unreleased(blueprint, submission.notebooks | scripts)
        choices.append(choice)
    if not recognised:
        raise Ungradable(_why_nothing_fits(assignment, submission))
    return choices, notes + [f"Not graded: {cause}." for cause in submission.unreadable.values()]


def _sort_files(assignment: Assignment, files: dict[str, bytes]) -> _Submission:
    paths = [path for path in files if re.search(NOTEBOOK_ENDING, path)]
    if not paths:  # a notebook may have lost its ending
        paths = [path for path in files if b'"nbformat"' in files[path][-300:]]
    if len(paths) > MOST_NOTEBOOKS:
        raise Ungradable(f"it holds {len(paths)} notebooks, over the limit of {MOST_NOTEBOOKS}")
    notebooks, unreadable = {}, {}
    for path in paths:
        shown = encodable(path)
        try:
            notebooks[shown] = read_cells(shown, files[path])
        except Ungradable as cause:
            unreadable[shown] = str(cause)
    known = {*paths, *EXCHANGE_FILES, LATE_FLAG, UPLOAD_ORDER}
    # A module that was released may have had answers typed into it.
    known.update(path for path in assignment.support if not path.endswith(".py"))
    extras = {path: content for path, content in files.items() if path not in known}
    newest_first = files.get(UPLOAD_ORDER, b"").decode(errors="replace").splitlines()
    return _Submission(files, notebooks, unreadable, extras, newest_first[::-1])


def _versions(blueprint: Blueprint, submission: _Submission) -> list[Version]:
    """Return each of the student's notebooks that is this one of the assignment's."""
    versions = []
    for path, cells in submission.notebooks.items():
        if belongs(blueprint, cells, match_cells(blueprint, cells)):
            label = re.sub(re.escape(blueprint.name), "", path, flags=re.IGNORECASE)
            upload = submission.uploads.index(path) + 1 if path in submission.uploads else None
            versions.append(Version(path, _repair(blueprint, cells, submission), label, upload))
    return versions


def _repair(blueprint: Blueprint, cells: list[Cell], submission: _Submission) -> Repair:
    cells = [replace(cell) for cell in cells]  # a repair changes its cells
    has_document = any(map(is_document, submission.extras))
    return rebuild(blueprint, cells, match_cells(blueprint, cells), has_document)


def _choose(
    blueprint: Blueprint, versions: list[Version], submission: _Submission, notes: list[str]
) -> Choice:
    """Return the student's work on one notebook, and add to ``notes`` what was done."""
    expected = f"{blueprint.name}.ipynb"
    chosen = likeliest(versions) if versions else None
    _rule_out_unreadable(blueprint, chosen, submission.unreadable)
    if chosen is None:
        notes.append(f"{expected} was not handed in, and counts as blank.")
        return Choice(rebuild(blueprint, [], {}).placed, submission.files)

    folder = chosen.path[: chosen.path.rfind("/") + 1]
    beside = {path: data for path, data in submission.files.items() if path != UPLOAD_ORDER}
    for path in [path for path in beside if folder and path.startswith(folder)]:
        beside[path.removeprefix(folder)] = beside.pop(path)  # these hide any of the same name
    choice = Choice(chosen.repair.placed, beside, list(chosen.repair.doubts))
    parts = other_parts(chosen, versions)
    if parts:
        paths = sorted(version.path for version in [chosen, *parts])
        cells = [cell for path in paths for cell in submission.notebooks[path]]
        choice.cells = _repair(blueprint, cells, submission).placed
        notes.append(f"{' and '.join(paths)} answer different exercises, and were graded as one.")
        choice.doubts = [notes[-1]]
    elif chosen.path != expected:
        notes.append(f"{chosen.path} was graded as {expected}.")
    elif len(versions) > 1:
        notes.append(f"{chosen.path} was graded.")

    for other in versions:
        if other is chosen or other in parts:
            continue
        if differing := other.answers.items() - chosen.answers.items():
            notes.append(f"{other.path} was not graded, though {len(differing)} answer(s) differ.")
        if not is_superseded(other, chosen):
            choice.doubts.append(
                f"It is unclear whether {chosen.path}, which was graded, or {other.path} was meant."
            )
    if not parts:
        notes += chosen.repair.notes
    return choice


def _leave_blanks_to_the_marker(cells: list[Placed]) -> None:
    """A blank that a person would have marked gets 0 unseen only when nothing is in doubt."""
    for cell in cells:
        if cell.slot and cell.slot.is_answer and cell.slot.points is not None:
            cell.blank = False


def _rule_out_unreadable(
    blueprint: Blueprint, chosen: Version | None, unreadable: dict[str, str]
) -> None:
    """Give no mark if the work is likely to be in a file that cannot be read."""
    expected = f"{blueprint.name}.ipynb"
    for path, cause in unreadable.items():
        if path == expected or chosen is None or not chosen.answers:
            raise Ungradable(cause)
        is_unfinished = any(cell.blank for cell in chosen.repair.placed if cell.kind == "code")
        could_be_it = chosen.path != expected or blueprint.name.lower() in path.lower()
        if is_unfinished and could_be_it:
            raise Ungradable(cause)


def _why_nothing_fits(assignment: Assignment, submission: _Submission) -> str:
    for path, cells in submission.notebooks.items():
        title = heading_of(cell.source for cell in cells if cell.kind == "markdown")
        clue = f"it is headed “{title[:80]}”" if title else "none of its cells match"
        return f"{path} is not the notebook of assignment {assignment.name}: {clue}"
    if not submission.files:
        return "its folder holds no file (links are not followed)"
    first_few = list(submission.files)[:5]
    return f"it holds no notebook, only {', '.join(map(encodable, first_few))}"
