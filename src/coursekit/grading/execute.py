"""Run a plan's steps, starting again in fresh kernels whenever one is lost."""

import shutil
import socket
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.core.errors import CourseError, Ungradable
from coursekit.core.files import digest
from coursekit.core.settings import MB
from coursekit.grading.job import Job
from coursekit.grading.outcome import Outcome, Outcomes, read_report
from coursekit.grading.plan import Plan
from coursekit.kernel.host.launch import Workspace, launch
from coursekit.kernel.host.stages import stage_for
from coursekit.kernel.host.watch import BROKEN, CRASHED, Lost, Watch
from coursekit.kernel.protocol import WHOLE_STEP, KernelRequest, Step

MOST_RESTARTS = 100


def execute(job: Job, plan: Plan, stopped: Outcomes | None = None) -> Outcomes:
    """Run the plan on the job's files. Raises Ungradable if it crashes Python again and again.

    ``stopped`` has steps that are already known to be stopped. They run only as far as they got.
    """
    execution = _Execution(job, plan)
    for key, outcome in (stopped or {}).items():
        execution.outcomes[key] = replace(outcome)  # a copy, since this run's outputs go into it
        execution.left_out[key].add(outcome.statement)
    for _ in range(MOST_RESTARTS + 1):
        with _kernels(job, plan) as watch:
            try:
                return execution.attempt(watch)
            except Lost:
                continue
    raise Ungradable(f"its code ended or crashed Python more than {MOST_RESTARTS} times")


@contextmanager
def _kernels(job: Job, plan: Plan) -> Iterator[Watch]:
    """The student's kernel and, if the plan needs one, the judge. Each has a folder of its own."""
    settings, support, shared = job.settings, job.assignment.support, job.folders.shared
    request = KernelRequest(
        role="notebook",
        modules=list(job.assignment.modules),
        warm_up=settings.warm_up,
        sandbox=settings.sandbox,
        memory_bytes=int(settings.memory_mb * MB),
        file_bytes=int(settings.files_mb * MB),
        shared=list(shared.values()),
        private=[*job.folders.private, str(Path.home())],
        # As in the handout, so that a path such as ../../data/credit.csv leads to the data.
        folder=f"release/{job.assignment.name}",
    )
    as_released = Workspace(support, shared)
    # The released files come first and last: first to make their folders, last to stay as they are.
    as_handed_in = Workspace(support | job.files | support, shared)
    # The same code draws the same random numbers, so a regrade gives the same mark.
    seed = int(digest(step.source for step in plan.steps if step.kind == "student")[:8], 16)
    with ExitStack() as stack:
        stage_steps = plan.stage_steps if job.setup_once else []
        stage = stack.enter_context(stage_for(request, as_released, stage_steps, settings))
        if plan.answer_names is None:
            kernel = stack.enter_context(launch(request, as_handed_in, stage=stage))
            yield Watch([kernel], settings, [{"seed": seed}])
            return
        student_end, judge_end = map(stack.enter_context, socket.socketpair())
        student = stack.enter_context(launch(request, as_handed_in, student_end, stage))
        judge_request = replace(request, role="judge")
        judge = stack.enter_context(launch(judge_request, as_released, judge_end, stage))
        # The judge's seed rests on the hidden tests, so what it draws cannot be foreseen.
        secret = digest([str(seed), *(step.source for step in plan.steps if step.in_judge)])
        judge_s_start = {"seed": int(secret[:8], 16), "answers": plan.answer_names}
        yield Watch([student, judge], settings, [{"seed": seed}, judge_s_start])


@dataclass
class _Execution:
    job: Job
    plan: Plan
    # A step's first outcome stands. A crash must not buy a second try at an earlier test.
    outcomes: Outcomes = field(default_factory=dict)
    # For each step, the statements that stopped it. Later attempts leave them out.
    left_out: dict[tuple[int, str], set[int]] = field(default_factory=lambda: defaultdict(set))
    # Hidden parts have time of their own, so that they cannot use up that of the cells below.
    seconds: dict[str, float] = field(default_factory=lambda: {"hidden": 0, "others": 0})

    def attempt(self, watch: Watch) -> Outcomes:
        for step in self.plan.steps:
            if step.kind != "hidden" or self.outcomes[step.cell, "visible"].passed:
                self._run(watch, step)
        return self.outcomes

    def _run(self, watch: Watch, step: Step) -> None:
        key = step.cell, "judge's setup" if step.in_judge and step.kind == "setup" else step.kind
        limit = self.job.settings.notebook_seconds
        clock = "hidden" if step.kind == "hidden" else "others"
        if key not in self.outcomes and self.seconds[clock] > limit:
            cause = f"was not run: the notebook had used its {limit:g} s"
            self.outcomes[key] = Outcome(stopped=cause, surroundings="limit")
            self.left_out[key].add(WHOLE_STEP)
            return
        if sum(self.seconds.values()) > 3 * limit:
            raise Ungradable(f"repeating its cells after crashes took more than {3 * limit:g} s")
        try:
            report = watch.run(step, self.left_out[key])
        except Lost as cause:
            self._stop(step, key, watch, str(cause))
            raise
        finally:
            self.seconds[clock] += watch.seconds
        if watch.timed_out:
            self._stop(step, key, watch, self.job.settings.too_slow)
        outcome = read_report(report, max(0, watch.statement))
        if outcome.error and shutil.disk_usage(watch.usages[0].kernel.scratch).free < MB:
            # The failure may be the disk's, and then the mark would be wrong.
            raise CourseError("The disk of the temporary folder is full. Make room and run again.")
        first = self.outcomes.setdefault(key, outcome)
        if first.stopped and not first.outputs:
            first.outputs = [item for item in outcome.outputs if item["output_type"] != "error"]

    def _stop(self, step: Step, key: tuple[int, str], watch: Watch, cause: str) -> None:
        statement = max(0, watch.statement)
        # A crash is the code's own. So is a slow test, unless the student could not try it.
        is_slow_test = cause == self.job.settings.too_slow and step.kind in ("visible", "whole")
        is_own = cause == CRASHED or is_slow_test
        surroundings = "" if is_own else "bridge" if cause == BROKEN else "limit"
        self.outcomes.setdefault(key, Outcome(statement, cause, surroundings=surroundings))
        self.left_out[key].add(WHOLE_STEP if statement in self.left_out[key] else statement)
