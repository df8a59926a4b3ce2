"""The one definition of "the answer": all of a student's work that its marker is shown.

The marking page and the workbooks draw an `Answer`, and the gradebook keeps its digest. So what a
person gave to an answer awaits them again exactly when they would be shown other work.

Outputs are shown too, but the digest covers the code and the files that made them. The outputs
themselves can differ from run to run, by a clock or a random number, with no change in the work.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from coursekit.core.files import (
    EXCHANGE_FILES,
    LATE_FLAG,
    NOTEBOOK_ENDING,
    UPLOAD_ORDER,
    digest,
    encodable,
)
from coursekit.grading.repair.contents import squeezed
from coursekit.grading.repair.other_files import is_document
from coursekit.grading.results import Doubt
from coursekit.notebook.blueprint import Assignment, Blueprint, Slot
from coursekit.notebook.code import modules_imported, names_in
from coursekit.notebook.reliance import Reliance

ViewCell = dict[str, Any]  # a cell as graded_notebook.student_view gives it
_STUDENTS_ROLES = ("written", "answer", "open", "own")
_BRIEF = 20  # words; a shorter reply may only say where the real one is
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".heic")


@dataclass(frozen=True)
class Answer:
    """What one student handed in for one question."""

    cells: list[ViewCell]  # the student's, with their pictures and outputs
    helpers: list[str]  # the student's statements in other cells that those rest on
    files: dict[str, bytes]  # by their paths in the student's folder

    @property
    def digest(self) -> str:
        """A digest of the cells and helpers, and after a "+" one of any files. "" if all blank."""
        parts = []
        for cell in self.cells:
            if not cell["is_stub"]:
                parts.append(cell["source"].strip())
            if cell["role"] == "own":
                parts.append(cell["cell_type"])
            if cell["attachments"]:
                parts.append(json.dumps(cell["attachments"], sort_keys=True))
        parts += self.helpers
        # An LMS renames a file that is uploaded again, so only the contents count.
        of_files = f"+{digest(sorted(self.files.values()))[:12]}" if self.files else ""
        return (digest(parts)[:12] if parts else "") + of_files


def has_files(answer_digest: str) -> bool:
    """Whether the answer with this digest includes files beside the notebook."""
    return "+" in answer_digest


class Work:
    """One student's graded notebook and files, from which each answer is picked."""

    def __init__(
        self,
        assignment: Assignment,
        notebook: Blueprint,
        view: list[ViewCell],
        files: Mapping[str, bytes],
        doubts: Iterable[Doubt],
    ) -> None:
        self._notebook = notebook
        self._slots = {slot.name: slot for slot in notebook.slots if slot.name}
        slots = [self._slots.get(cell["grade_id"]) for cell in view]
        self._view: list[ViewCell] = [
            cell | {"is_stub": _is_stub(cell, slot)} for cell, slot in zip(view, slots, strict=True)
        ]
        self._positions = {cell["grade_id"]: number for number, cell in enumerate(view)}
        has_points = [bool(slot and slot.points is not None) for slot in slots]
        self._roles = question_roles([cell["role"] for cell in view], has_points)
        self._questions = [
            number
            for number, role in enumerate(self._roles)
            if has_points[number] or role == "written"
        ]
        self._doubts = [doubt for doubt in doubts if doubt.notebook == notebook.name]
        not_theirs = {*EXCHANGE_FILES, LATE_FLAG, UPLOAD_ORDER}
        self._files = {
            encodable(path): content
            for path, content in files.items()
            if path not in not_theirs and content != assignment.support.get(path)
        }

    @cached_property
    def _reliance(self) -> Reliance:
        sources = [
            cell["source"] if cell["cell_type"] == "code" and cell["role"] != "test" else ""
            for cell in self._view
        ]
        modules = {PurePosixPath(path).stem for path in self._files if path.endswith(".py")}
        return Reliance(sources, modules)

    def digests(self) -> dict[str, str]:
        """The digest of the answer for each cell that can take a mark or a comment."""
        return {
            name: self.answer(name).digest
            for name, slot in self._slots.items()
            if name in self._positions and (slot.is_answer or slot.points is not None)
        }

    def answer(self, name: str) -> Answer:
        """The answer that a mark or a comment on this cell is about. Raises KeyError if none."""
        position = self._positions[name]
        # Code without points of its own is judged, and commented on, at the next cell with some.
        position = next((n for n in self._questions if n >= position), position)
        span = range(len(self._view))[span_around(self._roles, position)]
        chosen = self._students(span)
        name = self._view[position]["grade_id"]
        doubts = [doubt for doubt in self._doubts if name in doubt.cells]
        loose = []
        if self._roles[position] != "test":
            written = [self._view[n] for n in chosen if not self._view[n]["is_stub"]]
            is_brief = sum(len(cell["source"].split()) for cell in written) < _BRIEF
            chosen = sorted({*chosen, *self._elsewhere(position, is_brief, not written)})
            if is_brief:
                loose, doubts = self._loose_files(), self._doubts

        cells, helpers = [self._view[n] for n in chosen], []
        tested = self._tested(span, position)
        if tested or any(cell["cell_type"] == "code" for cell in cells):
            behind = self._reliance.behind(chosen, tested, position)
            helpers = [code for n, code in behind if self._view[n]["role"] in _STUDENTS_ROLES]
        paths = self._files_used([cell["source"] for cell in cells] + helpers) + loose
        paths += [path for path in self._files if any(_names(d.cause, path) for d in doubts)]
        return Answer(cells, helpers, {path: self._files[path] for path in sorted(paths)})

    def _students(self, positions: Iterable[int]) -> list[int]:
        cells = ((number, self._view[number]) for number in positions)
        return [
            n for n, cell in cells if cell["role"] in _STUDENTS_ROLES and cell["source"].strip()
        ]

    def _elsewhere(self, position: int, is_brief: bool, is_empty: bool) -> list[int]:
        """The cells away from a question that is marked by hand, which may hold its reply."""
        everything = self._students(range(len(self._view)))
        if self._roles[position] == "task" and is_empty:
            return everything  # such a task is about the work as a whole
        last = self._questions[-1] if self._questions else position
        end = span_around(self._roles, last).stop
        found = []
        for number in everything:
            cell = self._view[number]
            is_text, is_at_end = cell["cell_type"] != "code", number >= end
            if is_brief:
                is_likely = is_text or is_at_end
            else:
                is_likely = is_text and is_at_end and position == last
            if cell["role"] == "own" and is_likely:
                found.append(number)
        return found

    def _tested(self, span: range, position: int) -> set[str]:
        """The names that a question's tests take from the student."""
        slots = [self._slots.get(self._view[n]["grade_id"]) for n in span if n <= position]
        tests = [slot.cell["source"] for slot in slots if slot and slot.test]
        needed = {name for test in tests for name in names_in(test).needed}
        return needed & self._notebook.answer_names

    def _loose_files(self) -> list[str]:
        """The pictures that no cell shows and the documents that no code reads."""
        cells = [self._view[n] for n in self._students(range(len(self._view)))]
        loose = []
        for path in self._files:
            is_picture = path.lower().endswith(_PICTURES)
            if is_picture or (is_document(path) and not re.search(NOTEBOOK_ENDING, path)):
                users = [cell for cell in cells if is_picture or cell["cell_type"] == "code"]
                if not any(_names(cell["source"], path) for cell in users):
                    loose.append(path)
        return loose

    def _files_used(self, texts: list[str]) -> list[str]:
        """The files that these texts name or import, and those that such modules do in turn."""
        unused = [path for path in self._files if not re.search(NOTEBOOK_ENDING, path)]
        used = []
        while texts and unused:
            text = texts.pop()
            modules = modules_imported(text) if "import" in text else []
            imported = {part for module in modules for part in module.split(".")}
            for path in list(unused):
                is_code = path.endswith(".py")
                # A package's modules import each other in many ways, so all of them count.
                names = PurePosixPath(path).with_suffix("").parts if is_code else ()
                if _names(text, path) or not imported.isdisjoint(names):
                    unused.remove(path)
                    used.append(path)
                    texts += [self._files[path].decode(errors="replace")] if is_code else []
        return used


def question_roles(roles: Sequence[str], has_points: Sequence[bool]) -> list[str]:
    """The roles for `span_around`. Code that only a person marks counts as a written answer."""
    found = list(roles)
    for number, role in enumerate(roles):
        if role == "answer" and has_points[number]:
            following = next((other for other in roles[number + 1 :] if other != "own"), "")
            found[number] = role if following == "test" else "written"
    return found


def span_around(roles: Sequence[str], position: int) -> slice:
    """The cells of a notebook that belong to the question at a position, given each cell's role.

    They reach back to the end of the question before, and include the student's own cells after
    it. A task comes before the work that it asks for, so it reaches on to the next question too.
    """
    start = position
    if roles[position] == "test":
        while start > 0 and roles[start - 1] in ("test", "own"):
            start -= 1
    while start > 0 and roles[start - 1] not in ("test", "written", "task"):
        start -= 1
    while 0 < start < position and roles[start] == "own":  # these end the question before
        start += 1

    following = ("own", "open", "answer", "setup") if roles[position] == "task" else ("own",)
    end = position + 1
    while end < len(roles) and roles[end] in following:
        end += 1
    return slice(start, end)


def _is_stub(cell: ViewCell, slot: Slot | None) -> bool:
    return bool(slot and slot.is_answer and squeezed(cell["source"]) == squeezed(slot.released))


def _names(text: str, path: str) -> bool:
    """Whether a text has a file's name in it. Uploads lose their folders, so those do not count."""
    name = PurePosixPath(path).name.lower()
    text = text.lower().replace("%20", " ")
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
