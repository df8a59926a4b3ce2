"""Derive a mark from the stored facts. No total, penalty or state is worked out anywhere else."""

from dataclasses import replace
from typing import Any

from coursekit.gradebook.lateness import LatePolicy, Timing
from coursekit.gradebook.mark import Mark, Row, total_of
from coursekit.gradebook.rules import Kind


def derive_mark(mark: Mark, timing: Timing, rules: dict[Kind, Any], policy: LatePolicy) -> None:
    """Complete a mark that has its cells: its lateness, its rows and its state.

    Args:
        mark: The mark to complete. Its ``cause`` says whether its cells are current.
        timing: When the student handed in, and their extension.
        rules: What the instructor has decided about this student in this assignment.
        policy: The assignment's due date and late penalty.
    """
    policy.judge(mark, timing)
    if "excused" in rules:
        mark.excused, mark.excuse = True, rules["excused"]
        mark.cause = "excused from this assignment"
    elif not mark.handed_in and ("zero" not in rules or mark.has_time):
        mark.cause = "nothing was handed in"
    if mark.cause:
        return

    rows = _rows_of_cells(mark) if mark.handed_in else [Row("automatic", "Nothing handed in", 0)]
    if mark.late:
        cost, earned = policy.cost(mark, timing), max(total_of(rows), 0)
        if total_of([cost]) < -earned:
            cost = replace(cost, label=f"{cost.label}, limited to what was earned", points=-earned)
        if cost.points:
            rows.append(cost)
    for reason, points in rules.get("adjustments", {}).items():
        rows.append(Row("adjustment", reason, points))
    if (total := total_of(rows)) < 0:
        rows.append(Row("floor", "A mark is never below zero", -total))
    mark.rows = rows


def _rows_of_cells(mark: Mark) -> list[Row]:
    tests = [cell for cell in mark.cells.values() if cell.automatic is not None]
    others = [cell for cell in mark.cells.values() if cell.automatic is None]
    rows = [Row("automatic", "Automatic points", sum(cell.automatic or 0 for cell in tests))]
    if others:
        rows.append(Row("by hand", "Marked by hand", sum(cell.score or 0 for cell in others)))
    if overridden := [cell for cell in tests if cell.overridden]:
        difference = sum((cell.score or 0) - (cell.automatic or 0) for cell in overridden)
        rows.append(Row("override", "Automatic points changed by the marker", difference))
    if extra := sum(cell.extra for cell in mark.cells.values()):
        rows.append(Row("extra credit", "Extra credit", extra))
    return rows
