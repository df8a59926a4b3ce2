"""Turn a repaired notebook into the steps that kernels run. There are two ways to run tests.

The judged way is for a notebook whose tests use `check`: the student's cells run in one process,
and the tests in another. The plain way is nbgrader's, with everything in one namespace.

Either way the points come from one run of all the cells in order, hidden tests included. What the
student is shown comes from another run, of the notebook as it was released.
"""

import ast
from dataclasses import dataclass, field, replace

from coursekit.grading.repair.placed import Placed
from coursekit.kernel.protocol import Step
from coursekit.notebook.blueprint import Blueprint, Slot
from coursekit.notebook.code import FROM_IPYTHON, as_python, changed_in_place, names_in, parse


@dataclass(frozen=True)
class Plan:
    """One run of a notebook."""

    steps: list[Step]
    # The names that the judge takes from the student. It is None for a run with no judge.
    answer_names: list[str] | None = None
    stage_steps: list[Step] = field(default_factory=list)  # set-up cells that can run just once


def is_student_code(cell: Placed) -> bool:
    """Whether this is code that the student could write in, and that is to be run."""
    return cell.kind == "code" and not cell.superseded and (not cell.slot or cell.slot.is_editable)


def plain_plan(cells: list[Placed], *, hidden: bool) -> Plan:
    """Every cell in order, with its hidden tests or as it was released."""
    steps = []
    for number, cell in enumerate(cells):
        if is_student_code(cell):
            steps.append(Step(number, "student", cell.source))
        elif cell.slot and cell.slot.role in ("setup", "test"):
            source = cell.source if hidden else cell.slot.released
            first_hidden = cell.slot.test.first_hidden if hidden and cell.slot.test else None
            steps.append(Step(number, "whole", source, first_hidden=first_hidden))
    return Plan(steps)


def judged_plan(blueprint: Blueprint, cells: list[Placed]) -> Plan:
    """Every cell in order, with each test in the judge: its visible part, then its hidden part."""
    imports = [line for slot in blueprint.slots for line in _imports_for_the_judge(slot)]
    answers = blueprint.answer_names - names_in("\n".join(imports)).bound
    student_s = [names_in(cell.source) for cell in cells if is_student_code(cell)]
    used_by_student = {n for of in student_s for n in of.needed | of.bound | of.read_by_functions}
    slot_numbers = {id(slot): number for number, slot in enumerate(blueprint.slots)}

    steps = []
    answered: frozenset[str] = frozenset()  # since the judge's last step
    for number, cell in enumerate(cells):
        slot = cell.slot
        if is_student_code(cell):
            steps.append(Step(number, "student", cell.source))
        if slot is None or not slot.is_code:
            continue
        slot_number = slot_numbers[id(slot)]
        if slot.is_editable:
            answered |= answers & _written(slot.solution)
            if lines := "\n".join(_imports_for_the_judge(slot)):
                steps.append(Step(number, "setup", lines, in_judge=True, slot=slot_number))
            continue
        if slot.test is None:
            # A set-up cell runs twice: as released for the student, and in full for the judge.
            steps.append(Step(number, "setup", slot.released, slot=slot_number))
            step = replace(steps[-1], source=cell.source)
        else:
            shared = names_in(slot.test.visible).bound & used_by_student
            step = Step(number, "visible", slot.test.visible, shared=tuple(sorted(shared)))
        steps.append(replace(step, in_judge=True, answered=tuple(answered)))
        answered = frozenset()
        if slot.test and slot.test.hidden:
            steps.append(Step(number, "hidden", slot.test.hidden, in_judge=True))
    return Plan(steps, sorted(answers), _stage_steps(blueprint))


def without_judge(judged: Plan) -> Plan:
    """The same notebook as the student's own Jupyter runs it: one process, and nothing hidden."""
    steps = [step for step in judged.steps if step.kind == "visible" or not step.in_judge]
    return Plan([replace(step, in_judge=False) for step in steps], None, judged.stage_steps)


def _imports_for_the_judge(slot: Slot) -> list[str]:
    """A library that the tests use must be the judge's own, even if an unlocked cell imports it."""
    if not slot.is_code or not slot.is_editable:
        return []
    # In an answer, `from statistics import median` may be the very thing that is asked for.
    kinds = ast.Import if slot.is_answer else ast.Import | ast.ImportFrom
    body = getattr(parse(as_python(slot.solution)), "body", [])
    return [ast.unparse(node) for node in body if isinstance(node, kinds)]


def _stage_steps(blueprint: Blueprint) -> list[Step]:
    """The first set-up cells, as long as no answer or test affects them. A stage runs these."""
    steps = []
    settled = FROM_IPYTHON  # names that only these cells have touched
    is_at_the_top = True
    for number, slot in enumerate(blueprint.slots):
        if not slot.is_code:
            continue
        if slot.role != "setup":
            settled -= _written(slot.solution)
            is_at_the_top = False
            continue
        names = names_in(slot.released)
        # Run ahead, it would change a value before the cells above it had seen the old one.
        changes_earlier_values = not is_at_the_top and changed_in_place(slot.released) - names.bound
        # A stage holds only what students have.
        is_public = slot.released == slot.cell["source"]
        if names.needed - settled or changes_earlier_values or not is_public:
            break
        steps.append(Step(number, "setup", slot.released, slot=number))
        settled |= names.bound
    return steps


def _written(source: str) -> frozenset[str]:
    return names_in(source).bound | changed_in_place(source)
