"""Find where a repaired notebook stops running the code that the student's own would run.

A repair is a guess, and a wrong guess can break a notebook that worked. So points that are lost
from that place on await a person, whichever repair it was.
"""

import ast
from functools import lru_cache
from itertools import groupby

from coursekit.grading.repair.contents import has_its_checksum, is_blank, is_unchanged
from coursekit.grading.repair.draft import Draft
from coursekit.notebook.code import as_python, parse


def statements_as_handed_in(draft: Draft) -> list[str]:
    """The statements of a notebook that no pass has changed yet, less any that cannot matter."""
    sources: list[str] = []
    for cell in draft.cells:
        slot = draft.slots[draft.matched[cell]] if cell in draft.matched else None
        if cell.kind != "code" or (slot and slot.is_answer and is_blank(slot, cell)):
            continue
        if slot and not slot.is_editable and is_unchanged(slot, cell):
            if not (slot.test and slot.released in sources):  # a test may be pasted to try again
                sources.append(slot.released)
        elif slot or not has_its_checksum(cell):  # the others are from an earlier release
            sources.append(cell.source)
    return [statement for source, _ in groupby(sources) for statement in _statements(source)]


def mark_departure(draft: Draft, handed_in: list[str]) -> None:
    """Flag the first cell that runs something else. Given cells that were put back do not count."""
    present = {id(draft.slots[number]) for number in draft.chosen}
    done, previous = 0, None
    for cell in draft.placed:
        is_put_back = cell.slot and not cell.is_from_student and id(cell.slot) not in present
        if cell.kind != "code" or cell.blank or cell.superseded or is_put_back:
            continue
        source = cell.slot.released if cell.slot and not cell.is_from_student else cell.source
        statements = _statements(source) if source != previous else ()
        if tuple(handed_in[done : done + len(statements)]) != statements:
            cell.departs = True
            return
        done, previous = done + len(statements), source


@lru_cache(maxsize=4096)
def _statements(source: str) -> tuple[str, ...]:
    """A cell's statements, in a form that layout and comments do not change."""
    if tree := parse(as_python(source)):
        try:
            return tuple(map(ast.dump, tree.body))
        except (RecursionError, ValueError):  # a very long sum, or a very large number
            pass
    return (source,)
