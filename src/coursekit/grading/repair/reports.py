"""Passes that change no cell, but tell people of something that may have cost points."""

import ast

from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.hoist import binds
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.notebook.code import as_python, names_in, parse


def note_missing_cells(draft: Draft) -> None:
    """Name the slots that no cell fills. Nothing shows whether the student ever had them."""
    in_slots = [cell for cell in draft.placed if cell.slot]
    for number, slot in enumerate(draft.slots):
        if number in draft.chosen:
            continue
        draft.note("A cell of the assignment was not in this copy, and was added", number)
        if slot.is_answer and in_slots[number].blank and _is_exercise_missing(draft, number):
            doubt = f"“{slot.title}” is not in this copy, which may be from an earlier release."
            if doubt not in draft.doubts:
                draft.doubts.append(doubt)


def _is_exercise_missing(draft: Draft, number: int) -> bool:
    """Say whether an answer's question and test are missing too, from a released notebook."""
    has_question = number - 1 in draft.chosen
    has_test = number + 1 in draft.chosen and draft.slots[number + 1].role == "test"
    return draft.has_labels and not has_question and not has_test


def note_later_versions(draft: Draft) -> None:
    """Name the answers that the student defines anew below a test, which saw the earlier one."""
    for number, slot in enumerate(draft.slots):
        for name in sorted(asked_for(draft.blueprint, slot)):
            if _is_redefined_after_test(draft.placed, name):
                draft.note(
                    "An answer is defined again below its test, and the version above was graded",
                    number,
                )


def _is_redefined_after_test(cells: list[Placed], name: str) -> bool:
    latest = tested = None
    for cell in cells:
        if cell.slot and cell.slot.test:
            if name in names_in(cell.source).needed:
                tested = tested or latest
        elif name in binds(cell):
            if cell.slot and name in names_in(cell.slot.solution).bound:
                tested = None  # the assignment itself defines the name anew here
            elif tested and _definition(cell, name) != _definition(tested, name):
                return True
            latest = cell
    return False


def _definition(cell: Placed, name: str) -> list[str]:
    """Return the statements of a cell that define a name, in a form that ignores their layout."""
    tree = parse(as_python(cell.source))
    try:
        statements = [ast.unparse(node) for node in tree.body] if tree else []
    except (RecursionError, ValueError):
        statements = []
    return [text for text in statements if name in names_in(text).bound] or [cell.source]
