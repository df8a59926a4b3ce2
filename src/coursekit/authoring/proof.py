"""`course check`: prove an assignment's tests against its answer bank."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coursekit.authoring.bank import Answer, read_bank
from coursekit.authoring.hints import hint_fault
from coursekit.authoring.wording import wording_faults
from coursekit.core.course import Course
from coursekit.core.files import digest
from coursekit.core.terminal import progress
from coursekit.grading.job import Job, grade_cells
from coursekit.grading.pool import local_pool
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.grading.results import Result
from coursekit.kernel.host.launch import can_confine
from coursekit.notebook.blueprint import Blueprint, Slot, load_assignment
from coursekit.notebook.code import as_python, parse

LEAST = {"right": 2, "wrong": 3}  # for each exercise that asks for a function or a class


@dataclass(frozen=True)
class Trial:
    """A notebook made up to show one thing."""

    job: Job
    blueprint: Blueprint
    cells: list[Placed]
    where: str
    answer: Answer

    @property
    def name(self) -> str:
        return f"{self.job.assignment.name}, {self.where}, {self.answer.kind}: {self.answer.label}"


@dataclass
class Proof:
    """What the trials of some assignments showed."""

    counts: dict[str, Counter[str]]  # by assignment: its exercises, and its answers of each kind
    faults: list[str]
    digest: str  # of every trial's scores


def prove(course: Course, names: list[str], jobs: int | None = None) -> Proof:
    """Grade every answer in the bank of the named assignments, ``jobs`` at a time."""
    settings = replace(course.settings, sandbox=can_confine())  # all of this code is the course's
    trials: list[Trial] = []
    faults: list[str] = []
    counts = {name: Counter[str]() for name in names}
    for name in names:
        job = Job(load_assignment(course, name), {}, settings, course.folders)
        bank = read_bank(course, job.assignment)
        for blueprint in job.assignment.notebooks:
            path = course.source(name) / f"{blueprint.name}.ipynb"
            faults += [f"{name}: {fault}" for fault in wording_faults(blueprint, path)]
            trials += _whole_notebooks(job, blueprint, bank)
            for n, slot in enumerate(blueprint.slots):
                if slot.role == "answer" and _tests_of(blueprint, n):
                    answers = [*bank[slot.name], *_memorised(blueprint, slot)]
                    counts[name].update(["exercises", *(answer.kind for answer in answers)])
                    faults += [
                        f"{name}, {slot.name}: {gap}" for gap in _gaps(blueprint, slot, answers)
                    ]
                    trials += [_one_exercise(job, blueprint, n, answer) for answer in answers]

    marks = []
    with local_pool(jobs) as pool:
        results = pool.map(_run_twice, ((trial, trial) for trial in trials))
        for trial, future in progress(results, len(trials), "Checking"):
            first, second = future.result()
            marks.append(f"{trial.name} {first.scores}")
            fault = _fault(trial, first) or _fault(trial, second)
            if first.scores != second.scores:
                fault = "its marks differ between two runs"
            faults += [f"{trial.name}: {fault}"] if fault else []

    return Proof(counts, faults, digest(sorted(marks))[:12])


def _tests_of(blueprint: Blueprint, n: int) -> list[Slot]:
    """The test cells between an answer and the next."""
    tests: list[Slot] = []
    for slot in blueprint.slots[n + 1 :]:
        if slot.is_answer and tests:
            break
        tests += [slot] if slot.test else []
    return tests


def _cells(slots: list[Slot], answers: dict[str, str]) -> list[Placed]:
    cells = []
    for slot in slots:
        source = answers.get(slot.name, slot.solution) if slot.is_editable else slot.cell["source"]
        blank = slot.is_answer and source == slot.released
        cells.append(Placed(slot.cell["cell_type"], source, slot, slot.title, blank))
    return [cell for cell in cells if cell.kind == "code"]


def _whole_notebooks(
    job: Job, blueprint: Blueprint, bank: dict[str, list[Answer]]
) -> Iterator[Trial]:
    slots = list(blueprint.slots)
    untouched = {slot.name: slot.released for slot in slots if slot.is_answer}
    versions = [
        (Answer("right", "the reference", ""), {}),
        (Answer("blank", "the release", ""), untouched),
    ]
    right = {name: [a.source for a in bank[name] if a.kind == "right"] for name in bank}
    for n in range(max(map(len, right.values()), default=0)):
        mixed = {name: sources[n % len(sources)] for name, sources in right.items() if sources}
        versions.append((Answer("right", f"answer {n + 1} to every exercise", ""), mixed))
    for answer, sources in versions:
        yield Trial(job, blueprint, _cells(slots, sources), "whole notebook", answer)


def _one_exercise(job: Job, blueprint: Blueprint, n: int, answer: Answer) -> Trial:
    """The reference up to this exercise, then this answer, judged by its own tests alone."""
    tests = _tests_of(blueprint, n)
    end = blueprint.slots.index(tests[-1]) + 1
    slots = [slot for slot in blueprint.slots[:end] if not slot.test or slot in tests]
    name = blueprint.slots[n].name
    return Trial(job, blueprint, _cells(slots, {name: answer.source}), name, answer)


def _definitions(blueprint: Blueprint, slot: Slot, kind: type[ast.stmt]) -> list[str]:
    body = getattr(parse(as_python(slot.solution)), "body", [])
    names = [getattr(node, "name", "") for node in body if isinstance(node, kind)]
    return [name for name in names if name in asked_for(blueprint, slot)]


def _memorised(blueprint: Blueprint, slot: Slot) -> list[Answer]:
    functions = _definitions(blueprint, slot, ast.FunctionDef)
    lines = [slot.solution, "from coursekit.authoring.memorise import memorised"]
    lines += [f"{name} = memorised({name})" for name in functions]
    label = "only the visible checks' results"
    return [Answer("memorised", label, "\n".join(lines))] if functions else []


def _gaps(blueprint: Blueprint, slot: Slot, answers: list[Answer]) -> Iterator[str]:
    is_code = any(_definitions(blueprint, slot, kind) for kind in (ast.FunctionDef, ast.ClassDef))
    for kind, least in (LEAST | {"memorised": 1} if is_code else {"wrong": 1}).items():
        if (found := sum(answer.kind == kind for answer in answers)) < least:
            yield f"tests/answers/ has {found} {kind} answer(s), and needs {least}"


def _run_twice(trial: Trial) -> tuple[Result, Result]:
    """A comment changes the random seed, so a test that depends on luck is likely to show it."""
    again = [*trial.cells, Placed("code", "# the second run")]
    first, second = (grade_cells(trial.job, trial.blueprint, c) for c in (trial.cells, again))
    return first, second


def _fault(trial: Trial, result: Result) -> str:
    name, answer = trial.blueprint.name, trial.answer
    worth = {
        cell.slot.name: cell.slot.points for cell in trial.cells if cell.slot and cell.slot.test
    }
    lost = [cell for cell in worth if result.scores[name][cell] != worth[cell]]
    checks = [check for cell in result.record.checks[name].values() for check in cell]
    failed = [check for check in checks if check.status in ("failed", "not attempted")]
    if answer.kind == "blank":
        earning = [cell for cell in worth if result.scores[name][cell]]
        return f"it earns points in {', '.join(earning)}" if earning else ""
    if answer.kind == "right":
        told = "; ".join(f"“{check.title}” {check.problem}".strip() for check in failed)
        return f"it loses points in {', '.join(lost)}: {told}" if lost else ""
    if not lost:
        return "it earns full marks"
    if answer.kind == "memorised":
        return ""
    tests = [cell.slot.test for cell in trial.cells if cell.slot and cell.slot.test]
    return hint_fault(answer, failed, tests)
