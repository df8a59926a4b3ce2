"""The one writer of results: each goes into the gradebook in one transaction."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import VERSION, Course
from coursekit.core.files import EXCHANGE_FILES, TIMESTAMP, write_whole
from coursekit.core.hand_in_time import stamp_in, time_files
from coursekit.core.settings import Settings
from coursekit.gradebook.as_graded import keep_flag
from coursekit.gradebook.earlier_answers import digests_from_notebooks
from coursekit.gradebook.holds import TOO_MANY_POINTS, Hold, read_holds, write_holds
from coursekit.gradebook.mark import Cell
from coursekit.gradebook.review import Review, graded_cell_for
from coursekit.gradebook.schema import record_of, records, row_kinds
from coursekit.grading.results import Record, Result
from coursekit.notebook.blueprint import Assignment

Holds = dict[Cell, list[Hold]]


@dataclass(frozen=True)
class Digests:
    """What a result was made from. While these stay the same, so does the result."""

    work: str
    source: str


class ResultWriter:
    """Saves the results of one assignment: graded notebooks, nbgrader's rows and our record."""

    def __init__(
        self, session: Session, course: Course, assignment: Assignment, settings: Settings
    ) -> None:
        self.limits, self.source = settings.limits, assignment
        self.session, self.course, self.assignment = session, course, assignment.name
        row = session.query(api.Assignment).filter_by(name=assignment.name).one()
        self.assignment_id = row.id
        blueprints = {blueprint.name: blueprint for blueprint in assignment.notebooks}
        self.notebooks = {notebook.id: blueprints[notebook.name] for notebook in row.notebooks}
        cells = [cell for notebook in row.notebooks for cell in notebook._base_cells]
        self.cells = {cell.id: (cell.notebook.name, cell.name) for cell in cells}
        self.blank_rows = [(kind, c.id, c.notebook_id) for c in cells for kind in row_kinds(c)]

    def save(self, student: str, files: dict[str, bytes], digests: Digests, result: Result) -> None:
        """Save the result of grading these files. A person's marks and comments are kept."""
        session, record = self.session, result.record
        old = session.execute(sa.select(records).where(record_of(self.assignment, student))).first()
        earlier = Record.from_json(old.record) if old else Record()
        # The answers of an ungraded record are those of the last work that could be graded.
        resubmitted = bool(old and (old.work != digests.work or earlier.ungraded))
        if old and earlier.answers and not earlier.shown:
            self._renew(student, earlier, old.work, None if resubmitted else files)
        # Files first: if we die in between, the old record no longer matches and we do it again.
        self._write_notebooks(student, files, result)
        # This first write locks the gradebook, so no marker changes the rows that are read below.
        session.execute(records.delete().where(record_of(self.assignment, student)))
        session.merge(api.Student(id=student))
        submission = (
            session.query(api.SubmittedAssignment)
            .filter_by(assignment_id=self.assignment_id, student_id=student)
            .one_or_none()
        )
        holds = self._unsettled_holds(student, submission) if submission else {}
        if record.ungraded:
            # A person's marks still belong to the earlier answers.
            record.answers, record.shown = earlier.answers, earlier.shown
            record.known_as = earlier.known_as
            if submission:
                _withdraw(submission)
        else:
            submission = self._with_all_rows(submission, student)
            submission.timestamp = _timestamp(files, record)
            same_tests = bool(old and old.source == digests.source)
            held, holds = holds, {}
            for submitted in submission.notebooks:
                if earlier.ungraded:
                    submitted.flagged = False
                notebook = self.notebooks[submitted.notebook_id]
                review = Review(notebook, earlier, record, resubmitted, same_tests)
                holds |= self._enter(submitted, result, review, held)
                known = earlier.known_as.get(notebook.name, {}).items()
                if same := {cell: name for cell, name in known if not review.changed(cell)}:
                    record.known_as[notebook.name] = same
        write_holds(session, self.assignment, student, holds)
        keep_flag(session, self.assignment, student, files)
        session.execute(
            records.insert(),
            {"assignment": self.assignment, "student": student, **vars(digests)}
            | {"version": VERSION, "limits": self.limits if record.incidents else {}}
            | {"ungraded": record.ungraded, "record": record.to_json()},
        )
        session.commit()

    def _renew(
        self, student: str, record: Record, work: str, files: dict[str, bytes] | None
    ) -> None:
        """Store what an older record's answers were, before its notebooks are overwritten."""
        graded = self.course.autograded(self.assignment, student)
        record.shown = digests_from_notebooks(record, self.source, graded, files)
        for notebook, cells in record.shown.items():
            own = record.answers.get(notebook, {})
            record.known_as[notebook] = {cell: own.get(cell, work) for cell in cells}
        theirs = records.update().where(record_of(self.assignment, student))
        self.session.execute(theirs.values(record=record.to_json()))
        self.session.commit()

    def _write_notebooks(self, student: str, files: dict[str, bytes], result: Result) -> None:
        folder = self.course.autograded(self.assignment, student)
        names = [blueprint.name for blueprint in self.notebooks.values()]
        contents = {f"{name}.ipynb": result.notebooks.get(name) for name in names}
        stamps = {name: files.get(name) if result.notebooks else None for name in EXCHANGE_FILES}
        for name, content in (contents | stamps).items():
            if content is None:
                (folder / name).unlink(missing_ok=True)
            else:
                write_whole(folder / name, content)

    def _unsettled_holds(self, student: str, submission: Any) -> Holds:
        stored = read_holds(self.session, self.assignment, [student])
        unsettled = {}
        for submitted in submission.notebooks:
            for grade in submitted.grades:
                cell = self.cells[grade.cell_id]
                if grade.needs_manual_grade:
                    unsettled[cell] = stored[student, cell]
                if grade.needs_manual_grade and grade.manual_score is not None:
                    # Flagged with no reason stored: an earlier release did so.
                    is_above = grade.manual_score > grade.max_score
                    hold = (
                        Hold("worth", cause=TOO_MANY_POINTS) if is_above else Hold("mark", cell[1])
                    )
                    unsettled[cell] = unsettled[cell] or [hold]
        return unsettled

    def _with_all_rows(self, submission: Any, student: str) -> Any:
        if submission is None:
            submission = api.SubmittedAssignment(
                assignment_id=self.assignment_id, student_id=student
            )
            self.session.add(submission)
        for notebook_id in self.notebooks.keys() - {n.notebook_id for n in submission.notebooks}:
            submitted = api.SubmittedNotebook(notebook_id=notebook_id)
            submission.notebooks.append(submitted)
            for kind, cell_id, owner in self.blank_rows:
                if owner == notebook_id:
                    rows = submitted.grades if kind is api.Grade else submitted.comments
                    rows.append(kind(cell_id=cell_id))
        return submission

    def _enter(self, submitted: Any, result: Result, review: Review, held: Holds) -> Holds:
        """Enter one notebook's points, and flag each cell that awaits a person.

        The rows of a changed answer get new keys. A formgrader page that was opened before then
        fails to save, where it would have put its mark on an answer that it does not show.
        """
        notebook = review.notebook.name
        holds: Holds = defaultdict(list)
        # The cell at which a comment awaits can move, when the instructor adds one.
        anywhere = [hold for (book, _), its in held.items() if book == notebook for hold in its]
        for comment in submitted.comments:
            _, name = self.cells[comment.cell_id]
            blank = result.record.answers[notebook].get(name) == ""
            comment.auto_comment = "No response." if blank else None
            if changed := review.changed(name):
                comment.id = api.new_uuid()
            if comment.manual_comment:
                cell = notebook, graded_cell_for(review.notebook, name)
                holds[cell] += review.carry(Hold("comment", name), anywhere, changed)
        for grade in submitted.grades:
            _, name = cell = self.cells[grade.cell_id]
            score = result.scores[notebook][name]
            if changed := review.changed(name) or review.moved(grade, score):
                grade.id = api.new_uuid()
            if grade.manual_score is not None or grade.extra_credit:
                holds[cell] += review.carry(Hold("mark", name), held.get(cell, []), changed)
            if cell in held and grade.manual_score and grade.manual_score > grade.max_score:
                holds[cell].append(Hold("worth", cause=TOO_MANY_POINTS))
            if grade.manual_score is None or holds[cell]:
                holds[cell] += review.doubts(grade, name, score, held.get(cell, []))
            unmarked = score is None and grade.manual_score is None
            grade.needs_manual_grade = unmarked or bool(holds[cell])
            grade.auto_score = score
        return holds


def _withdraw(submission: Any) -> None:
    """Keep old points from passing as current in formgrader. A person's marks stay."""
    for submitted in submission.notebooks:
        submitted.flagged = True
        for grade in submitted.grades:
            grade.auto_score = None
            grade.needs_manual_grade |= grade.manual_score is None


def _timestamp(files: dict[str, bytes], record: Record) -> datetime | None:
    stamp = stamp_in(time_files(files))
    if stamp is None and files.get(TIMESTAMP, b"").strip():
        record.repairs.append("timestamp.txt holds no date, so the time of handing in is unknown.")
    return stamp
