"""Find the answers that are not in their own cells."""

import re

from coursekit.grading.repair.contents import code_in, is_blank, is_prose, is_unchanged
from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.hoist import binds
from coursekit.grading.repair.match import asked_for
from coursekit.notebook.cells import Cell
from coursekit.notebook.code import names_in

_ESSAY_LENGTH = 25  # characters; a shorter stray text is a name or a note
# Two words in a comment or a string, or a run of letters from a script that has no spaces.
_WORDS_IN_CODE = re.compile(r"""[#"']\W{0,9}\w{1,30}\W{1,3}\w|[^\x00-\x7f]{5}""")


def adopt_stray_answers(draft: Draft) -> None:
    """Fill each blank or missing answer from the student's own cells, if they hold it."""
    for number, slot in enumerate(draft.slots):
        if not slot.is_answer or not is_blank(slot, draft.chosen.get(number)):
            continue
        nearby = draft.own_cells_near(number)
        if slot.role == "answer":
            parts = _stray_code(draft, number, nearby)
        else:
            parts = [cell for cell in nearby if is_prose(cell)]
        if parts:
            _adopt(draft, number, parts, is_nearby=parts[0] in nearby)


def _stray_code(draft: Draft, number: int, nearby: list[Cell]) -> list[Cell]:
    """Return the last own cell that defines what an exercise asks for; a near one if possible."""
    slot = draft.slots[number]
    asked = asked_for(draft.blueprint, slot)
    is_missing = number not in draft.chosen
    if not asked and is_missing:
        return [cell for cell in nearby if cell.kind == "code"][-1:]
    own_cells = [own.cell for own in draft.own_cells()]
    defining = [cell for cell in own_cells if asked & names_in(code_in(cell)).bound]
    candidates = [cell for cell in defining if not is_blank(slot, cell)]
    if not candidates and is_missing:
        candidates = defining  # the stub itself, which has lost its label
    near_candidates = [cell for cell in candidates if cell in nearby]
    return (near_candidates or candidates)[-1:]


def _adopt(draft: Draft, number: int, parts: list[Cell], is_nearby: bool) -> None:
    if stub := draft.chosen.get(number):
        draft.unmoved.pop(stub, None)
        if is_unchanged(draft.slots[number], stub):
            draft.cells.remove(stub)
        stub.kind = "raw"  # one with a comment of the student's stays, but does not run
    answer = draft.chosen[number] = parts[0]
    draft.merge(answer, parts)
    if is_nearby:
        draft.unmoved[answer] = number
        draft.unmoved = dict(sorted(draft.unmoved.items(), key=lambda item: item[1]))
    if draft.has_labels and not is_blank(draft.slots[number], answer):
        draft.note("An answer was taken from another cell", number)


def disable_superseded_stubs(draft: Draft) -> None:
    """Make sure that each blank answer is nowhere else, since a blank one earns nothing."""
    in_slots = [cell for cell in draft.placed if cell.slot]
    for number, stub in enumerate(in_slots):
        if not stub.blank:
            continue
        if draft.slots[number].role == "answer":
            if _is_defined_elsewhere(draft, number):
                stub.blank = False
                stub.superseded = True
                draft.note("An answer was found in a cell with other work", number)
        elif _may_be_written_elsewhere(draft, number):
            stub.blank = False
            draft.note(
                "A blank answer may be in another cell or file, so the marker will look", number
            )


def _is_defined_elsewhere(draft: Draft, number: int) -> bool:
    asked = asked_for(draft.blueprint, draft.slots[number])
    return any(asked & binds(cell) for cell in draft.placed if cell.is_from_student)


def _may_be_written_elsewhere(draft: Draft, number: int) -> bool:
    if draft.has_document:
        return True
    shortest = _ESSAY_LENGTH if number in draft.chosen else 1
    for own in draft.own_cells():
        if is_prose(own.cell) and (len(own.cell.source) >= shortest or own.cell.attachments):
            return True
    return any(_WORDS_IN_CODE.search(cell.source) for cell in draft.own_cells_near(number))
