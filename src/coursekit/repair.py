"""Rebuild a submission: the instructor's cells, with the student's answers and own cells put in.

Nothing that a student wrote is dropped. What is left out is only ever an exact copy of a cell that
stays, or of one that was released.
"""

import ast
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

import nbformat
from nbgrader.utils import compute_checksum

from coursekit.blueprint import Blueprint, Slot
from coursekit.match import asked_for, defined_by, squeezed
from coursekit.names import as_python, compiles, names_in, parse
from coursekit.submission import Cell


@dataclass(eq=False)
class Placed:
    """A cell of the rebuilt notebook. A student's own cell has no slot."""

    kind: str
    source: str
    slot: Slot | None = None
    title: str = ""
    blank: bool = False  # an answer that is as released, or empty
    attachments: Any = None
    position: int = -1  # in the student's notebook


class Repair:
    def __init__(self, blueprint: Blueprint, cells: list[Cell], matched: dict[Cell, int]) -> None:
        self.blueprint, self.slots = blueprint, blueprint.slots
        self.cells, self.matched = list(cells), dict(matched)
        self._notes: dict[str, list[str]] = {}
        if not any(cell.marks for cell in cells):
            self._notes["The cells had lost their labels, and were matched by content"] = []
        self._rejoin_splits()
        self.chosen = {n: cell for n in range(len(self.slots)) if (cell := self._choose(n))}
        self._keep_edits()
        self.anchors = self._unmoved()
        for n, slot in enumerate(self.slots):
            if slot.is_answer and self._is_blank(slot, self.chosen.get(n)):
                self._adopt(n)
        self.placed = self._lay_out()
        self._hoist_definitions()

    @property
    def notes(self) -> list[str]:
        return [
            f"{what}: {'; '.join(dict.fromkeys(where))}." if where else f"{what}."
            for what, where in self._notes.items()
        ]

    def _note(self, what: str, n: int) -> None:
        self._notes.setdefault(what, []).append(self.slots[n].title or "the opening cells")

    def _is_blank(self, slot: Slot, cell: Cell | None) -> bool:
        return cell is None or squeezed(cell.source) in ("", squeezed(slot.released))

    def _rejoin_splits(self) -> None:
        """Join a cell to those after it, where they make sense only together."""
        for first in list(self.cells):
            if first not in self.cells:
                continue
            start = self.cells.index(first)
            n = self.matched.get(first)
            end = self._split_ends(start, n)
            if end > start + 1:
                pieces = self.cells[start:end]
                whole = replace(first, source="\n".join(piece.source for piece in pieces))
                self.cells[start:end] = [whole]
                for piece in pieces:
                    n = self.matched.pop(piece, n) if n is None else n
                    self.matched.pop(piece, None)
                if n is not None:
                    self.matched[whole] = n
                    self._note("A split cell was joined again", n)
                else:
                    self._notes["A split cell was joined again"] = self._notes.get(
                        "A split cell was joined again", []
                    )

    def _split_ends(self, start: int, n: int | None) -> int:
        first = self.cells[start]
        slot = None if n is None else self.slots[n]
        text, end = first.source, start + 1
        for index, piece in enumerate(self.cells[start + 1 : start + 9], start + 2):
            if piece.kind != first.kind or self.matched.get(piece, n) != n and n is not None:
                break
            joined = f"{text}\n{piece.source}"
            if slot and not slot.is_editable:
                if squeezed(joined) == squeezed(slot.released) != squeezed(text):
                    return index
            elif first.kind == "code":
                indented = piece.source.lstrip("\n")[:1] in (" ", "\t")
                if not indented and compiles(as_python(text)):
                    break
                if compiles(as_python(joined)) and (
                    indented or not compiles(as_python(piece.source))
                ):
                    end = index
            text = joined
        return end

    def _choose(self, n: int) -> Cell | None:
        """The one cell that fills a slot. Its differing copies become the student's own cells."""
        slot = self.slots[n]
        copies = [cell for cell in self.cells if self.matched.get(cell) == n]
        if not copies:
            if not slot.is_answer:
                self._note("A deleted cell was put back", n)
            return None
        wanted = asked_for(self.blueprint, slot)
        best = max(
            copies,
            key=lambda cell: (
                self._is_blank(slot, cell) != slot.is_editable,
                bool(wanted & defined_by(cell)),
                cell.id == slot.cell.get("id"),
            ),
        )
        for copy in copies:
            if copy is best:
                continue
            if self._is_blank(slot, copy) or copy.source.strip() == best.source.strip():
                self.cells.remove(copy)
                self._note("A pasted copy of a cell was left out", n)
            elif slot.is_editable:
                self._note("An answer came in several cells, and all were kept", n)
        if slot.role == "written":
            # One mark covers the whole answer, so the marker must see all of it in one place.
            parts = [cell for cell in copies if cell in self.cells]
            best.source = "\n\n".join(cell.source for cell in parts)
            self.cells = [cell for cell in self.cells if cell is best or cell not in parts]
        if slot.is_answer and best.kind != slot.cell["cell_type"]:
            self._note("An answer's cell type was changed back", n)
        return best

    def _keep_edits(self) -> None:
        """What was typed into a locked cell goes into a cell of the student's own."""
        for cell in list(self.cells):
            n = self.matched.get(cell)
            if n is None:
                if cell.marks and cell.marks.get("locked") and _is_untouched(cell):
                    self.cells.remove(cell)  # from an earlier release
                continue
            slot = self.slots[n]
            if slot.is_editable:
                continue
            is_copy = cell is not self.chosen[n]
            if not self._is_blank(slot, cell) and not _is_untouched(cell):
                self._note(
                    "An edited locked cell was restored, and any additions kept beside it", n
                )
                if added := _additions(slot, cell):
                    place = self.cells.index(cell) + (slot.role != "test")
                    self.cells.insert(place, Cell(slot.cell["cell_type"], added))
            if is_copy:
                self.cells.remove(cell)

    def _unmoved(self) -> dict[Cell, int]:
        """The most cells that are still in the instructor's order."""
        slot_of = {cell: n for n, cell in self.chosen.items()}
        present = [cell for cell in self.cells if cell in slot_of]
        order = [slot_of[cell] for cell in present]
        blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
        still = {present[i]: order[i] for at, _, size in blocks for i in range(at, at + size)}
        for cell in present:
            if cell not in still:
                self._note("A moved cell was put back in order", slot_of[cell])
        return still

    def _own_cells(self) -> list[tuple[Cell, int, int]]:
        """Each of the student's own cells, with the unmoved slots that it lies between."""
        taken = set(self.chosen.values())
        ahead = [*self.anchors.values(), len(self.slots)]
        found, passed = [], -1
        for cell in self.cells:
            if cell in self.anchors:
                passed = ahead.pop(0)
            elif cell not in taken and (cell.source.strip() or cell.attachments):
                found.append((cell, passed, ahead[0]))
        return found

    def _adopt(self, n: int) -> None:
        """Look among the student's own cells for an answer that is not in its place."""
        slot, own = self.slots[n], self._own_cells()
        nearby = [cell for cell, before, after in own if before <= n <= after]
        if slot.role == "answer":
            wanted = asked_for(self.blueprint, slot)
            found = [cell for cell in nearby if wanted & defined_by(cell)]
            found = found or [cell for cell, *_ in own if wanted & defined_by(cell)]
            if not found and n not in self.chosen:
                found = [cell for cell in nearby if cell.kind == "code"]
            found = found[-1:]
        else:
            found = [cell for cell in nearby if _is_prose(cell)]
            if not found and n not in self.chosen:
                found = [cell for cell, *_ in own if cell.kind != "code"]
        if not found:
            if n not in self.chosen:
                self._note("A deleted answer cell was put back, blank", n)
            return
        if stub := self.chosen.get(n):
            self.cells.remove(stub)
            self.anchors.pop(stub, None)
        answer = self.chosen[n] = found[0]
        answer.source = "\n\n".join(cell.source for cell in found)
        self.cells = [cell for cell in self.cells if cell not in found[1:]]
        if answer in nearby:
            self.anchors = dict(sorted({**self.anchors, answer: n}.items(), key=lambda kv: kv[1]))
        if any(cell.marks for cell in self.cells):
            self._note("An answer was taken from another cell", n)

    def _lay_out(self) -> list[Placed]:
        positions = {cell: index for index, cell in enumerate(self.cells)}
        after: dict[int, list[Placed]] = {}
        for cell, before, ahead in self._own_cells():
            # Where cells are missing in between, code goes after set-up and before any test.
            while before + 1 < ahead and self.slots[before + 1].role in ("text", "setup"):
                before += 1
            title = self.slots[max(before, 0)].title
            own = Placed(cell.kind, cell.source, None, title, False, cell.attachments)
            own.position = positions[cell]
            after.setdefault(before, []).append(own)

        placed = after.get(-1, [])
        for n, slot in enumerate(self.slots):
            kind, source, attachments = map(slot.cell.get, ("cell_type", "source", "attachments"))
            filled = Placed(str(kind), str(source), slot, slot.title, attachments=attachments)
            if slot.is_editable and (theirs := self.chosen.get(n)):
                filled.source, filled.attachments = theirs.source, theirs.attachments
                filled.position = positions[theirs]
            filled.blank = slot.is_answer and self._is_blank(slot, self.chosen.get(n))
            placed += [filled, *after.get(n, [])]
        return placed

    def _hoist_definitions(self) -> None:
        """Move up a cell that an answer needs, where it would otherwise come too late."""
        for n, slot in enumerate(self.slots):
            if slot.role != "answer":
                continue
            answer = next(cell for cell in self.placed if cell.slot is slot)
            pending, seen = [answer], {answer}
            while pending:
                user = pending.pop()
                for name in sorted(_needs(user) | (asked_for(self.blueprint, slot) - _binds(user))):
                    source = self._definition(name, user, answer, n)
                    if source and source not in seen:
                        seen.add(source)
                        pending.append(source)

    def _definition(self, name: str, user: Placed, answer: Placed, n: int) -> Placed | None:
        """The student's cell that defines ``name`` for ``user``, moved up if need be."""
        at = self.placed.index(user)
        definers = [(i, cell) for i, cell in enumerate(self.placed) if name in _binds(cell)]
        if earlier := [cell for i, cell in definers if i <= at]:
            return earlier[-1] if earlier[-1].position >= 0 else None
        tests = (i for i, cell in enumerate(self.placed) if cell.slot and cell.slot.test)
        test = next((i for i in tests if i > self.placed.index(answer)), len(self.placed))
        for index, cell in definers:
            was_above = 0 <= cell.position < user.position
            if index < test and not was_above:
                return cell if cell.position >= 0 else None
            if was_above or cell.slot is None:
                # Before its user, unless it came later and itself builds on the answer.
                follows = not was_above and _needs(cell) & _binds(answer)
                self.placed.remove(cell)
                self.placed.insert(self.placed.index(answer) + 1 if follows else at, cell)
                self._note("A cell was moved up to the answer that needs it", n)
                return cell
        return None


def _is_prose(cell: Cell) -> bool:
    """Prose typed into a code cell is comments, a bare string, or no Python at all."""
    tree = parse(as_python(cell.source)) if cell.kind == "code" else None
    return tree is None or all(
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) for node in tree.body
    )


def _binds(cell: Placed) -> frozenset[str]:
    if cell.kind != "code" or (cell.slot and cell.slot.test) or cell.blank:
        return frozenset()
    return names_in(cell.source).bound


def _needs(cell: Placed) -> frozenset[str]:
    return names_in(cell.source).needed


def _is_untouched(cell: Cell) -> bool:
    """Whether a cell still has the checksum of the release that it came from."""
    node = {"cell_type": cell.kind, "source": cell.source, "metadata": {"nbgrader": cell.marks}}
    try:
        return bool(compute_checksum(nbformat.from_dict(node)) == (cell.marks or {})["checksum"])
    except (KeyError, TypeError, ValueError, AttributeError):
        return False


def _additions(slot: Slot, cell: Cell) -> str:
    """The statements, or for prose the lines, that the released cell does not have."""
    known = {line.strip() for line in slot.released.split("\n")}
    lines = cell.source.split("\n")
    new = {i for i, line in enumerate(lines) if line.strip() and line.strip() not in known}
    if slot.is_code and new:
        tree = parse(cell.source)
        if tree is None:
            return cell.source
        for node in tree.body:
            decorators = getattr(node, "decorator_list", [])
            span = set(range(min(n.lineno for n in [node, *decorators]) - 1, node.end_lineno or 0))
            if span & new and not isinstance(node, ast.Pass):
                new |= span
    return "\n".join(lines[i] for i in sorted(new))
