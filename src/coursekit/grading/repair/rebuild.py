"""Rebuild a submission: the instructor's cells, with the student's answers and own cells put in.

Nothing that a student wrote is dropped. What is left out is only ever a copy of a cell that stays,
or of one that was released.

To add a repair, write a function that changes a `Draft` and calls its `note`, and list it in
`PASSES`, below the passes whose work it needs. Add the damage that it mends to `DAMAGE` in
tests/grading/test_repair.py, and a row to the table in docs/grading.md.
"""

from collections.abc import Callable
from dataclasses import dataclass

from coursekit.grading.repair.copies import choose_among_copies, keep_edits, take_out_tests
from coursekit.grading.repair.departure import mark_departure, statements_as_handed_in
from coursekit.grading.repair.draft import Draft
from coursekit.grading.repair.hoist import hoist_definitions
from coursekit.grading.repair.layout import find_unmoved, lay_out
from coursekit.grading.repair.placed import Placed
from coursekit.grading.repair.reports import note_later_versions, note_missing_cells
from coursekit.grading.repair.splits import rejoin_splits
from coursekit.grading.repair.strays import adopt_stray_answers, disable_superseded_stubs
from coursekit.notebook.blueprint import Blueprint
from coursekit.notebook.cells import Cell

PASSES: tuple[Callable[[Draft], None], ...] = (
    # These work on the student's cells, in `draft.cells`.
    rejoin_splits,  # comes first, since the halves of a cell look like two copies of it
    choose_among_copies,  # fills `draft.chosen`
    keep_edits,  # turns what was typed into locked cells into cells of the student's own
    take_out_tests,  # also cleans the cells that `keep_edits` has made
    find_unmoved,  # fills `draft.unmoved`, which says where the student's own cells lie
    adopt_stray_answers,  # fills blank slots from the student's own cells
    lay_out,  # fills `draft.placed`
    # These work on the rebuilt notebook, in `draft.placed`.
    disable_superseded_stubs,  # they would undo an answer that is in another cell
    hoist_definitions,  # must not take such a stub for a definition
    # These only report.
    note_missing_cells,
    note_later_versions,
)


@dataclass(frozen=True)
class Repair:
    """A rebuilt notebook, and a sentence for each kind of repair that it needed."""

    placed: list[Placed]
    notes: list[str]
    doubts: list[str]  # why any lost points must await a person


def rebuild(
    blueprint: Blueprint, cells: list[Cell], matched: dict[Cell, int], has_document: bool = False
) -> Repair:
    """Run every pass over one notebook.

    Args:
        blueprint: The instructor's notebook.
        cells: The student's cells, in their order.
        matched: The number of the slot that each cell began as, from `match_cells`.
        has_document: Whether a file that could hold written answers was handed in too.
    """
    has_labels = any(cell.nbgrader for cell in cells)
    draft = Draft(blueprint, list(cells), dict(matched), has_document, has_labels)
    if not has_labels:
        draft.note("The cells had no nbgrader labels, and were matched by id or content")
    handed_in = statements_as_handed_in(draft)
    for run_pass in PASSES:
        run_pass(draft)
    mark_departure(draft, handed_in)
    return Repair(draft.placed, draft.notes(), draft.doubts)
