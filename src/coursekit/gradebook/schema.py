"""nbgrader's gradebook, with some tables of our own.

Format 1 has ``records`` and ``shelf``. Format 2 adds the other tables of ``TABLES``, and a narrower
digest of the assignment. tests/formats/ has an example of each.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.gradebook.format1 import renew_digests

TABLES = sa.MetaData()
# The last result of each submission. In the gradebook, so that it changes with nbgrader's rows.
records = sa.Table(
    "coursekit_record",
    TABLES,
    sa.Column("assignment", sa.String(128), primary_key=True),
    sa.Column("student", sa.String(128), primary_key=True),
    sa.Column("work", sa.String(32), nullable=False),  # digest of the submission
    sa.Column("source", sa.String(32), nullable=False),  # digest of the assignment
    sa.Column("version", sa.String(32), nullable=False),  # of the package that graded it
    sa.Column("limits", sa.JSON),  # those in force, if it hit one
    sa.Column("ungraded", sa.Text, nullable=False),
    sa.Column("total_before", sa.Float),  # the mark before cells changed, until the regrade
    sa.Column("record", sa.Text, nullable=False),
)
# Manual marks and comments of removed cells. They return if the cell's id does.
shelf = sa.Table(
    "coursekit_shelf",
    TABLES,
    sa.Column("submitted_notebook", sa.String(32), primary_key=True),
    sa.Column("cell", sa.String(128), primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("fields", sa.Text, nullable=False),
)
# Why a cell awaits a person: see holds.py.
holds = sa.Table(
    "coursekit_hold",
    TABLES,
    sa.Column("assignment", sa.String(128), primary_key=True),
    sa.Column("student", sa.String(128), primary_key=True),
    sa.Column("notebook", sa.String(128), primary_key=True),
    sa.Column("cell", sa.String(128), primary_key=True),
    sa.Column("holds", sa.JSON, nullable=False),
)
# What the instructor has decided: see rules.py. An empty assignment or student stands for all.
rules = sa.Table(
    "coursekit_rule",
    TABLES,
    sa.Column("assignment", sa.String(128), primary_key=True),
    sa.Column("student", sa.String(128), primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),  # JSON
)
# Without these, finding one student's rows reads every student's.
_INDEXES = [
    sa.Index("coursekit_grade_notebook", api.Grade.__table__.c.notebook_id),
    sa.Index("coursekit_comment_notebook", api.Comment.__table__.c.notebook_id),
    sa.Index("coursekit_notebook_submission", api.SubmittedNotebook.__table__.c.assignment_id),
]


@contextmanager
def open_gradebook(course: Course) -> Iterator[Session]:
    """A session on nbgrader's models. The gradebook is created if need be."""
    engine = _engine(course.directory.db_url)
    try:
        _create_tables(engine, course)
        with engine.connect() as connection, Session(connection) as session:
            yield session
    except sa.exc.DatabaseError as error:
        name = engine.url.database
        raise CourseError(f"The gradebook {name} cannot be used: {error.orig}.") from error


@cache
def _engine(url: str) -> sa.Engine:
    """Kept for its compiled queries. It keeps no connection, so the file can be replaced."""
    # Wait for a formgrader that is in the middle of a write.
    patience = {"timeout": 60} if sa.make_url(url).get_backend_name() == "sqlite" else {}
    return sa.create_engine(url, connect_args=patience, poolclass=sa.NullPool)


def _create_tables(engine: sa.Engine, course: Course) -> None:
    tables = set(sa.inspect(engine).get_table_names())
    if tables >= TABLES.tables.keys():
        return
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        api.Base.metadata.create_all(connection)
        if not tables:
            # Gradebook() would stamp it by running `alembic`, which need not be on the PATH.
            from alembic.migration import MigrationContext
            from alembic.script import ScriptDirectory

            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        for index in _INDEXES:
            index.create(connection, checkfirst=True)
        TABLES.create_all(connection)
        if records.name in tables and rules.name not in tables:
            renew_digests(connection, course, records)


def record_of(assignment: str, student: str) -> sa.ColumnElement[bool]:
    """The SQL condition that picks one student's record of one assignment."""
    return (records.c.assignment == assignment) & (records.c.student == student)


def among(column: Any, students: Collection[str] | None) -> Any:
    """An SQL condition that speeds up a query for a few students. For many, it lets all through."""
    few = students is not None and len(students) <= 200
    return column.in_(list(students or ())) if few else sa.true()


def roster(session: Session, students: Collection[str] | None = None) -> dict[str, tuple[str, str]]:
    """The name and the LMS's id of each student in the gradebook. Either may be empty."""
    person = api.Student
    rows = session.query(person.id, person.first_name, person.last_name, person.lms_user_id)
    return {
        student: (" ".join(filter(None, [first, last])), lms_id or "")
        for student, first, last, lms_id in rows.filter(among(person.id, students))
    }


def row_kinds(cell: Any) -> list[Any]:
    """The rows that nbgrader keeps for each student on a cell of this kind."""
    return {
        api.GradeCell: [api.Grade],
        api.SolutionCell: [api.Comment],
        api.TaskCell: [api.Grade, api.Comment],
    }.get(type(cell), [])
