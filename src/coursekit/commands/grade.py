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
from coursekit.gradebook.writer import Digests, Store, apply_late_penalties
from coursekit.grading.job import Job, grade_submission
from coursekit.grading.pool import local_pool
from coursekit.grading.results import Record, Result
from coursekit.notebook.blueprint import Assignment, load_assignment
from coursekit.notebook.fingerprint import assignment_digest

Entry = tuple[str, str]  # assignment and student


@dataclass
class Run:
    assignments: list[str]
    graded: int = 0
    unchanged: int = 0
    ungraded: dict[Entry, str] = field(default_factory=dict)
    moved: dict[Entry, tuple[float, float]] = field(default_factory=dict)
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
) -> Run:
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
        batch = Batch(course, session, settings, Run(list(classes)))
        pending = {name: batch.changed(name, found, force) for name, found in classes.items()}
        if total := sum(map(len, pending.values())):
            batch.grade(pending, total, jobs, scheduler)
        for name in classes:
            apply_late_penalties(session, course, name)
    batch.run.unchanged = sum(map(len, classes.values())) - total
    return batch.run


class Batch:
    def __init__(self, course: Course, session: Session, settings: Settings, run: Run) -> None:
        self.course, self.session, self.settings, self.run = course, session, settings, run
        self.sources = {name: assignment_digest(course, name) for name in run.assignments}
        self.stores: dict[str, Store] = {}

    def changed(self, assignment: str, students: list[str], force: bool) -> list[str]:
        """Those whose mark is missing, is for other work or tests, or hit a limit since raised."""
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
        loaded = [load_assignment(self.course, name) for name in pending if pending[name]]
        for assignment in loaded:
            self.run.notes += sync(self.session, self.course, assignment)
            self.stores[assignment.name] = Store(
                self.session, self.course, assignment.name, self.settings
            )
        function: Callable[[Job], Result] = grade_submission
        if scheduler:
            from coursekit.grading.cluster import build, cluster_pool, grade_on_worker

            function = partial(grade_on_worker, build())
        with cluster_pool(scheduler) if scheduler else local_pool(jobs) as pool:
            results = pool.map(function, self._jobs(loaded, pending))
            for (entry, files), future in progress(results, total, "Grading"):
                self._save(entry, files, tree_digest(files), _result(future))

    def _jobs(
        self, loaded: list[Assignment], pending: dict[str, list[str]]
    ) -> Iterator[tuple[tuple[Entry, dict[str, bytes]], Job]]:
        for assignment in loaded:
            job = Job(assignment, {}, self.settings, self.course.folders)
            for student in pending[assignment.name]:
                entry = assignment.name, student
                folder = self.course.submitted(*entry)
                try:
                    files = read_folder(folder, self.settings)
                except Ungradable as cause:
                    work = work_digest(folder, self.settings)
                    self._save(entry, {}, work, Result(Record(ungraded=str(cause))))
                else:
                    yield (entry, files), replace(job, files=files)

    def _save(self, entry: Entry, files: dict[str, bytes], work: str, result: Result) -> None:
        assignment, student = entry
        digests = Digests(work, self.sources[assignment])
        if moved := self.stores[assignment].save(student, files, digests, result):
            self.run.moved[entry] = moved
        if result.record.ungraded:
            self.run.ungraded[entry] = result.record.ungraded
        else:
            self.run.graded += 1
            self.run.repaired += bool(result.record.repairs)
            self.run.incidents += bool(result.record.incidents)


def _result(future: Future[Result]) -> Result:
    try:
        return future.result()
    except (CourseError, OSError, CancelledError):
        raise  # the machine's trouble, which the next submission would have too
    except Exception as error:
        return Result(Record(ungraded=f"the grader failed on it with {error!r:.200}"))
