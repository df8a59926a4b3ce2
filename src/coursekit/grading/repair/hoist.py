"""Move up the student's cells that an exercise needs, where they would come too late."""

from coursekit.grading.repair.placed import Placed
from coursekit.notebook.code import names_in


def hoist(cells: list[Placed], answer: Placed, test: Placed, asked: frozenset[str]) -> bool:
    """Reorder ``cells`` for an answer whose tests read ``asked``. Says whether any moved."""
    before = list(cells)
    pending = [(name, answer) for name in sorted(asked | _needs(answer))]
    seen = {answer}
    while pending:
        source = _definition(cells, *pending.pop(), test)
        if source and source.position >= 0 and source not in seen:
            seen.add(source)
            pending += [(name, source) for name in sorted(_needs(source))]
    return cells != before


def _definition(cells: list[Placed], name: str, user: Placed, test: Placed) -> Placed | None:
    """The cell that defines ``name`` for ``user``, moved up if need be."""
    at = cells.index(user)
    definers = [(index, cell) for index, cell in enumerate(cells) if name in binds(cell)]
    if earlier := [cell for index, cell in definers if index <= at]:
        return earlier[-1]
    for index, cell in definers:
        if cell.position < 0:
            continue  # the instructor's cells stay where they are
        was_above = cell.position < user.position
        if was_above or index > cells.index(test):
            # Above its user, unless it came later and builds on it.
            follows = not was_above and _needs(cell) & binds(user)
            cells.remove(cell)
            cells.insert(at + 1 if follows else at, cell)
        return cell
    return None


def binds(cell: Placed) -> frozenset[str]:
    if cell.kind != "code" or (cell.slot and cell.slot.test) or cell.blank or cell.superseded:
        return frozenset()
    return names_in(cell.source).bound


def _needs(cell: Placed) -> frozenset[str]:
    return names_in(cell.source).needed
