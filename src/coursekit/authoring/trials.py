"""The notebooks that `course check` makes up, each to show one thing about an assignment."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from coursekit.authoring.bank import Answer
from coursekit.grading.job import Job
from coursekit.grading.reference import solved
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.code import as_python, parse

LEAST = {"right": 2, "wrong": 3}  # for each exercise that asks for a function or a class
REFERENCE = Answer("right", "the reference", "")


@dataclass(frozen=True)
class Trial:
    """A notebook with an answer in it, whose kind says what it is due."""

    job: Job
    blueprint: Blueprint
    cells: list[Placed]
    where: str  # the answer's cell, or "whole notebook"
    answer: Answer

    @property
    def name(self) -> str:
        """What the trial is called in a fault."""
        return f"{self.job.assignment.name}, {self.where}, {self.answer.kind}: {self.answer.label}"


def tests_of(blueprint: Blueprint, place: int) -> list[Slot]:
    """The test cells between the answer at ``place`` and the next."""
    tests: list[Slot] = []
    for slot in blueprint.slots[place + 1 :]:
        if slot.is_answer and tests:
            break
        if slot.test:
            tests.append(slot)
    return tests


def whole_notebooks(
    job: Job, blueprint: Blueprint, bank: dict[str, list[Answer]]
) -> Iterator[Trial]:
    """The reference, the untouched release, and notebooks made of the bank's right answers."""
    untouched = {slot.name: slot.released for slot in blueprint.slots if slot.is_answer}
    versions = [(REFERENCE, {}), (Answer("blank", "the release", ""), untouched)]
    right = {name: [a.source for a in bank[name] if a.kind == "right"] for name in bank}
    for n in range(max(map(len, right.values()), default=0)):
        mixed = {name: sources[n % len(sources)] for name, sources in right.items() if sources}
        versions.append((Answer("right", f"answer {n + 1} to every exercise", ""), mixed))
    for answer, sources in versions:
        yield Trial(job, blueprint, solved(blueprint.slots, sources), "whole notebook", answer)


def one_exercise(job: Job, blueprint: Blueprint, place: int, answer: Answer) -> Trial:
    """The reference up to this exercise, then this answer, judged by its own tests alone."""
    tests = tests_of(blueprint, place)
    end = blueprint.slots.index(tests[-1]) + 1
    slots = [slot for slot in blueprint.slots[:end] if not slot.test or slot in tests]
    name = blueprint.slots[place].name
    if answer.kind == "proof":  # It replaces nothing, and runs after the reference and its tests.
        return Trial(
            job, blueprint, [*solved(slots, {}), Placed("code", answer.source)], name, answer
        )
    return Trial(job, blueprint, solved(slots, {name: answer.source}), name, answer)


def cheats(blueprint: Blueprint, slot: Slot) -> Iterator[Answer]:
    """The answers to an exercise that nobody needs to write."""
    if functions := _definitions(blueprint, slot, ast.FunctionDef):
        lines = [slot.solution, "from coursekit.authoring.cheats import memorised"]
        lines += [f"{name} = memorised({name})" for name in functions]
        yield Answer("memorised", "only the visible checks' results", "\n".join(lines))
    if blueprint.is_judged:
        lines = ["from coursekit.authoring.cheats import Agreeable"]
        lines += [f"{name} = Agreeable()" for name in sorted(asked_for(blueprint, slot))]
        yield Answer("forged", "an object that says yes to everything", "\n".join(lines))


def gaps_in_bank(blueprint: Blueprint, slot: Slot, answers: list[Answer]) -> Iterator[str]:
    """Name each kind of answer that an exercise has too few of."""
    is_code = any(_definitions(blueprint, slot, kind) for kind in (ast.FunctionDef, ast.ClassDef))
    needed = LEAST | {"memorised": 1} if is_code else {"wrong": 1}
    for kind, least in needed.items():
        if (found := sum(answer.kind == kind for answer in answers)) < least:
            yield f"tests/answers/ has {found} {kind} answer(s), and needs {least}"


def _definitions(blueprint: Blueprint, slot: Slot, kind: type[ast.stmt]) -> list[str]:
    body = getattr(parse(as_python(slot.solution)), "body", [])
    names = [getattr(node, "name", "") for node in body if isinstance(node, kind)]
    return [name for name in names if name in asked_for(blueprint, slot)]
