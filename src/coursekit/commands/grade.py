"""Grade a class: find what has changed, map the grader over it, and store each result."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field, replace
from functools import partial

import sqlalchemy as sa
from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import tree_digest
from coursekit.core.settings import Settings
from coursekit.core.submission import read_folder, work_digest
from coursekit.core.terminal import progress
from coursekit.gradebook.schema import open_gradebook, records
from coursekit.gradebook.sync import sync
from coursekit.gradebook.writer import Digests, ResultWriter, apply_late_penalties
from coursekit.grading.job import Job, grade_submission
from coursekit.grading.pool import local_pool
from coursekit.grading.results import Record, Result
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.notebook.fingerprint import assignment_digest

Submission = tuple[str, str]  # assignment and student


@dataclass
class GradingSummary:
    """What one call of ``grade_class`` did, for the lines that are printed at the end."""

    assignments: list[str]
    graded: int = 0
    unchanged: int = 0
    ungraded: dict[Submission, str] = field(default_factory=dict)
    moved: dict[Submission, tuple[float, float]] = field(default_factory=dict)
    repaired: int = 0
    incidents: int = 0
    notes: list[str] = field(default_factory=list)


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
        if total := sum(map(len, pending.values())):
            grader.grade(pending, total, jobs, scheduler)
        for name in classes:
            apply_late_penalties(session, course, name)
    grader.summary.unchanged = sum(map(len, classes.values())) - total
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
        if force:
            return students
        whole = api.SubmittedAssignment
        current = (
            sa.select(records.c.student, records.c.work, records.c.limits)
            .filter_by(assignment=assignment, ungraded="", total_before=None)
            .filter_by(source=self.sources[assignment])
            .join(whole, whole.student_id == records.c.student)
            .join(api.Assignment, api.Assignment.id == whole.assignment_id)
            .where(api.Assignment.name == assignment)
        )
        marked = {
            row.student: row.work
            for row in self.session.execute(current)
            if all(self.settings.limits.get(name, 0) <= was for name, was in row.limits.items())
        }
        notebooks = [path.name for path in self.course.notebooks(assignment)]

        def is_current(student: str) -> bool:
            graded = self.course.autograded(assignment, student)
            return all((graded / name).exists() for name in notebooks) and marked[student] == (
                work_digest(self.course.submitted(assignment, student), self.settings)
            )

        return [s for s in students if s not in marked or not is_current(s)]

    def grade(
        self, pending: dict[str, list[str]], total: int, jobs: int | None, scheduler: str | None
    ) -> None:
        # All are read first, so that a faulty source notebook stops the run before it starts.
        """Grade the pending students of each assignment, and save each result as it comes."""
        loaded = [load_assignment(self.course, name) for name in pending if pending[name]]
        for assignment in loaded:
            self.summary.notes += sync(self.session, self.course, assignment)
            self.writers[assignment.name] = ResultWriter(
                self.session, self.course, assignment.name, self.settings
            )
        function: Callable[[Job], Result] = grade_submission
        if scheduler:
            from coursekit.grading.cluster import build, cluster_pool, grade_on_worker

            function = partial(grade_on_worker, build())
        with cluster_pool(scheduler) if scheduler else local_pool(jobs) as pool:
            results = pool.map(function, self._jobs(loaded, pending))
            for (submission, files), future in progress(results, total, "Grading"):
                self._save(submission, files, tree_digest(files), _result(future))

    def _jobs(
        self, loaded: list[Assignment], pending: dict[str, list[str]]
    ) -> Iterator[tuple[tuple[Submission, dict[str, bytes]], Job]]:
        for assignment in loaded:
            job = Job(assignment, {}, self.settings, self.course.folders)
            for student in pending[assignment.name]:
                submission = assignment.name, student
                folder = self.course.submitted(*submission)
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
        if moved := self.writers[assignment].save(student, files, digests, result):
            self.summary.moved[submission] = moved
        if result.record.ungraded:
            self.summary.ungraded[submission] = result.record.ungraded
        else:
            self.summary.graded += 1
            self.summary.repaired += bool(result.record.repairs)
            self.summary.incidents += bool(result.record.incidents)


def _result(future: Future[Result]) -> Result:
    try:
        return future.result()
    except (CourseError, OSError, CancelledError):
        raise  # the machine's trouble, which the next submission would have too
    except Exception as error:
        return Result(Record(ungraded=f"the grader failed on it with {error!r:.200}"))
