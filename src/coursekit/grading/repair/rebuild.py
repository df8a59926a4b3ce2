"""Rebuild a submission: the instructor's cells, with the student's answers and own cells put in.

Nothing that a student wrote is dropped. What is left out is only ever a copy of a cell that stays,
or of one that was released.
"""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from coursekit.grading.repair.contents import (
    additions,
    code_in,
    has_its_checksum,
    is_blank,
    is_prose,
    is_unchanged,
)
from coursekit.grading.repair.hoist import binds, hoist
from coursekit.grading.repair.match import asked_for, defined_by
from coursekit.grading.repair.placed import Placed
from coursekit.grading.repair.splits import gather_pieces, pieces_from
from coursekit.notebook.blueprint import Blueprint
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import names_in

_ESSAY_LENGTH = 25  # characters; a shorter stray text is a name or a note
_WORDS_IN_CODE = re.compile(r"""[#"']\W{0,9}\w{1,30}\W{1,3}\w|[^\x00-\x7f]{5}""")


class Repair:
    def __init__(
        self,
        blueprint: Blueprint,
        cells: list[Cell],
        matched: dict[Cell, int],
        has_document: bool = False,
    ) -> None:
        self.blueprint, self.slots = blueprint, blueprint.slots
        self.cells, self.matched = list(cells), dict(matched)
        self._notes: dict[str, list[str]] = {}
        self._has_labels = any(cell.nbgrader for cell in cells)
        if not self._has_labels:
            self._note("The cells had lost their labels, and were matched by content")
        self._rejoin_splits()
        self.chosen = {n: cell for n in range(len(self.slots)) if (cell := self._choose(n))}
        self._keep_edits()
        self._take_out_tests()
        self.anchors = self._unmoved()
        for n, slot in enumerate(self.slots):
            if slot.is_answer and is_blank(slot, self.chosen.get(n)):
                self._adopt(n)
        self.placed = self._lay_out()
        self._connect_answers(has_document)

    def _connect_answers(self, has_document: bool) -> None:
        in_slots = [cell for cell in self.placed if cell.slot]
        for n, cell in enumerate(in_slots):
            if cell.blank:
                self._look_elsewhere(n, cell, has_document)
        for n, cell in enumerate(in_slots):
            test = next((c for c in in_slots[n:] if c.slot and c.slot.test), None)
            asked = asked_for(self.blueprint, self.slots[n])
            if test and self.slots[n].role == "answer" and hoist(self.placed, cell, test, asked):
                self._note("A cell was moved up to the exercise that needs it", n)

    @property
    def notes(self) -> list[str]:
        return [
            f"{what}: {'; '.join(dict.fromkeys(where))}." if where else f"{what}."
            for what, where in self._notes.items()
        ]

    def _note(self, what: str, n: int | None = None) -> None:
        places = self._notes.setdefault(what, [])
        if n is not None:
            places.append(self.slots[n].title or "the opening cells")

    def _rejoin_splits(self) -> None:
        slots = {cell: self.slots[n] for cell, n in self.matched.items()}
        gather_pieces(self.cells, slots)
        start = 0
        while start < len(self.cells):
            pieces = self.cells[start : start + pieces_from(start, self.cells, slots)]
            if len(pieces) > 1:
                whole = replace(pieces[0], source="\n".join(piece.source for piece in pieces))
                self.cells[start : start + len(pieces)] = [whole]
                n = next((self.matched[piece] for piece in pieces if piece in slots), None)
                if n is not None:
                    self.matched[whole] = n
                self._note("A split cell was joined again", n)
            start += 1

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
                is_blank(slot, cell) != slot.is_editable,
                bool(wanted & defined_by(cell)),
                cell.id == slot.cell.get("id"),
            ),
        )
        for copy in copies:
            if copy is best:
                continue
            if is_unchanged(slot, copy) or copy.source.strip() == best.source.strip():
                self.cells.remove(copy)
                self._note("A pasted copy of a cell was left out", n)
            elif slot.is_editable:
                self._note("An answer came in several cells, and all were kept", n)
                if is_blank(slot, copy):
                    copy.kind = "raw"  # a stub would undo the answer
        if slot.role == "written":
            # One mark covers the whole answer, so the marker must see all of it in one place.
            self._merge(best, [cell for cell in copies if cell in self.cells])
        if slot.is_answer and best.kind != slot.cell["cell_type"]:
            self._note("An answer's cell type was changed back", n)
        return best

    def _merge(self, into: Cell, parts: list[Cell]) -> None:
        into.source = "\n\n".join(part.source for part in parts)
        pictures = [part.attachments for part in parts if isinstance(part.attachments, dict)]
        into.attachments = {name: data for each in pictures for name, data in each.items()}
        self.cells = [cell for cell in self.cells if cell is into or cell not in parts]

    def _keep_edits(self) -> None:
        """What was typed into a locked cell goes into cells of the student's own."""
        for cell in list(self.cells):
            n = self.matched.get(cell)
            if n is None:
                if cell.nbgrader and cell.nbgrader.get("locked") and has_its_checksum(cell):
                    self.cells.remove(cell)  # from an earlier release
                continue
            slot = self.slots[n]
            if slot.is_editable:
                continue
            if not is_unchanged(slot, cell):
                self._note("An edited locked cell was restored, with any additions beside it", n)
                place = self.cells.index(cell) + (slot.role != "test")
                kind = slot.cell["cell_type"]
                self.cells[place:place] = [Cell(kind, text) for text in additions(slot, cell)]
            if cell is not self.chosen[n]:
                self.cells.remove(cell)

    def _take_out_tests(self) -> None:
        """A test that was merged into a cell would stop it, at the first wrong answer."""
        tests = {n: slot.released.strip() for n, slot in enumerate(self.slots) if slot.test}
        for cell in self.cells:
            if cell not in self.matched or self.slots[self.matched[cell]].is_editable:
                for n, test in tests.items():
                    if "\n" in test and f"\n{test}\n" in f"\n{cell.source}\n":
                        cell.source = cell.source.replace(test, "")
                        self._note("A test was taken out of the cell it had been merged with", n)

    def _unmoved(self) -> dict[Cell, int]:
        """The cells that are still in the instructor's order."""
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

    def _near(self, n: int) -> list[Cell]:
        return [cell for cell, before, after in self._own_cells() if before <= n <= after]

    def _adopt(self, n: int) -> None:
        """Look among the student's own cells for an answer that is not in its place."""
        slot, nearby = self.slots[n], self._near(n)
        if slot.role == "answer":
            wanted = asked_for(self.blueprint, slot)
            own = [cell for cell, *_ in self._own_cells() if wanted & names_in(code_in(cell)).bound]
            own = [cell for cell in own if not is_blank(slot, cell)] or own * (n not in self.chosen)
            found = ([cell for cell in own if cell in nearby] or own)[-1:]
            if not wanted and n not in self.chosen:
                found = [cell for cell in nearby if cell.kind == "code"][-1:]
        else:
            found = list(filter(is_prose, nearby))
        if not found:
            if n not in self.chosen:
                self._note("A deleted answer cell was put back", n)
            return
        if stub := self.chosen.get(n):
            self.anchors.pop(stub, None)
            if is_unchanged(slot, stub):
                self.cells.remove(stub)
            stub.kind = "raw"  # one with a comment of the student's stays, but does not run
        answer = self.chosen[n] = found[0]
        self._merge(answer, found)
        if answer in nearby:
            self.anchors = dict(sorted({**self.anchors, answer: n}.items(), key=lambda kv: kv[1]))
        if self._has_labels:
            self._note("An answer was taken from another cell", n)

    def _lay_out(self) -> list[Placed]:
        positions = {cell: index for index, cell in enumerate(self.cells)}

        def theirs(cell: Cell, placed: Placed) -> Placed:
            source = code_in(cell) if placed.kind == "code" else cell.source
            at = positions[cell]
            return replace(placed, source=source, attachments=cell.attachments, position=at)

        after: dict[int, list[Placed]] = {}
        for cell, before, ahead in self._own_cells():
            # Where cells are missing in between, code goes after set-up and before any test.
            while before + 1 < ahead and self.slots[before + 1].role in ("text", "setup"):
                before += 1
            own = Placed(cell.kind, "", title=self.slots[max(before, 0)].title)
            after.setdefault(before, []).append(theirs(cell, own))

        placed = after.get(-1, [])
        for n, slot in enumerate(self.slots):
            chosen = self.chosen.get(n)
            filled = Placed(slot.cell["cell_type"], slot.cell["source"], slot, slot.title)
            filled.attachments = slot.cell.get("attachments")
            filled.blank = slot.is_answer and is_blank(slot, chosen)
            placed += [theirs(chosen, filled) if chosen and slot.is_editable else filled]
            placed += after.get(n, [])
        return placed

    def _look_elsewhere(self, n: int, stub: Placed, has_document: bool) -> None:
        """A blank answer earns nothing, so first make sure that it is nowhere else."""
        slot = self.slots[n]
        if slot.role == "answer":
            defined = {name for cell in self.placed if cell.position >= 0 for name in binds(cell)}
            if asked_for(self.blueprint, slot) & defined:
                stub.blank, stub.superseded = False, True
                self._note("An answer was found in another exercise's cell", n)
            return
        least = _ESSAY_LENGTH if n in self.chosen else 1
        prose = [cell for cell, *_ in self._own_cells() if is_prose(cell)]
        stray = any(len(cell.source) >= least or cell.attachments for cell in prose)
        if has_document or stray or any(_WORDS_IN_CODE.search(c.source) for c in self._near(n)):
            stub.blank = False
            self._note("A blank answer may be in another cell or file, so the marker will look", n)
