"""Keep the gradebook's cells in step with the source notebooks."""

import json
from collections import defaultdict
from math import isclose
from typing import Any

from nbgrader import api, utils
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.as_graded import keep_totals
from coursekit.gradebook.holds import TOO_MANY_POINTS, Hold, add_hold
from coursekit.gradebook.reader import last_marks
from coursekit.gradebook.shelf import (
    BY_HAND,
    add_holds,
    add_rows,
    comments_held_at,
    rows_of,
    shelve,
)
from coursekit.notebook.blueprint import Assignment, Blueprint


def sync(session: Session, course: Course, assignment: Assignment) -> list[str]:
    """Make the gradebook's cells those of the source, in one transaction, submissions or not.

    Returns notes on manual marks that the change touches.
    """
    row = session.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    if row is None:
        course_id = course.directory.course_id or "default_course"
        session.merge(api.Course(id=course_id))
        row = api.Assignment(assignment.name, course_id=course_id)
        session.add(row)
    stored = {notebook.name: notebook for notebook in row.notebooks}
    notes = []
    if any(notebook.num_submissions for notebook in row.notebooks):
        notes = _changes_for_students(row, assignment)
        if _points_differ(row, assignment):
            keep_totals(session, last_marks(session, course, assignment.name).values())
    for name in stored.keys() - {blueprint.name for blueprint in assignment.notebooks}:
        _remove_notebook(session, stored[name])
    for blueprint in assignment.notebooks:
        notebook = stored.get(blueprint.name) or api.Notebook(name=blueprint.name, assignment=row)
        session.add(notebook)
        notebook.kernelspec = json.dumps(blueprint.metadata.get("kernelspec", {}))
        notes += _sync_cells(session, notebook, blueprint)
    session.commit()
    return notes


def _changes_for_students(row: api.Assignment, assignment: Assignment) -> list[str]:
    slots = [(book.name, slot) for book in assignment.notebooks for slot in book.slots]
    known = {(book.name, cell.name) for book in row.notebooks for cell in book.solution_cells}
    notes = [
        f"{slot.name} is a new answer cell: work that lacks it earns nothing there."
        for notebook, slot in slots
        if slot.is_answer and (notebook, slot.name) not in known
    ]
    total = sum(slot.points or 0 for _, slot in slots)
    if not isclose(total, row.max_score):
        notes.append(f"Marks are now out of {total:g}, not {row.max_score:g}: export them again.")
    return notes


def _remove_notebook(session: Session, notebook: api.Notebook) -> None:
    rows = [row for part in notebook.submissions for row in [*part.grades, *part.comments]]
    if any(getattr(row, field) is not None for row in rows for field in BY_HAND[type(row)]):
        raise CourseError(
            f"{notebook.name}.ipynb is gone from {notebook.assignment.name}, but has your manual "
            "marks. Put it back under that name, or first clear them in formgrader."
        )
    cells = [*notebook._base_cells, *notebook.source_cells]
    for item in [*rows, *notebook.submissions, *cells, notebook]:
        session.delete(item)


def _wanted_cells(blueprint: Blueprint) -> dict[tuple[Any, str], dict[str, Any]]:
    wanted: dict[tuple[Any, str], dict[str, Any]] = {}
    for slot in filter(lambda slot: slot.name, blueprint.slots):
        cell: Any = slot.cell
        if slot.points is not None:
            kind = api.TaskCell if utils.is_task(cell) else api.GradeCell
            wanted[kind, slot.name] = {"max_score": slot.points, "cell_type": cell.cell_type}
        if slot.is_answer:
            wanted[api.SolutionCell, slot.name] = {}
        if slot.points is not None or slot.is_answer or utils.is_locked(cell):
            wanted[api.SourceCell, slot.name] = {
                "cell_type": cell.cell_type,
                "locked": utils.is_locked(cell),
                "source": cell.source,
                "checksum": cell.metadata.nbgrader.get("checksum"),
            }
    return wanted


def _sync_cells(session: Session, notebook: api.Notebook, blueprint: Blueprint) -> list[str]:
    wanted = _wanted_cells(blueprint)
    stored = {(type(c), c.name): c for c in [*notebook._base_cells, *notebook.source_cells]}
    notes = []
    removed = [cell for key, cell in stored.items() if key not in wanted]
    returned: dict[Any, list[Hold]] = defaultdict(list)
    for cell in removed:
        for grade in getattr(cell, "grades", []):
            returned[grade.notebook] += comments_held_at(session, grade, blueprint)
        if shelved := shelve(session, cell):
            notes.append(f"{cell.name} is gone: {shelved} manual mark(s) or comment(s) set aside.")
    # Only now, since a comment's hold is kept with the grade of another cell, which may go too.
    for cell in removed:
        for item in [*rows_of(session, cell), cell]:
            session.delete(item)
    session.flush()
    for (kind, name), values in wanted.items():
        cell = stored.get((kind, name))
        if cell is None:
            cell = kind(name=name, notebook=notebook, **values)
            session.add(cell)
            for submitted in notebook.submissions:
                returned[submitted] += add_rows(session, cell, submitted)
            continue
        if "max_score" in values and values["max_score"] != cell.max_score:
            by_hand = [grade for grade in cell.grades if grade.manual_score is not None]
            for grade in by_hand:
                if grade.manual_score > values["max_score"]:
                    add_hold(session, grade, Hold("worth", cause=TOO_MANY_POINTS))
            if by_hand:
                notes.append(
                    f"{name} is now worth {values['max_score']:g}, not {cell.max_score:g}: its "
                    f"{len(by_hand)} manual mark(s) stay; any above that await a new mark."
                )
        for attribute, value in values.items():
            setattr(cell, attribute, value)
    session.flush()
    for submitted, holds in returned.items():
        if holds:
            session.refresh(submitted)
            add_holds(session, blueprint, submitted, holds)
    return notes


def _points_differ(row: api.Assignment, assignment: Assignment) -> bool:
    stored = {
        (notebook.name, cell.name): cell.max_score
        for notebook in row.notebooks
        for cell in [*notebook.grade_cells, *notebook.task_cells]
    }
    wanted = {
        (notebook.name, slot.name): slot.points
        for notebook in assignment.notebooks
        for slot in notebook.slots
        if slot.points is not None
    }
    return stored != wanted
