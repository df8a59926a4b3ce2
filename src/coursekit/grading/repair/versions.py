"""Decide which of several versions of a notebook a student meant to hand in.

Only the files' names and the number of answers count, never the points that a version would earn.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from coursekit.grading.repair.rebuild import Repair

_EARLIER_WORDS = {"backup", "backups", "bak", "draft", "drafts", "earlier", "old", "scratch", "wip"}
_LATER_WORDS = {"corrected", "final", "fixed", "latest", "resubmission", "revised", "updated"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_VERSION_NUMBER = re.compile(r"(?i)(?<![a-z])v(?:ersion)?[ _-]?(\d{1,4}(?:\.\d{1,4})*)")


@dataclass
class Version:
    """One of the student's files that is the assignment's notebook."""

    path: str
    repair: Repair
    label: str  # the path, less the notebook's own name, in which any word may occur
    upload: int | None  # the higher, the newer; None if the order of uploads is unknown

    @cached_property
    def answers(self) -> dict[str, str]:
        """The text of each answer that is filled in, by its cell's name."""
        answers = {}
        for cell in self.repair.placed:
            if cell.slot is None or not cell.slot.is_answer or cell.blank:
                continue
            if cell.superseded or cell.source != cell.slot.released:
                answers[cell.slot.name] = cell.source.strip()
        return answers

    @cached_property
    def code(self) -> list[str]:
        """All of the student's code that would run."""
        return [
            cell.source.strip()
            for cell in self.repair.placed
            if cell.kind == "code"
            and cell.is_from_student
            and not cell.blank
            and not cell.superseded
        ]

    @property
    def stage(self) -> int:
        """-1 if its path calls it a draft, 1 if it calls it final, and otherwise 0."""
        words = {word.lower() for word in _WORD.findall(self.label)}
        if words & _EARLIER_WORDS:
            return -1
        return 1 if words & _LATER_WORDS else 0

    @property
    def number(self) -> tuple[int, ...] | None:
        """The version number in its path, such as (2,) for `_v2`."""
        found = _VERSION_NUMBER.search(self.label)
        return tuple(map(int, found[1].split("."))) if found else None


def likeliest(versions: list[Version]) -> Version:
    """Return the version that was most likely meant."""
    most_answers = max(len(version.answers) for version in versions)

    def merit(version: Version) -> tuple[object, ...]:
        is_substantial = 2 * len(version.answers) >= most_answers
        copy_numbers = [int(digits) for digits in re.findall(r"\d{1,9}", version.label)]
        return (
            is_substantial,  # whatever its name, a nearly blank file is not the work
            version.stage,
            version.upload or 0,
            version.number or (1, 1),  # a file with no number comes after v1, and before v2
            len(version.answers),
            -version.path.count("/"),
            copy_numbers,
            -len(version.label),
        )

    return max(versions, key=merit)


def is_superseded(other: Version, chosen: Version) -> bool:
    """Say whether it is plain that ``other`` need not be graded in place of ``chosen``."""
    if other.answers.keys() - chosen.answers.keys():
        return False
    if not other.answers or other.code == chosen.code:
        return True
    if other.answers.keys() < chosen.answers.keys() and set(other.code) <= set(chosen.code):
        return True  # the same work, less far along
    # Each sign is a pair of ranks: the chosen file's, then the other's.
    signs: list[tuple[Any, Any]] = [
        (chosen.stage, other.stage),
        (chosen.upload, other.upload),
        (chosen.number, other.number),
    ]
    known = [sign for sign in signs if None not in sign]
    is_called_later = any(first > second for first, second in known)
    is_called_earlier = any(first < second for first, second in known)
    return is_called_later and not is_called_earlier


def other_parts(chosen: Version, versions: list[Version]) -> list[Version]:
    """Return the files that answer what ``chosen`` leaves blank, and contradict it nowhere."""
    parts = [chosen]
    for version in versions:
        answered = {name for part in parts for name in part.answers}
        adds_answers = bool(version.answers.keys() - answered)
        is_a_part = bool(chosen.answers.keys() - version.answers.keys()) and version.stage >= 0
        if adds_answers and is_a_part and all(_agree(version, part) for part in parts):
            parts.append(version)
    return parts[1:]


def _agree(one: Version, other: Version) -> bool:
    return all(other.answers.get(name, text) == text for name, text in one.answers.items())
