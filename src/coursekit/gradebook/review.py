"""When a new result replaces an old one, work out what a person must look at again."""

from dataclasses import dataclass
from typing import Any

from coursekit.gradebook.holds import MAY_HAVE_CHANGED, Hold
from coursekit.grading.results import Record
from coursekit.notebook.blueprint import Blueprint

# It ends the digest of an answer whose files are not known: see earlier_answers.py.
FILES_UNKNOWN = "?"


@dataclass(frozen=True)
class Review:
    """Compares two gradings of one student's notebook."""

    notebook: Blueprint
    before: Record
    after: Record
    resubmitted: bool  # whether the student's files may differ between the two
    same_tests: bool  # whether both were graded by the same version of the assignment

    def changed(self, cell: str) -> bool:
        """Whether the student has changed the answer that a mark or a comment here is about."""
        if not self.resubmitted:
            return False
        old, new = self._digests(cell)
        # A blank answer beside a document is left to the marker, and without it is given 0.
        was, now = (r.answers.get(self.notebook.name, {}) for r in (self.before, self.after))
        is_blank_now = bool(was.get(cell)) and now.get(cell) == ""
        return old is None or old.removesuffix(FILES_UNKNOWN) != new or is_blank_now

    def moved(self, grade: Any, score: float | None) -> bool:
        """Whether new work scores differently in the same test, by whatever hidden route."""
        is_other_score = None not in (grade.auto_score, score) and grade.auto_score != score
        return self.resubmitted and self.same_tests and is_other_score

    def carry(self, fresh: Hold, held: list[Hold], changed: bool) -> list[Hold]:
        """The hold, if one is due, on the person's mark or comment that ``fresh`` describes.

        One that is ``held`` already remembers its answer, and ends if that answer comes back.
        """
        old, new = self._digests(fresh.about)
        for hold in held:
            if (hold.kind, hold.about) == (fresh.kind, fresh.about):
                return [] if hold.given_to == identity(new) else [hold]
        if not changed:
            return []
        is_unknown = old is None or old == (new or "").partition("+")[0] + FILES_UNKNOWN
        given_to = "" if identity(old) == identity(new) else identity(old)
        return [Hold(fresh.kind, fresh.about, given_to, MAY_HAVE_CHANGED if is_unknown else "")]

    def doubts(self, grade: Any, cell: str, score: float | None, held: list[Hold]) -> list[Hold]:
        """The doubts on a cell's new automatic points, unless a person has accepted those."""
        before, after = self._doubts(cell, self.before), self._doubts(cell, self.after)
        unchanged = grade.auto_score == score and not self.changed(cell)
        if self.resubmitted and not set(after) <= set(before):
            unchanged = False  # new work has brought a new doubt
        settled = all(hold.kind != "doubt" for hold in held)
        return [] if unchanged and settled and before else after

    def _doubts(self, cell: str, record: Record) -> list[Hold]:
        here = [doubt for doubt in record.doubts if doubt.notebook == self.notebook.name]
        return [Hold("doubt", cause=doubt.cause) for doubt in here if cell in doubt.cells]

    def _digests(self, cell: str) -> tuple[str | None, str | None]:
        name = self.notebook.name
        return self.before.shown.get(name, {}).get(cell), self.after.shown.get(name, {}).get(cell)


def identity(answer_digest: str | None) -> str:
    """What a hold remembers of an answer. It is empty only if the answer is not known."""
    return "" if answer_digest is None else f"={answer_digest.removesuffix(FILES_UNKNOWN)}"


def graded_cell_for(notebook: Blueprint, cell: str) -> str:
    """The cell whose flag stands for a comment, which has none: the next one with points."""
    slots = notebook.slots
    start = next(number for number, slot in enumerate(slots) if slot.name == cell)
    candidates = [*slots[start:], *reversed(slots[:start])]
    return next((slot.name for slot in candidates if slot.points is not None), "")
