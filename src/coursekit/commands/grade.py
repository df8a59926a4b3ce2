"""Grade a class: find what has changed, map the grader over it, and store each result."""

import traceback
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from coursekit.commands.policy_shared import move_line
from coursekit.commands.renew import renew_pages
from coursekit.core.convert_hooks import call_hook, converter_setting
from coursekit.core.course import Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import tree_digest
from coursekit.core.settings import Settings
from coursekit.core.submission import read_folder, work_digest
from coursekit.core.terminal import progress
from coursekit.gradebook.as_graded import scores_before
from coursekit.gradebook.reader import marks_in
from coursekit.gradebook.schema import open_gradebook, record_of, records, roster
from coursekit.gradebook.staleness import stale_causes
from coursekit.gradebook.sync import sync
from coursekit.gradebook.writer import Digests, ResultWriter
from coursekit.grading.job import Job
from coursekit.grading.pool import Pool, local_pool
from coursekit.grading.reference import rehearse
from coursekit.grading.results import Record, Result
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.notebook.fingerprint import assignment_digest

LOG_FILE = "grader.log"
Submission = tuple[str, str]  # assignment and student


@dataclass
class GradingSummary:
    """What one call of ``grade_class`` did, for the lines that are printed at the end."""

    assignments: list[str]
    graded: int = 0
    unchanged: int = 0
    ungraded: dict[Submission, str] = field(default_factory=dict)
    moved: dict[Submission, str] = field(default_factory=dict)  # a line on each
    repaired: int = 0
    incidents: int = 0
    notes: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # of assignments whose reference fails


def grade_class(
    course: Course,
    assignments: list[str],
    settings: Settings,
    *,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    students: Collection[str] | None = None,
    on_wait: Callable[[], None] | None = None,
) -> GradingSummary:
    """Grade the new and changed submissions to some assignments, and store the results.

    Args:
        course: The class folder.
        assignments: The names of the assignments.
        settings: The limits on students' code.
        force: Whether to regrade work whose mark is current too.
        jobs: How many submissions to run at once. The default is one for each core.
        scheduler: The address of a Dask scheduler, to grade there instead of here.
        students: Whose work to grade. The default is everyone's.
        on_wait: Called before waiting for another command in this course. It may raise.
    """
    classes = {
        name: found
        for name in assignments
        if (found := [s for s in course.students(name) if students is None or s in students])
    }
    if not classes:
        example = f"{course.submitted(assignments[0], 'STUDENT')} would hold a submission"
        clue = [*course.strays(), example][0]
        raise CourseError(f"There is nothing to grade: {clue}. `course collect` sorts work there.")
    with course.lock(on_wait), open_gradebook(course) as session:
        grader = ClassGrader(course, session, settings, GradingSummary(list(classes)))
        pending = {name: grader.changed(name, found, force) for name, found in classes.items()}
        if any(pending.values()):
            before = {name: scores_before(session, course, name, pending[name]) for name in classes}
            grader.grade(pending, jobs, scheduler)
            for name in classes:
                grader.note_moves(name, before[name])
        for name in classes:
            renew_pages(course, name, pending[name])
    return grader.summary


class ClassGrader:
    """Finds the submissions that need grading, has them graded, and saves each result."""

    def __init__(
        self, course: Course, session: Session, settings: Settings, summary: GradingSummary
    ) -> None:
        self.course, self.session, self.settings, self.summary = course, session, settings, summary
        self.sources = {name: assignment_digest(course, name) for name in summary.assignments}
        self.writers: dict[str, ResultWriter] = {}

    def changed(self, assignment: str, students: list[str], force: bool) -> list[str]:
        """The students who have no current mark, or who hit a limit that has since been raised."""
        students = self._enrolled(assignment, students)
        if force:
            return students
        due = set(stale_causes(self.session, self.course, assignment, students))
        stored = sa.select(records.c.student, records.c.limits).filter_by(assignment=assignment)
        for student, limits in self.session.execute(stored):
            if any(self.settings.limits.get(name, 0) > was for name, was in limits.items()):
                due.add(student)
        notebooks = [path.name for path in self.course.notebooks(assignment)]
        for student in students:
            graded = self.course.autograded(assignment, student)
            if not all((graded / name).exists() for name in notebooks):
                due.add(student)
        self.summary.unchanged += len(set(students) - due)
        return [student for student in students if student in due]

    def _enrolled(self, assignment: str, students: list[str]) -> list[str]:
        if converter_setting(self.course, "Autograde", "create_student", True):
            return students
        known = roster(self.session)
        for student in set(students) - known.keys():
            self.summary.ungraded[assignment, student] = (
                "not in the gradebook, and c.Autograde.create_student is off: "
                "add them with `nbgrader db student add`"
            )
        return [student for student in students if student in known]

    def note_moves(self, assignment: str, before: dict[str, float]) -> None:
        """Add the marks that differ from ``before`` to the summary."""
        for mark in marks_in(self.session, self.course, assignment, students=before):
            if mark.score not in (None, before[mark.student]):
                self.summary.moved[assignment, mark.student] = move_line(before[mark.student], mark)

    def grade(self, pending: dict[str, list[str]], jobs: int | None, scheduler: str | None) -> None:
        """Grade the pending students of each assignment, and save each result as it comes."""
        # All are read first, so that a faulty source notebook stops the run before it starts.
        loaded = [load_assignment(self.course, name) for name in pending if pending[name]]
        if scheduler:
            from coursekit.grading.cluster import cluster_pool
        folders = self.course.folders
        with cluster_pool(scheduler, folders) if scheduler else local_pool(jobs) as pool:
            sound = self._rehearse(pool, loaded)
            total = sum(len(pending[job.assignment.name]) for job in sound)
            results = pool.map(grade_submission, self._jobs(sound, pending))
            for (submission, files), future in progress(results, total, "Grading"):
                try:
                    result = future.result()
                except (CourseError, OSError, CancelledError):
                    raise  # the machine's trouble, which the next submission would have too
                except Exception as error:
                    self._grader_failed(submission, files, error)
                else:
                    self._save(submission, files, tree_digest(files), result)

    def _rehearse(self, pool: Pool, loaded: list[Assignment]) -> list[Job]:
        """Get ready to mark each assignment whose reference earns full marks. Returns its job."""
        jobs = [Job(assignment, {}, self.settings, self.course.folders) for assignment in loaded]
        rehearsals = dict(pool.map(rehearse, enumerate(jobs)))
        sound = []
        for number, job in enumerate(jobs):
            assignment, rehearsal = job.assignment, rehearsals[number].result()
            if rehearsal.fault:
                self.summary.refusals.append(
                    f"Nobody was graded on {assignment.name}, because its reference solution does "
                    f"not run cleanly to full marks here. {rehearsal.fault}"
                )
                continue
            self.summary.notes += sync(self.session, self.course, assignment)
            self.writers[assignment.name] = ResultWriter(
                self.session, self.course, assignment, self.settings
            )
            sound.append(replace(job, setup_once=rehearsal.setup_once))
        return sound

    def _jobs(
        self, sound: list[Job], pending: dict[str, list[str]]
    ) -> Iterator[tuple[tuple[Submission, dict[str, bytes]], Job]]:
        for job in sound:
            for student in pending[job.assignment.name]:
                submission = job.assignment.name, student
                folder = self.course.submitted(*submission)
                call_hook(self.course, "Autograde", "pre", *submission)
                try:
                    files = read_folder(folder, self.settings)
                except Ungradable as cause:
                    work = work_digest(folder, self.settings)
                    self._save(submission, {}, work, Result(Record(ungraded=str(cause))))
                else:
                    yield (submission, files), replace(job, files=files)

    def _save(
        self, submission: Submission, files: dict[str, bytes], work: str, result: Result
    ) -> None:
        assignment, student = submission
        digests = Digests(work, self.sources[assignment])
        self.writers[assignment].save(student, files, digests, result)
        if result.record.ungraded:
            self.summary.ungraded[submission] = result.record.ungraded
        else:
            self.summary.graded += 1
            self.summary.repaired += bool(result.record.repairs)
            self.summary.incidents += bool(result.record.incidents)
            call_hook(self.course, "Autograde", "post", assignment, student)

    def _grader_failed(
        self, submission: Submission, files: dict[str, bytes], error: Exception
    ) -> None:
        """Log a fault of the grader's own. It takes no mark from work that has not changed."""
        assignment, student = submission
        log = self.course.root / LOG_FILE
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {student}, {assignment}\n")
            traceback.print_exception(error, file=file)
        cause = f"the grader failed on it with {error!r:.200}; the traceback is in {LOG_FILE}"
        work = tree_digest(files)
        stored = sa.select(records.c.work).where(record_of(assignment, student))
        if self.session.scalar(stored.filter_by(ungraded="")) == work:
            self.summary.ungraded[submission] = f"{cause}, and its earlier result is kept"
        else:
            # The student's page shows this cause, and the error might quote a hidden test.
            public = f"the grader failed on it: run `course grade` again, and see {LOG_FILE}"
            self._save(submission, files, work, Result(Record(ungraded=public)))
            self.summary.ungraded[submission] = cause
