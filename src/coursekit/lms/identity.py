"""Decide which student each hand-in belongs to. When unsure, two people are never made one."""

from collections import defaultdict

from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.files import digest
from coursekit.core.known_ids import KnownId, read_known_ids, write_known_ids
from coursekit.gradebook.rules import set_sections
from coursekit.lms.filing import withdraw
from coursekit.lms.hand_in import FOLDER, HandIn
from coursekit.lms.names import name_words, safe_id, same_name
from coursekit.lms.platforms import PLATFORMS
from coursekit.lms.remarks import Remarks
from coursekit.lms.sheet import Person
from coursekit.lms.unmask import move_work

_BY_NAME = "known from an earlier assignment by name alone, which --sheet would confirm"


class Unsettled(Exception):
    """It cannot be told whose work this is. The message gives the cause and the fix."""


class Identities:
    """Everyone the course knows, from collected/ and the gradebook, for one download.

    Where an LMS's ids last, the id settles who is who. Where they change with each assignment,
    the sheet's accounts settle it, and failing those a name that only one student has.
    """

    def __init__(
        self,
        course: Course,
        session: Session,
        assignment: str,
        hand_ins: list[HandIn],
        people: dict[str, Person],
        remarks: Remarks,
    ) -> None:
        self.course, self.session, self.assignment = course, session, assignment
        self.people, self.remarks, self.lms = people, remarks, hand_ins[0].lms
        self.platform = PLATFORMS.get(self.lms)  # None for a plain folder
        self.has_stable_ids = bool(self.platform and self.platform.has_stable_ids)
        self.ids_change = bool(self.platform and not self.platform.has_stable_ids)

        self.sections: dict[str, str] = {}
        self.known_ids = read_known_ids(course)
        self.rows = {row.id: row for row in session.query(api.Student)}
        self.students = {*self.rows, *(known.student for known in self.known_ids)}
        for other in course.assignments():
            self.students.update(course.students(other))
        self.taken = {student.casefold() for student in self.students}

        of_this_lms = [known for known in self.known_ids if known.lms == self.lms]
        # These two hold this assignment's ids: by LMS id and by student.
        self.here = {known.id: known for known in of_this_lms if known.assignment == assignment}
        self.holders = {known.student: known for known in self.here.values()}
        # Anonymous work is known again by its upload or, where there is none, by its id.
        self.masked = {
            known.upload or known.id: known
            for known in of_this_lms
            if known.assignment == assignment and known.apart and known.student.startswith("anon-")
        }
        self.unmasked: dict[KnownId, str] = {}

        self.by_id = {known.id: known.student for known in of_this_lms if not known.apart}
        self.history: dict[str, list[KnownId]] = defaultdict(list)
        for known in self.known_ids:
            if known.lms != FOLDER:
                self.history[known.student].append(known)
        self.by_account: dict[str, set[str]] = defaultdict(set)
        self.by_address_start: dict[str, set[str]] = defaultdict(set)
        self.by_name: dict[frozenset[str], set[str]] = defaultdict(set)
        for student in self.students:
            self._index(student)
        self.namesakes: dict[frozenset[str], set[str]] = defaultdict(set)
        everyone: list[HandIn | Person] = [*hand_ins, *people.values()]
        for someone in everyone:
            self.namesakes[name_words(someone.name)].add(someone.id)

    def student_for(self, hand_in: HandIn) -> str:
        """Find or create the student whose work this is. Raise Unsettled if that is unclear."""
        person = self.people.get(hand_in.id)
        if person and self.ids_change and not same_name(person.name, hand_in.name):
            raise Unsettled(
                "the worksheet gives this participant id to someone else: download both again "
                "(group submissions are not supported)"
            )
        accounts = person.accounts if person else []
        known = self.here.get(hand_in.id)
        if known and self.ids_change and not known.accounts and not known.apart:
            known = self._confirmed(known, accounts)
        masked = self.masked.get(hand_in.recency if self.has_stable_ids else hand_in.id)
        if masked and not hand_in.anonymous:
            known = self._unmask(masked, known, hand_in, accounts)
        known = known or self._enter(hand_in, accounts)
        renamed = not same_name(known.name, hand_in.name)
        if renamed:
            self.remarks.add(f"{known.student}: {hand_in}", "the same LMS id under a new name")
        known.name = hand_in.name or known.name
        known.accounts = accounts or known.accounts
        if hand_in.anonymous and self.has_stable_ids:
            known.upload = hand_in.recency
        self._describe(known, person, renamed)
        if person and person.section:
            self.sections[known.student] = person.section
        return known.student

    def enrol_absent(self, hand_ins: list[HandIn]) -> dict[str, Person]:
        """Find or create a student for each person of the sheet who has no hand-in."""
        # Where names are hidden, any of these people may be one who did hand in.
        if not self.platform or any(hand_in.anonymous for hand_in in hand_ins):
            return {}
        present = {hand_in.id for hand_in in hand_ins}
        absent = {}
        for person in self.people.values():
            if person.id in present or not (nothing := self.platform.absent(person)):
                continue
            try:
                absent[self.student_for(nothing)] = person
            except Unsettled as cause:
                self.remarks.add(str(person), f"not added to the roster, as {cause}")
        return absent

    def save(self) -> None:
        """Store what was settled, in collected/ and in the gradebook."""
        write_known_ids(self.course, self.known_ids)
        set_sections(self.session, self.sections)
        self.session.commit()
        # The names are stored first, so that a rerun finishes a move that was interrupted.
        for masked, student in self.unmasked.items():
            move_work(self.course, self.session, self.assignment, masked.student, student)
            reason = "no longer anonymous: the work and its marks have moved"
            self.remarks.add(f"{masked.student} is {student}", reason)
            masked.student = student
        if self.unmasked:
            write_known_ids(self.course, self.known_ids)

    def _index(self, student: str) -> None:
        row, history = self.rows.get(student), self.history[student]
        names = [known.name for known in history if not known.apart]
        accounts = self._accounts(student)
        if not history:  # They came from nbgrader's own commands or from a plain folder.
            accounts.add(student.casefold())
            if row and row.lms_user_id and self.has_stable_ids:
                self.by_id.setdefault(row.lms_user_id, student)
                return
            if row:
                names.append(f"{row.first_name or ''} {row.last_name or ''}")
        for account in accounts:
            self.by_account[account].add(student)
            self.by_address_start[account.partition("@")[0]].add(student)
        for name in filter(None, map(name_words, names)):
            self.by_name[name].add(student)

    def _accounts(self, student: str) -> set[str]:
        accounts = set()
        for known in self.history[student]:
            if not known.apart:
                accounts.update(known.accounts)
        row = self.rows.get(student)
        if row and row.email:
            accounts.add(row.email.casefold())
        return accounts

    def _account_owners(self, lms_id: str) -> set[str]:
        """The students who have one of the accounts that the sheet gives for this id."""
        accounts = self.people[lms_id].accounts if lms_id in self.people else []
        return {student for account in accounts for student in self.by_account[account]}

    def _confirmed(self, known: KnownId, accounts: list[str]) -> KnownId | None:
        """Check a match that rested on a name, now that there may be a sheet."""
        earlier_accounts = self._accounts(known.student)
        if not accounts or not earlier_accounts or earlier_accounts & set(accounts):
            return known
        graded = self.session.query(api.SubmittedAssignment).filter_by(student_id=known.student)
        if any(submission.assignment.name == self.assignment for submission in graded):
            known.apart = True
            self.remarks.add(
                f"{known.student}: {accounts[0]}",
                "filed under a namesake and graded there, so it stays; the mark is still exported "
                "to the right participant",
            )
            return known
        withdraw(self.course, self.assignment, known.student)
        self.remarks.add(known.student, "held a namesake's work, which has now been moved")
        self.known_ids.remove(known)
        del self.here[known.id], self.holders[known.student]
        return None

    def _unmask(
        self, masked: KnownId, known: KnownId | None, hand_in: HandIn, accounts: list[str]
    ) -> KnownId:
        """Find the student whose anonymous work this is. ``save`` moves it to them."""
        if not known or known.student == masked.student:
            known = self._enter(hand_in, accounts)
        students = masked.student, known.student
        if all(self.course.submitted(self.assignment, student).exists() for student in students):
            reason = "both have work here, so the anonymous work keeps its id: delete one folder"
            self.remarks.add(" and ".join(students), reason)
            known.student, known.apart = masked.student, True
        else:
            self.unmasked[masked] = known.student
        return known

    def _enter(self, hand_in: HandIn, accounts: list[str]) -> KnownId:
        student = self._existing_student(hand_in, accounts) or self._new_student(hand_in)
        known = KnownId(self.assignment, self.lms, hand_in.id, student, apart=hand_in.anonymous)
        self.known_ids.append(known)
        self.holders[student] = self.here[known.id] = known
        return known

    def _existing_student(self, hand_in: HandIn, accounts: list[str]) -> str | None:
        if hand_in.anonymous:
            return None
        if not self.ids_change and hand_in.id in self.by_id:
            return self.by_id[hand_in.id]
        if self.lms == FOLDER:
            student = hand_in.id if hand_in.id in self.students else self._student_by_login(hand_in)
            return None if student in self.holders else student
        owners = self._account_owners(hand_in.id)
        if self.has_stable_ids:  # A login can be reissued, but such an id cannot.
            owners = {student for student in owners if not self.history[student]}
        if len(owners) == 1:
            (student,) = owners
            held = self.holders.get(student)
            return student if not held or set(held.accounts) & set(accounts) else None
        return self._student_by_name(hand_in, accounts) if self.ids_change else None

    def _student_by_login(self, hand_in: HandIn) -> str | None:
        """Work that came by e-mail may be named after a login or an address in the sheet."""
        login = hand_in.id.casefold()
        owners = self.by_account[login] or self.by_address_start[login]
        from_sheets = [student for student in owners if self.history[student]]
        if len(from_sheets) != 1:
            return None
        reason = "named after this student's login or address in the sheet"
        self.remarks.add(f"{from_sheets[0]}: {hand_in}", reason)
        return from_sheets[0]

    def _student_by_name(self, hand_in: HandIn, accounts: list[str]) -> str | None:
        name = name_words(hand_in.name)
        unsettled_namesakes = self.namesakes[name] - {hand_in.id} - self.here.keys()
        candidates = [
            student
            for student in sorted(self.by_name[name])
            if student not in self.holders and not (accounts and self._accounts(student))
        ]
        if not candidates:
            return None
        if len(candidates) == 1 and all(map(self._account_owners, unsettled_namesakes)):
            if not accounts:
                self.remarks.add(candidates[0], _BY_NAME)
            return candidates[0]
        cause = f"this could be {' or '.join(candidates)}, or a namesake"
        if hand_in.id not in self.people:
            raise Unsettled(f"{cause}: collect again with --sheet and a fresh grading worksheet")
        earlier = [known.assignment for student in candidates for known in self.history[student]]
        if accounts and earlier:
            raise Unsettled(f"{cause}: collect {earlier[-1]} again with its --sheet, then this")
        return None

    def _new_student(self, hand_in: HandIn) -> str:
        """Make an id that no one has, adding a suffix where a namesake has the plain one."""
        if not self.platform:
            student, suffix = safe_id(hand_in.name), digest([hand_in.id])[:4]
        elif hand_in.anonymous:
            student, suffix = safe_id(f"anon-{hand_in.id.removeprefix('anon_')}".lower()), "2"
        else:
            student = self.platform.student_id(hand_in.id, hand_in.name)
            suffix = "2" if self.has_stable_ids else hand_in.id
        has_namesake = hand_in.name and len(self.namesakes[name_words(hand_in.name)]) > 1
        if (self.ids_change and has_namesake) or student.casefold() in self.taken:
            student += f"-{suffix}"
            while student.casefold() in self.taken:
                student += "x"
            reason = "kept apart from another student of that name"
            self.remarks.add(f"{student}: {hand_in}", reason)
        self.taken.add(student.casefold())
        return student

    def _describe(self, known: KnownId, person: Person | None, renamed: bool) -> None:
        """Fill in the gradebook's row. What the instructor has typed there stays."""
        if known.student not in self.rows:
            self.rows[known.student] = api.Student(id=known.student)
            self.session.add(self.rows[known.student])
        row = self.rows[known.student]
        lacks_name = not row.first_name and (row.last_name or known.name) == known.name
        if renamed or lacks_name:
            name = person.name if person and person.name else known.name
            if self.platform:
                first, last = self.platform.split_name(name)
            else:
                first, _, last = name.rpartition(" ")
            if self.platform or known.name != known.student:
                row.first_name, row.last_name = first or None, last or None
        if self.platform and self.has_stable_ids and self.platform.is_id(known.id):
            row.lms_user_id = row.lms_user_id or known.id
        elif known.accounts and not known.apart:
            addresses = [account for account in known.accounts if "@" in account]
            row.lms_user_id = row.lms_user_id or known.accounts[0]
            if addresses and not row.email:
                row.email = addresses[0]
