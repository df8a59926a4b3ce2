"""The one writer: each result goes into the gradebook in one transaction."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from nbgrader import api, utils
from sqlalchemy.orm import Session

from coursekit.core.course import VERSION, Course
from coursekit.core.files import EXCHANGE_FILES, TIMESTAMP, write_whole
from coursekit.core.settings import Settings
from coursekit.gradebook.schema import record_of, records, row_kinds
from coursekit.grading.results import Record, Result


@dataclass(frozen=True)
class Digests:
    """What a mark was made from. While these stay the same, so does the mark."""

    work: str
    source: str


class ResultWriter:
    """Saves the results of one assignment: graded notebooks, nbgrader's rows and our record."""

    def __init__(
        self, session: Session, course: Course, assignment: str, settings: Settings
    ) -> None:
        self.limits = settings.limits
        self.session, self.course, self.assignment = session, course, assignment
        row = session.query(api.Assignment).filter_by(name=assignment).one()
        self.assignment_id = row.id
        self.notebooks = {notebook.id: notebook.name for notebook in row.notebooks}
        cells = [cell for notebook in row.notebooks for cell in notebook._base_cells]
        self.places = {cell.id: (cell.notebook.name, cell.name) for cell in cells}
        self.blank_rows = [(kind, c.id, c.notebook_id) for c in cells for kind in row_kinds(c)]

    def save(
        self, student: str, files: dict[str, bytes], digests: Digests, result: Result
    ) -> tuple[float, float] | None:
        """Save one student's result. Returns the total before and after, if it has moved."""
        session, record = self.session, result.record
        # Files first: if we die in between, the old record no longer matches and we do it again.
        self._write_notebooks(student, files, result)
        session.merge(api.Student(id=student))
        old = session.execute(sa.select(records).where(record_of(self.assignment, student))).first()
        earlier = Record.from_json(old.record) if old else Record()
        submission = (
            session.query(api.SubmittedAssignment)
            .filter_by(assignment_id=self.assignment_id, student_id=student)
            .one_or_none()
        )
        before = None
        if submission and old and not old.ungraded:
            before = _total(submission) if old.total_before is None else old.total_before

        if record.ungraded:
            record.answers = earlier.answers
            if submission:
                _withdraw(submission)
        else:
            submission = self._with_all_rows(submission, student)
            submission.timestamp = _timestamp(files, record)
            resubmitted = bool(old and old.work != digests.work)
            self._enter_marks(submission, result, earlier, resubmitted)
        after = _total(submission) if submission and not record.ungraded else None
        if after != before:
            for name in self.notebooks.values():
                (self.course.feedback(self.assignment, student) / f"{name}.html").unlink(True)

        session.execute(records.delete().where(record_of(self.assignment, student)))
        session.execute(
            records.insert(),
            {"assignment": self.assignment, "student": student, **vars(digests)}
            | {"version": VERSION, "limits": self.limits if record.incidents else {}}
            | {"ungraded": record.ungraded, "record": record.to_json()},
        )
        session.commit()
        return None if before is None or after is None or before == after else (before, after)

    def _write_notebooks(self, student: str, files: dict[str, bytes], result: Result) -> None:
        folder = self.course.autograded(self.assignment, student)
        contents = {f"{n}.ipynb": result.notebooks.get(n) for n in self.notebooks.values()}
        stamps = {name: files.get(name) if result.notebooks else None for name in EXCHANGE_FILES}
        for name, content in (contents | stamps).items():
            if content is None:
                (folder / name).unlink(missing_ok=True)
            else:
                write_whole(folder / name, content)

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

    def _enter_marks(
        self, submission: Any, result: Result, earlier: Record, resubmitted: bool
    ) -> None:
        for submitted in submission.notebooks:
            if earlier.ungraded:
                submitted.flagged = False
            for grade in submitted.grades:
                notebook, cell = self.places[grade.cell_id]
                score = result.scores[notebook][cell]
                answer = result.record.answers[notebook].get(cell)
                changed = answer != earlier.answers.get(notebook, {}).get(cell, answer)
                changed |= grade.auto_score is not None and grade.auto_score != score
                if grade.manual_score is None:
                    grade.needs_manual_grade = score is None
                elif resubmitted and changed:
                    grade.needs_manual_grade = True  # the mark stays, but was given to other work
                grade.auto_score = score
            for comment in submitted.comments:
                notebook, cell = self.places[comment.cell_id]
                blank = result.record.answers[notebook].get(cell) == ""
                comment.auto_comment = "No response." if blank else None


def _withdraw(submission: Any) -> None:
    """Old marks must not pass as current, in formgrader either. Manual marks stay."""
    for submitted in submission.notebooks:
        submitted.flagged = True
        for grade in submitted.grades:
            grade.auto_score = None
            grade.needs_manual_grade |= grade.manual_score is None


def _total(submission: Any) -> float:
    grades = [grade for submitted in submission.notebooks for grade in submitted.grades]
    scores = [g.auto_score if g.manual_score is None else g.manual_score for g in grades]
    extra = [grade.extra_credit for grade in grades]
    return round(float(sum(filter(None, scores + extra))), 6)


def _timestamp(files: dict[str, bytes], record: Record) -> datetime | None:
    text = files.get(TIMESTAMP, b"")[:100].decode(errors="replace").strip()
    try:
        return utils.parse_utc(text) if text else None
    except (ValueError, OverflowError):
        record.repairs.append("timestamp.txt holds no date, so the time of handing in is unknown.")
        return None


def apply_late_penalties(session: Session, course: Course, assignment: str) -> None:
    """Apply nbgrader's late policy afresh, since dates can change without a regrade."""
    from nbgrader.preprocessors import AssignLatePenalties

    policy = AssignLatePenalties(config=course.config)
    policy.init_plugin()
    whole, part = api.SubmittedAssignment, api.SubmittedNotebook
    due = api.Assignment.duedate
    concerned = session.query(part).join(whole).join(api.Assignment)
    concerned = concerned.filter(api.Assignment.name == assignment).filter(
        (whole.timestamp > due) | part.late_submission_penalty.is_not(None)
    )
    for submitted in concerned.all():
        penalty = None
        if seconds := submitted.assignment.total_seconds_late:
            student, score = submitted.assignment.student_id, submitted.score
            penalty = policy.plugin_inst.late_submission_penalty(student, score, seconds)
        submitted.late_submission_penalty = penalty and min(max(penalty, 0), submitted.score)
    session.commit()
