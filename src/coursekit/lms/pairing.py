"""Pair marks with the rows of a sheet: by id, never by name."""

from collections import defaultdict

from nbgrader import api

from coursekit.core.course import Course
from coursekit.core.known_ids import KnownId, read_known_ids
from coursekit.gradebook.mark import Mark
from coursekit.gradebook.schema import open_gradebook
from coursekit.lms.hand_in import FOLDER
from coursekit.lms.mark_text import label
from coursekit.lms.names import same_name
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person, Sheet

_NO_ACCOUNT = (
    "no id, login or e-mail address in the sheet is this student's: enter theirs as the e-mail "
    "address in formgrader's Manage Students"
)
_OTHER_NAME = (
    "the sheet has another name for this participant id: check that it is this assignment's "
    "worksheet, and collect a fresh download"
)


class RowFinder:
    """Looks students up in a sheet, by their id in the download or else by their accounts."""

    def __init__(self, course: Course, sheet: Sheet) -> None:
        self.sheet, self.platform = sheet, PLATFORMS[sheet.lms]
        known_ids = read_known_ids(course)
        # An id made from someone's name may be another person's login.
        self.named_by_us = {known.student for known in known_ids if known.lms != FOLDER}
        self.known: dict[tuple[str, str], list[KnownId]] = defaultdict(list)
        for known in known_ids:
            if known.lms == sheet.lms:
                self.known[known.assignment, known.student].append(known)
        with open_gradebook(course) as session:
            students = session.query(api.Student.id, api.Student.email)
            self.emails = {row.id: row.email for row in students}
        self.by_id = {person.id: person for person in sheet.people}
        self.by_account: dict[str, set[Person]] = defaultdict(set)
        for person in sheet.people:
            for account in person.accounts:
                self.by_account[account].add(person)
                self.by_account[account.partition("@")[0]].add(person)
            if self.platform.has_stable_ids:
                self.by_account[person.id].add(person)

    def people_for(self, mark: Mark, remarks: Remarks) -> tuple[set[Person], str]:
        """Find the people who fit a mark's student, and what to say if there are none."""
        why_none = f"not in the sheet: {self.platform.missing_row_advice}"
        ids = [known.id for known in self.known[mark.assignment, mark.student]]
        if ids and ids[-1].startswith("anon_"):
            why_none = (
                f"collected anonymously: once {self.platform.title} shows the names, download and "
                "collect again"
            )
        if not ids and self.platform.has_stable_ids and self.platform.is_id(mark.lms_id):
            ids = [mark.lms_id]
        if not ids:
            return self._people_by_account(mark, remarks), _NO_ACCOUNT
        return {self.by_id[lms_id] for lms_id in ids if lms_id in self.by_id}, why_none

    def _people_by_account(self, mark: Mark, remarks: Remarks) -> set[Person]:
        login = "" if mark.student in self.named_by_us else mark.student
        accounts = [login, mark.lms_id, self.emails.get(mark.student)]
        keys = {account.casefold() for account in accounts if account}
        found = {person for key in keys for person in self.by_account[key]}
        if len(found) == 1:
            (person,) = found
            if not keys & {person.id, *person.accounts}:
                reason = "matched by an address's part before @"
                remarks.add(f"{label(mark)}: {person}", reason)
        return found

    def is_someone_else(self, mark: Mark, person: Person) -> bool:
        """Say whether the ids agree only by chance, as a group's and a participant's can."""
        if self.platform.has_stable_ids or not self.known[mark.assignment, mark.student]:
            return False
        known = self.known[mark.assignment, mark.student][-1]
        if known.accounts and person.accounts:
            return not set(known.accounts) & set(person.accounts)
        return not same_name(known.name, person.name)


def pair_marks(
    finder: RowFinder, marks: list[Mark], unpaired: Remarks, remarks: Remarks
) -> dict[Person, Mark]:
    """Give each person of the sheet their mark for one assignment.

    Whoever has no partner, on either side, is added to ``unpaired``.
    """
    claims: dict[Person, list[Mark]] = defaultdict(list)
    for mark in marks:
        found, why_none = finder.people_for(mark, remarks)
        rows = " and ".join(sorted(map(str, found)))
        if not found:
            unpaired.add(label(mark), why_none)
        elif len(found) > 1:
            unpaired.add(f"{label(mark)}: {rows}", "fits several rows: enter the mark by hand")
        elif finder.is_someone_else(mark, person := found.pop()):
            unpaired.add(f"{label(mark)}: {rows}", _OTHER_NAME)
        else:
            claims[person].append(mark)

    pairs = {}
    for person in finder.sheet.people:
        # Work under a second id, such as an anonymous one, outweighs a 0 for handing in nothing.
        rivals = [mark for mark in claims[person] if mark.handed_in] or claims[person]
        if len(rivals) == 1:
            pairs[person] = rivals[0]
        elif rivals:
            students = " and ".join(mark.student for mark in rivals)
            reason = "several students fit this row: enter the mark by hand"
            unpaired.add(f"{person}: {students}", reason)
        else:
            unpaired.add(str(person), "in the sheet, but with no submission here")
    return pairs
