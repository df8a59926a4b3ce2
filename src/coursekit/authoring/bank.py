"""The bank of right and wrong answers: tests/answers/ASSIGNMENT/ANSWER_CELL_ID.py or .md."""

import re
from dataclasses import dataclass
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.notebook.blueprint import Assignment

KINDS = ("right", "wrong", "memorised", "simulated", "proof")
_HEADER = re.compile(r"^# %% *(.*)\n", re.MULTILINE)
_HINT = re.compile(r"^# hint: *(.*)\n", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    """One answer of the bank. Its ``kind`` says what marks it is due."""

    kind: str
    label: str
    source: str
    hints: tuple[str, ...] = ()  # pieces of the hints that it must draw


def read_bank(course: Course, assignment: Assignment) -> dict[str, list[Answer]]:
    """Return the bank's answers for each answer cell of an assignment, by the cell's id."""
    folder = course.root / "tests" / "answers" / assignment.name
    slots = [slot for book in assignment.notebooks for slot in book.slots if slot.is_answer]
    bank: dict[str, list[Answer]] = {slot.name: [] for slot in slots}
    for path in sorted([*folder.glob("*.py"), *folder.glob("*.md")]):
        if path.stem not in bank:
            raise CourseError(
                f"{path} is named after no answer cell. There are: {', '.join(bank)}."
            )
        bank[path.stem] += _answers(path)
    return bank


def _answers(path: Path) -> list[Answer]:
    answers = []
    parts = _HEADER.split(path.read_text("utf-8-sig"))[1:]
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        kind, _, label = header.partition(":")
        if kind not in KINDS:
            raise CourseError(f"{path}: “# %% {header}” must begin with one of {', '.join(KINDS)}.")
        hints = tuple(hint.strip() for hint in _HINT.findall(body))
        answers.append(Answer(kind, label.strip(), _HINT.sub("", body).strip(), hints))
    return answers
