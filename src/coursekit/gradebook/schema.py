"""nbgrader's gradebook, with two tables of our own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError

_ours = sa.MetaData()
# Format 1. In the gradebook itself, so that a mark and its record change in one transaction.
records = sa.Table(
    "coursekit_record",
    _ours,
    sa.Column("assignment", sa.String(128), primary_key=True),
    sa.Column("student", sa.String(128), primary_key=True),
    sa.Column("work", sa.String(32), nullable=False),  # digest of the submission
    sa.Column("source", sa.String(32), nullable=False),  # digest of the assignment
    sa.Column("version", sa.String(32), nullable=False),  # of the package that graded it
    sa.Column("limits", sa.JSON),  # those in force, if it hit one
    sa.Column("ungraded", sa.Text, nullable=False),
    sa.Column("total_before", sa.Float),  # the mark before cells were removed, until the regrade
    sa.Column("record", sa.Text, nullable=False),
)
# Manual marks and comments of removed cells. They return if the cell's id does.
shelf = sa.Table(
    "coursekit_shelf",
    _ours,
    sa.Column("submitted_notebook", sa.String(32), primary_key=True),
    sa.Column("cell", sa.String(128), primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("fields", sa.Text, nullable=False),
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
    url = sa.make_url(course.directory.db_url)
    # Wait for a formgrader that is in the middle of a write.
    patience = {"timeout": 60} if url.get_backend_name() == "sqlite" else {}
    engine = sa.create_engine(url, connect_args=patience)
    try:
        _create_tables(engine)
        with Session(engine) as session:
            yield session
    except sa.exc.DatabaseError as error:
        raise CourseError(f"The gradebook {url.database} cannot be used: {error.orig}.") from error
    finally:
        engine.dispose()


def _create_tables(engine: sa.Engine) -> None:
    tables = set(sa.inspect(engine).get_table_names())
    if tables >= _ours.tables.keys():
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
        _ours.create_all(connection)


def record_of(assignment: str, student: str) -> sa.ColumnElement[bool]:
    """The SQL condition that picks one student's record of one assignment."""
    return (records.c.assignment == assignment) & (records.c.student == student)


def row_kinds(cell: Any) -> list[Any]:
    """The rows that nbgrader keeps for each student on a cell of this kind."""
    return {
        api.GradeCell: [api.Grade],
        api.SolutionCell: [api.Comment],
        api.TaskCell: [api.Grade, api.Comment],
    }.get(type(cell), [])
