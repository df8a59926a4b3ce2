"""Prove an assignment's tests against its answer bank."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from coursekit.authoring.bank import read_bank
from coursekit.authoring.hints import hint_fault
from coursekit.authoring.trials import (
    REFERENCE,
    Trial,
    cheats,
    gaps_in_bank,
    one_exercise,
    tests_of,
    whole_notebooks,
)
from coursekit.authoring.wording import wording_faults
from coursekit.core.course import Course
from coursekit.core.files import digest
from coursekit.core.terminal import progress
from coursekit.grading.diagnosis import check_results
from coursekit.grading.job import Job
from coursekit.grading.pool import local_pool
from coursekit.grading.reference import rehearse, what_happened
from coursekit.grading.repair.placed import Placed
from coursekit.grading.submission import run_notebook
from coursekit.grading.ways import Run, run_plain
from coursekit.kernel.host.launch import can_confine
from coursekit.notebook.blueprint import load_assignment


@dataclass
class Proof:
    """What the trials of some assignments showed."""

    counts: dict[str, Counter[str]]  # by assignment: its exercises, and its answers of each kind
    faults: list[str]
    digest: str  # of every trial's points


@dataclass
class _Finding:
    trial: Trial
    points: dict[str, float]
    figures: set[str]  # the test cells that showed one
    faults: list[str]


def prove(course: Course, names: list[str], jobs: int | None = None) -> Proof:
    """Grade every answer in the bank of the named assignments, ``jobs`` at a time."""
    settings = replace(course.settings, sandbox=can_confine())  # all of this code is the course's
    proof = Proof({name: Counter() for name in names}, [], "")
    loaded = [Job(load_assignment(course, name), {}, settings, course.folders) for name in names]
    with local_pool(jobs) as pool:
        trials = []
        for job, future in pool.map(rehearse, zip(loaded, loaded, strict=True)):
            rehearsal = future.result()
            if rehearsal.fault:
                proof.faults.append(f"{job.assignment.name}, the reference: {rehearsal.fault}")
            trials += _trials(course, replace(job, setup_once=rehearsal.setup_once), proof)
        futures = progress(pool.map(_try, enumerate(trials)), len(trials), "Checking")
        findings: list[_Finding] = [future.result() for _, future in futures]

    drawn = {id(f.trial.blueprint): f.figures for f in findings if f.trial.answer is REFERENCE}
    for found in findings:
        trial = found.trial
        undrawn = sorted((drawn[id(trial.blueprint)] & found.points.keys()) - found.figures)
        proof.faults += [f"{trial.name}: {fault}" for fault in found.faults]
        if undrawn and trial.answer.kind == "right":
            proof.faults.append(f"{trial.name}: it lacks the reference's figure in {undrawn[0]}")
    proof.digest = digest(sorted(f"{f.trial.name} {f.points}" for f in findings))[:12]
    return proof


def _trials(course: Course, job: Job, proof: Proof) -> list[Trial]:
    """An assignment's trials. Its counts, and any gaps in its bank, go into ``proof``."""
    name, bank = job.assignment.name, read_bank(course, job.assignment)
    trials: list[Trial] = []
    for blueprint in job.assignment.notebooks:
        path = course.source(name) / f"{blueprint.name}.ipynb"
        proof.faults += [f"{name}: {fault}" for fault in wording_faults(blueprint, path)]
        trials += whole_notebooks(job, blueprint, bank)
        for place, slot in enumerate(blueprint.slots):
            if slot.role == "answer" and tests_of(blueprint, place):
                answers = [*bank[slot.name], *cheats(blueprint, slot)]
                proof.counts[name].update(["exercises", *(answer.kind for answer in answers)])
                gaps = gaps_in_bank(blueprint, slot, answers)
                proof.faults += [f"{name}, {slot.name}: {gap}" for gap in gaps]
                trials += [one_exercise(job, blueprint, place, answer) for answer in answers]
    return trials


def _try(trial: Trial) -> _Finding:
    """Run a trial as a submission is run, and again as nbgrader would run it."""
    if trial.answer.kind == "proof":
        return _Finding(trial, {}, set(), _disproof(trial))
    run = run_notebook(trial.job, trial.blueprint, trial.cells)
    names = {number: cell.slot.name for number, cell in enumerate(trial.cells) if cell.slot}
    points = {names[number]: earned for number, earned in run.points.items()}
    shown = {names[number]: run.outcomes[number, "visible"].outputs for number in run.points}
    figures = {name for name, outputs in shown.items() if any(map(_is_picture, outputs))}
    faults = [fault] if (fault := _fault(trial, run, points)) else []
    if trial.answer.kind != "forged":  # in the student's own process, any forgery works
        # A comment changes the random seed, so a test that depends on luck is likely to show it.
        cells = [*trial.cells, Placed("code", "# the second run")]
        again = run_plain(trial.job, cells, for_feedback=False).points
        if differing := [names[n] for n in again if again[n] != run.points[n]]:
            fault = f"its marks differ between two runs, in {', '.join(differing)}"
            if trial.blueprint.is_judged:
                fault += "; the second has another seed, and runs as nbgrader does"
            faults.append(fault)
    return _Finding(trial, points, figures, faults)


def _disproof(trial: Trial) -> list[str]:
    """Why a bank's own proof fails, if it does. It runs the plain way, to see the tests' names."""
    run = run_plain(trial.job, trial.cells, for_feedback=False)
    outcome = run.outcomes[len(trial.cells) - 1, "student"]
    return [] if outcome.passed else [f"it {what_happened(outcome)}"]


def _fault(trial: Trial, run: Run, points: dict[str, float]) -> str:
    """How the run falls short of what the trial's answer is due, or "" if it does not."""
    kind = trial.answer.kind
    worth = {cell.slot.name: cell.slot.points for cell in trial.cells if cell.slot}
    lost = [name for name in points if points[name] != worth[name]]
    if kind in ("blank", "forged"):
        earning = [name for name in points if points[name]]
        return f"it earns points in {', '.join(earning)}" if earning else ""
    checks = [check for cell in check_results(trial.cells, run.outcomes).values() for check in cell]
    failed = [check for check in checks if check.status in ("failed", "not attempted")]
    if kind == "right" and lost:
        told = "; ".join(f"“{check.title}” {check.problem}".strip() for check in failed)
        return f"it loses points in {', '.join(lost)}: {told}"
    if kind == "right":
        return _blemish(trial, run)
    if not lost:
        return "it earns full marks"
    tests = [cell.slot.test for cell in trial.cells if cell.slot and cell.slot.test]
    return "" if kind == "memorised" else hint_fault(trial.answer, failed, tests)


def _blemish(trial: Trial, run: Run) -> str:
    """An error or an undrawn figure in the graded notebook, which full marks would not reveal."""
    for (number, _), outcome in run.outcomes.items():
        where = f"its graded notebook, under “{trial.cells[number].title}”,"
        for output in outcome.outputs:
            if output["output_type"] == "error":
                return f"{where} shows {output['ename']}: {output['evalue'][:200]}"
            text = output.get("data", {}).get("text/plain", "")
            if re.match(r"<Figure size .* with [1-9]", text) and not _is_picture(output):
                return f"{where} lacks its figure"
    return ""


def _is_picture(output: dict[str, Any]) -> bool:
    return any(kind.startswith("image/") for kind in output.get("data", {}))
