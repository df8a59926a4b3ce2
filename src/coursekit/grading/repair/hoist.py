"""Move up the student's cells that an exercise needs, where they would come too late."""

import re
from collections import defaultdict
from itertools import count

from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.code import FROM_IPYTHON, names_in

# Below such a line, any name may be defined, and so none can be said to come too late.
_BINDS_UNSEEN = re.compile(r"import +\*|^ *%(run|store)\b|\bexec\(", re.MULTILINE)


def hoist_definitions(draft: Draft) -> None:
    """Make sure that all that a code answer uses is defined before its first test runs."""
    in_slots = [cell for cell in draft.placed if cell.slot]
    notebook = _Notebook(draft.placed)
    unseen = [c for c in draft.placed if c.kind == "code" and _BINDS_UNSEEN.search(c.source)]
    for number, slot in enumerate(draft.slots):
        tests_below = [cell for cell in in_slots[number:] if cell.slot and cell.slot.test]
        if slot.role != "answer" or not tests_below:
            continue
        if unseen and notebook.is_above(unseen[0], tests_below[0]):
            break
        before = list(draft.placed)
        notebook.hoist(in_slots[number], tests_below[0], asked_for(draft.blueprint, slot))
        if draft.placed != before:
            draft.note("A cell was moved up to the exercise that needs it", number)


class _Notebook:
    """A list of cells that is reordered in place, with indexes that keep each step quick."""

    def __init__(self, cells: list[Placed]) -> None:
        self._cells = cells
        self._index = {cell: index for index, cell in enumerate(cells)}
        self._definers: dict[str, list[Placed]] = defaultdict(list)
        for cell in cells:
            for name in binds(cell):
                self._definers[name].append(cell)

    def is_above(self, cell: Placed, other: Placed) -> bool:
        """Whether a cell now runs before another."""
        return self._index[cell] < self._index[other]

    def hoist(self, answer: Placed, test: Placed, asked: frozenset[str]) -> None:
        """Reorder the cells for an answer whose tests read ``asked``, following what each uses."""
        pending = [(name, answer) for name in sorted(asked | _needs(answer))]
        seen = {answer}
        while pending:
            name, user = pending.pop()
            definition = self._bring_definition(name, user, test)
            if definition and definition.is_from_student and definition not in seen:
                seen.add(definition)
                pending += [(needed, definition) for needed in sorted(_needs(definition))]

    def _bring_definition(self, name: str, user: Placed, test: Placed) -> Placed | None:
        """Return the cell that defines ``name`` for the cell ``user``, moved up if need be."""
        index = self._index
        definers = sorted(self._definers[name], key=index.__getitem__)
        if earlier := [cell for cell in definers if index[cell] <= index[user]]:
            return earlier[-1]
        for cell in definers:
            if not cell.is_from_student:
                continue  # the instructor's cells stay where they are
            was_above = cell.position < user.position
            if was_above or index[cell] > index[test]:
                # It goes above its user, unless it came later and builds on that cell.
                builds_on_user = not was_above and _needs(cell) & binds(user)
                self._move_up(cell, index[user] + 1 if builds_on_user else index[user])
                cell.title = user.title
            return cell
        return None

    def _move_up(self, cell: Placed, target: int) -> None:
        origin = self._index[cell]
        self._cells.insert(target, self._cells.pop(origin))
        self._index.update(zip(self._cells[target : origin + 1], count(target)))


def binds(cell: Placed) -> frozenset[str]:
    """Return the names that a cell gives to the cells below it. Tests and stubs give none."""
    is_test = cell.slot and cell.slot.test
    if cell.kind != "code" or is_test or cell.blank or cell.superseded:
        return frozenset()
    return names_in(cell.source).bound


def _needs(cell: Placed) -> frozenset[str]:
    return names_in(cell.source).needed - FROM_IPYTHON
