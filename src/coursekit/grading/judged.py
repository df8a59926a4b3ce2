"""Run a judged notebook: first as the student's own Jupyter would, and then for its points.

The first run has no judge and no hidden test. It gives all that the student is shown, since code
that has met a hidden input can put it into any output, and even into the time that it takes.

The second run alone gives the points. Each test runs in the judge, whole and in its place, so
nothing below a test can change its result. If the second run fails what the first one passed, the
failure may be the grader's, and the outcome says so.
"""

from dataclasses import replace
from typing import Any

from coursekit.grading.execute import execute
from coursekit.grading.job import Job
from coursekit.grading.outcome import Outcome, Outcomes
from coursekit.grading.plan import Plan, without_judge


def run_twice(job: Job, plan: Plan) -> Outcomes:
    """How each step of a judged plan ended, with only outputs and facts that are safe to show."""
    shown = execute(job, without_judge(plan))
    steps = [
        replace(step, ran_through=step.kind == "student" and shown[step.cell, "student"].passed)
        for step in plan.steps
    ]
    # An endless loop is waited for only once.
    timed_out = {
        (number, kind): outcome
        for (number, kind), outcome in shown.items()
        if kind == "visible" and outcome.stopped == job.settings.too_slow
    }
    judged = execute(job, replace(plan, steps=steps), timed_out)
    return judged | {
        (number, kind): (_of_test if kind == "visible" else _of_cell)(judged[number, kind], outcome)
        for (number, kind), outcome in shown.items()
    }


def _of_cell(judged: Outcome, shown: Outcome) -> Outcome:
    """The outcome of a cell that earns no points."""
    if judged.passed or _ending(judged) == _ending(shown):
        return shown
    return replace(shown, surroundings="two runs", private_outputs=judged.outputs)


def _of_test(judged: Outcome, shown: Outcome) -> Outcome:
    """The outcome of a test's visible part. It passes only if it did in the judge."""
    if judged.passed:
        # The judge passes a test that the student has broken for themselves, as by `np = 5`.
        return replace(judged, outputs=shown.outputs if shown.passed else [])
    if shown.passed:
        cause = judged.surroundings or "two runs"
        return replace(
            judged, surroundings=cause, outputs=shown.outputs, private_outputs=judged.outputs
        )
    if _ending(judged) == _ending(shown) or shown.statement > judged.statement:
        return shown
    # The first run failed for another reason, which is not the one that cost the points.
    return replace(judged, outputs=[], private_outputs=judged.outputs)


def _ending(outcome: Outcome) -> tuple[Any, ...]:
    """Where and how a step ended."""
    kind_of_failure = outcome.facts.get("kind"), outcome.facts.get("error")
    return outcome.statement, outcome.stopped, outcome.error, kind_of_failure
