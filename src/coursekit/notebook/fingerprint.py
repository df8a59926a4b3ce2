"""Notice when the instructor's side of a mark has changed."""

import json
from contextlib import suppress

from coursekit.core.course import Course
from coursekit.core.errors import Ungradable
from coursekit.core.files import digest, read_tree, tree_digest
from coursekit.notebook.cells import read_cells


def assignment_digest(course: Course, assignment: str) -> str:
    """A digest of the assignment's source folder and of the course's shared folders."""
    files = read_tree(course.source(assignment))
    for name in [name for name in files if name.endswith(".ipynb")]:
        # Only the cells count, so that running a notebook and saving it changes nothing.
        with suppress(Ungradable):
            cells = [(c.kind, c.source, c.nbgrader) for c in read_cells(name, files[name])]
            files[name] = json.dumps(cells, sort_keys=True).encode()
    return digest([tree_digest(files), course.shared_digest])
