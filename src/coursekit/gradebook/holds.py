"""Why a cell that has points still awaits a person.

nbgrader has one flag for each graded cell, ``needs_manual_grade``, which formgrader clears whenever
a person saves or resolves that cell. A hold is the reason why we raised the flag. It lasts for as
long as the flag does, so that whoever clears the flag, with whatever tool, has settled it.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Literal

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.gradebook.mark import CHANGED, CHANGED_SINCE_COMMENT, Cell
from coursekit.gradebook.schema import among, holds

MAY_HAVE_CHANGED = "The work was handed in again after marking, and this answer may have changed."
TOO_MANY_POINTS = "The marker gave more points than this is now worth."


@dataclass(frozen=True)
class Hold:
    """Why a cell awaits a person.

    That is a doubt of the grader's, a person's mark or comment whose answer has changed, or a mark
    above what its cell is now worth. Extra credit is held along with the mark.
    """

    kind: Literal["doubt", "mark", "comment", "worth"]
    about: str = ""  # the grade id of the cell that has the mark or comment
    given_to: str = ""  # the digest of the answer that it was given to; empty if unknown
    cause: str = ""  # the reason, unless that is a change of answer

    @property
    def reason(self) -> str:
        """A sentence that is safe to show to the student."""
        return self.cause or (CHANGED_SINCE_COMMENT if self.kind == "comment" else CHANGED)


def read_holds(
    session: Session, assignment: str, students: Collection[str]
) -> dict[tuple[str, Cell], list[Hold]]:
    """The stored holds, by student and cell. One whose cell is no longer flagged is settled."""
    query = sa.select(holds).filter_by(assignment=assignment)
    query = query.where(among(holds.c.student, students))
    found: dict[tuple[str, Cell], list[Hold]] = defaultdict(list)
    for row in session.execute(query):
        found[row.student, (row.notebook, row.cell)] = [Hold(**hold) for hold in row.holds]
    return found


def write_holds(
    session: Session, assignment: str, student: str, by_cell: dict[Cell, list[Hold]]
) -> None:
    """Replace all of one student's holds in an assignment. The caller commits."""
    key = {"assignment": assignment, "student": student}
    session.execute(holds.delete().filter_by(**key))
    for (notebook, cell), held in by_cell.items():
        if held:
            values = {"notebook": notebook, "cell": cell, "holds": list(map(asdict, held))}
            session.execute(holds.insert(), key | values)


def add_hold(session: Session, grade: api.Grade, hold: Hold) -> None:
    """Have one cell await a person, for one more reason. The caller commits."""
    submission, cell = grade.notebook.assignment, (grade.notebook.name, grade.cell.name)
    stored = read_holds(session, submission.name, [submission.student_id])
    by_cell = {key: held for (_, key), held in stored.items()}
    unsettled = by_cell.get(cell, []) if grade.needs_manual_grade else []
    by_cell[cell] = list(dict.fromkeys([*unsettled, hold]))
    write_holds(session, submission.name, submission.student_id, by_cell)
    grade.needs_manual_grade = True


def accept(
    session: Session, assignment: str, student: str, cell: Cell, full: bool, drop_extra: bool
) -> None:
    """Do what formgrader's Resolve does, or with ``full`` its Full credit. The caller commits."""
    whole = api.SubmittedAssignment
    query = session.query(api.Grade).join(api.SubmittedNotebook).join(whole).join(api.Assignment)
    query = query.filter(api.Assignment.name == assignment, whole.student_id == student)
    query = query.join(api.BaseCell, api.BaseCell.id == api.Grade.cell_id)
    query = query.join(api.Notebook, api.Notebook.id == api.BaseCell.notebook_id)
    grade = query.filter(api.Notebook.name == cell[0], api.BaseCell.name == cell[1]).one()
    grade.needs_manual_grade = False
    if full:
        grade.manual_score = grade.max_score
    if drop_extra:
        grade.extra_credit = None
