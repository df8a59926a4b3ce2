"""Bring a gradebook of format 1, which release 0.1.0 wrote, up to date.

Its tables stay as they are. But its digest of an assignment covered prose and every data file, so
each result that is current by that digest is given today's.
"""

import json
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa
from nbgrader import api

from coursekit.core.course import Course
from coursekit.core.errors import Ungradable
from coursekit.core.files import digest, read_tree, tree_digest
from coursekit.notebook.cells import read_cells
from coursekit.notebook.fingerprint import assignment_digest


def renew_digests(connection: sa.Connection, course: Course, records: sa.Table) -> None:
    """Replace the old digests that are still current. The caller holds the transaction."""
    shared = digest(tree_digest(read_tree(Path(path))) for path in course.folders.shared.values())
    for name in course.assignments():
        # Prose may have been edited since the upgrade, so try it as it was released too.
        versions = [{}, _released_prose(connection, name)]
        old = [digest([_source_digest(course, name, prose), shared]) for prose in versions]
        current = (records.c.assignment == name) & records.c.source.in_(old)
        renewed = records.update().where(current).values(source=assignment_digest(course, name))
        connection.execute(renewed)


def _released_prose(connection: sa.Connection, assignment: str) -> dict[tuple[str, str], str]:
    cell = api.SourceCell
    query = sa.select(api.Notebook.name, cell.name, cell.source).select_from(cell)
    query = query.join(api.Notebook).join(api.Assignment).where(api.Assignment.name == assignment)
    rows = connection.execute(query.where(cell.locked, cell.cell_type == "markdown"))
    return {(f"{notebook}.ipynb", name): source for notebook, name, source in rows}


def _source_digest(course: Course, assignment: str, prose: dict[tuple[str, str], str]) -> str:
    files = read_tree(course.source(assignment))
    for name in [name for name in files if name.endswith(".ipynb")]:
        with suppress(Ungradable):
            cells = [
                (cell.kind, prose.get((name, cell.grade_id), cell.source), cell.nbgrader)
                for cell in read_cells(name, files[name])
            ]
            files[name] = json.dumps(cells, sort_keys=True).encode()
    return tree_digest(files)
