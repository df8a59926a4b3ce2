"""A simulated class, drawn from the answer bank. No real student is behind any of it."""

import json
import random
from copy import deepcopy
from typing import Any

from coursekit.authoring.bank import Answer, read_bank
from coursekit.core.course import Course
from coursekit.core.files import write_whole
from coursekit.notebook.blueprint import Blueprint, Slot, load_assignment

PREFIX = "simulated-"
_OWN_ID = "simulated-student"  # in an answer, this stands for the id of whoever gives it
_NOT_SIMULATED = "(not simulated)"  # ends the label of a wrong answer that few would hand in
_SKILLS = (1.0, 0.85, 0.7, 0.9, 0.5, 0.75, 0.3, 0.8, 0.6, 0.95, 0.65, 0.4)


def simulate_class(
    course: Course, names: list[str], size: int, *, mishaps: bool = False, seed: int = 0
) -> None:
    """Fill submitted/. With ``mishaps``, a few notebooks are damaged as real ones get damaged."""
    for name in names:
        assignment = load_assignment(course, name)
        bank = read_bank(course, assignment)
        for number in range(size):
            student = f"{PREFIX}{number + 1:0{max(2, len(str(size)))}}"
            chance = random.Random(f"{seed} {name} {student}")
            for blueprint in assignment.notebooks:
                skill = _SKILLS[number % len(_SKILLS)]
                notebook = _attempt(blueprint, bank, skill, chance, student)
                file = f"{blueprint.name}.ipynb"
                if mishaps and number and chance.random() < 0.12:
                    file = _mishap(notebook, blueprint, chance)
                write_whole(course.submitted(name, student) / file, json.dumps(notebook, indent=1))


def _attempt(
    blueprint: Blueprint,
    bank: dict[str, list[Answer]],
    skill: float,
    chance: random.Random,
    student: str,
) -> dict[str, Any]:
    notebook = deepcopy(blueprint.released)
    for slot, cell in zip(blueprint.slots, notebook["cells"], strict=True):
        if slot.is_answer and (source := _answer(slot, bank[slot.name], skill, chance)):
            source = source.replace(_OWN_ID, student)
            cell["source"] = f"# Answer of {student}\n{source}" if slot.is_code else source
    return notebook


def _answer(slot: Slot, answers: list[Answer], skill: float, chance: random.Random) -> str:
    if chance.random() < (1 - skill) / 5:
        return ""  # not attempted
    if not slot.is_code:
        texts = [answer.source for answer in answers] or ["A simulated answer."]
        return texts[int((1 - skill) * 1.4 * len(texts)) % len(texts)]
    likely = [answer for answer in answers if not answer.label.endswith(_NOT_SIMULATED)]
    wrong = [answer.source for answer in likely if answer.kind == "wrong"]
    if wrong and chance.random() > skill:
        # A class shares its favourite mistakes.
        return chance.choices(wrong, [1 / (rank + 1) for rank in range(len(wrong))])[0]
    return chance.choice([slot.solution, *(a.source for a in answers if a.kind == "right")])


def _mishap(notebook: dict[str, Any], blueprint: Blueprint, chance: random.Random) -> str:
    """Damage the notebook, and return the name that it is handed in under."""
    cells = notebook["cells"]
    answers = [n for n, slot in enumerate(blueprint.slots) if slot.role == "answer"]
    tests = [n for n, slot in enumerate(blueprint.slots) if slot.test]
    match chance.choice(["renamed", "pasted", "deleted", "stripped", "crash"]):
        case "renamed":
            return f"{blueprint.name} (1).ipynb"
        case "pasted" if answers:
            n = chance.choice(answers)
            cells.insert(n + 1, cells[n] | {"id": "pasted"})
        case "deleted" if tests:
            del cells[chance.choice(tests)]
        case "stripped":
            for cell in cells:
                cell["metadata"] = {}
        case _:
            crash = {"source": "import os\nos._exit(1)", "id": "scratch", "metadata": {}}
            cells.insert(1, {"cell_type": "code", "outputs": [], "execution_count": None, **crash})
    return f"{blueprint.name}.ipynb"
