"""Move up the student's cells that an exercise needs, where they would come too late."""

from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.code import names_in


def hoist_definitions(draft: Draft) -> None:
    """Make sure that all that a code answer uses is defined before its first test runs."""
    in_slots = [cell for cell in draft.placed if cell.slot]
    for number, slot in enumerate(draft.slots):
        tests_below = [cell for cell in in_slots[number:] if cell.slot and cell.slot.test]
        if slot.role != "answer" or not tests_below:
            continue
        before = list(draft.placed)
        _hoist(draft.placed, in_slots[number], tests_below[0], asked_for(draft.blueprint, slot))
        if draft.placed != before:
            draft.note("A cell was moved up to the exercise that needs it", number)


def _hoist(cells: list[Placed], answer: Placed, test: Placed, asked: frozenset[str]) -> None:
    """Reorder ``cells`` for an answer whose tests read ``asked``, following what each cell uses."""
    pending = [(name, answer) for name in sorted(asked | _needs(answer))]
    seen = {answer}
    while pending:
        name, user = pending.pop()
        definition = _bring_definition(cells, name, user, test)
        if definition and definition.is_from_student and definition not in seen:
            seen.add(definition)
            pending += [(needed, definition) for needed in sorted(_needs(definition))]


def _bring_definition(cells: list[Placed], name: str, user: Placed, test: Placed) -> Placed | None:
    """Return the cell that defines ``name`` for the cell ``user``, moved up if need be."""
    user_index = cells.index(user)
    definers = [(index, cell) for index, cell in enumerate(cells) if name in binds(cell)]
    if earlier := [cell for index, cell in definers if index <= user_index]:
        return earlier[-1]
    for index, cell in definers:
        if not cell.is_from_student:
            continue  # the instructor's cells stay where they are
        was_above = cell.position < user.position
        if was_above or index > cells.index(test):
            # It goes above its user, unless it came later and builds on that cell.
            builds_on_user = not was_above and _needs(cell) & binds(user)
            cells.remove(cell)
            cells.insert(user_index + 1 if builds_on_user else user_index, cell)
        return cell
    return None


def binds(cell: Placed) -> frozenset[str]:
    """Return the names that a cell gives to the cells below it. Tests and stubs give none."""
    is_test = cell.slot and cell.slot.test
    if cell.kind != "code" or is_test or cell.blank or cell.superseded:
        return frozenset()
    return names_in(cell.source).bound


def _needs(cell: Placed) -> frozenset[str]:
    return names_in(cell.source).needed
