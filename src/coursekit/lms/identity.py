"""Decide which student each hand-in belongs to. In doubt, two people are never made one."""

import re
import unicodedata
from collections import defaultdict

from nbgrader import api
from sqlalchemy.orm import Session

from coursekit.core.course import Course
from coursekit.core.files import digest
from coursekit.lms.layouts import HandIn
from coursekit.lms.notes import Notes
from coursekit.lms.register import Entry, read_register, write_register
from coursekit.lms.sheet import Person, is_letter, same_name, words
from coursekit.lms.versions import withdraw

BY_NAME = "known from an earlier assignment by name alone, which --sheet would confirm"
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class Unsettled(Exception):
    """It cannot be told whose work this is. The message gives the cause and the fix."""


def safe_id(name: str) -> str:
    """Readable in any script, and harmless as a folder, in a glob, a pattern or a URL."""
    name = unicodedata.normalize("NFKC", name).replace("'", "").replace("’", "")
    name = re.sub(r"-+", "-", "".join(c if is_letter(c) or c in "._@" else "-" for c in name))
    name = name.replace(".-", "-").lstrip("-.")[:40].rstrip("-.") or "student"
    return f"student-{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


class Identities:
    """Everyone the course knows, from the register and the gradebook, for one download."""

    def __init__(
        self,
        course: Course,
        session: Session,
        assignment: str,
        hand_ins: list[HandIn],
        sheet: dict[str, Person],
        notes: Notes,
    ) -> None:
        self.course, self.session, self.assignment = course, session, assignment
        self.sheet, self.notes, self.lms = sheet, notes, hand_ins[0].lms
        self.entries = read_register(course)
        self.rows = {row.id: row for row in session.query(api.Student)}
        self.students = {*self.rows, *(entry.student for entry in self.entries)}.union(
            *map(course.students, course.assignments())
        )
        self.taken = {student.casefold() for student in self.students}

        ours = [entry for entry in self.entries if entry.lms == self.lms]
        self.here = {entry.id: entry for entry in ours if entry.assignment == assignment}
        self.holders = {entry.student: entry for entry in self.here.values()}
        self.by_upload = {entry.upload: entry for entry in self.here.values() if entry.upload}
        self.by_id = {entry.id: entry.student for entry in ours if not entry.apart}
        self.history: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.lms != "folder":
                self.history[entry.student].append(entry)
        self.by_account: dict[str, set[str]] = defaultdict(set)
        self.by_name: dict[frozenset[str], set[str]] = defaultdict(set)
        for student in self.students:
            self._index(student)
        self.namesakes: dict[frozenset[str], set[str]] = defaultdict(set)
        everyone: list[HandIn | Person] = [*hand_ins, *sheet.values()]
        for other in everyone:
            self.namesakes[words(other.name)].add(other.id)

    def _index(self, student: str) -> None:
        row, history = self.rows.get(student), self.history[student]
        names = [entry.name for entry in history if not entry.apart]
        accounts = self._accounts(student)
        if not history:  # from a roster, the exchange or a plain folder
            accounts.add(student.casefold())
            names += [f"{row.first_name or ''} {row.last_name or ''}"] if row else []
            if row and row.lms_user_id and self.lms == "canvas":
                self.by_id.setdefault(row.lms_user_id, student)
                return
        for account in accounts:
            self.by_account[account].add(student)
        for name in filter(None, map(words, names)):
            self.by_name[name].add(student)

    def _accounts(self, student: str) -> set[str]:
        found = {a for entry in self.history[student] if not entry.apart for a in entry.accounts}
        row = self.rows.get(student)
        return found | {row.email.casefold()} if row and row.email else found

    def _owners(self, lms_id: str) -> set[str]:
        accounts = self.sheet[lms_id].accounts if lms_id in self.sheet else []
        return {student for account in accounts for student in self.by_account[account]}

    def student_for(self, hand_in: HandIn) -> str:
        person = self.sheet.get(hand_in.id)
        if person and self.lms == "moodle" and not same_name(person.name, hand_in.name):
            raise Unsettled(
                "the worksheet gives this participant id to someone else: download both again "
                "(group submissions are not supported)"
            )
        accounts = person.accounts if person else []
        entry = self.here.get(hand_in.id)
        if entry and self.lms == "moodle" and not entry.accounts and not entry.apart:
            entry = self._confirmed(entry, accounts)
        entry = entry or self._enter(hand_in, accounts)
        renamed = not same_name(entry.name, hand_in.name)
        if renamed:
            self.notes.add(f"{entry.student}: {hand_in}", "the same LMS id under a new name")
        entry.name, entry.accounts = hand_in.name or entry.name, accounts or entry.accounts
        entry.upload = hand_in.order if hand_in.anonymous and self.lms == "canvas" else entry.upload
        self._describe(entry, person, renamed)
        return entry.student

    def _confirmed(self, entry: Entry, accounts: list[str]) -> Entry | None:
        """Check a match that rested on a name, now that there may be a worksheet."""
        known = self._accounts(entry.student)
        if not accounts or not known or known & set(accounts):
            return entry
        graded = self.session.query(api.SubmittedAssignment).filter_by(student_id=entry.student)
        if any(submission.assignment.name == self.assignment for submission in graded):
            entry.apart = True
            self.notes.add(
                f"{entry.student}: {accounts[0]}",
                "filed under a namesake and graded there, so it stays; the mark is still exported "
                "to the right participant",
            )
            return entry
        withdraw(self.course, self.assignment, entry.student)
        self.notes.add(entry.student, "held a namesake's work, which has now been moved")
        self.entries.remove(entry)
        del self.here[entry.id], self.holders[entry.student]
        return None

    def _enter(self, hand_in: HandIn, accounts: list[str]) -> Entry:
        unmasked = self.by_upload.get(hand_in.order) if self.lms == "canvas" else None
        if unmasked:
            student = unmasked.student
        else:
            student = self._known(hand_in, accounts) or self._new_id(hand_in)
        apart = hand_in.anonymous or bool(unmasked)
        entry = Entry(self.assignment, self.lms, hand_in.id, student, apart=apart)
        self.entries.append(entry)
        self.holders[student] = self.here[entry.id] = entry
        return entry

    def _known(self, hand_in: HandIn, accounts: list[str]) -> str | None:
        if hand_in.anonymous:
            return None
        if self.lms != "moodle" and hand_in.id in self.by_id:
            return self.by_id[hand_in.id]
        if self.lms == "folder":
            return (
                hand_in.id
                if hand_in.id in self.students and hand_in.id not in self.holders
                else None
            )
        owners = self._owners(hand_in.id)
        if self.lms == "canvas":  # A login can be reissued, but a user id cannot.
            owners = {student for student in owners if not self.history[student]}
        if len(owners) == 1:
            held = self.holders.get(student := min(owners))
            return student if not held or set(held.accounts) & set(accounts) else None
        return self._by_name(hand_in, accounts) if self.lms == "moodle" else None

    def _by_name(self, hand_in: HandIn, accounts: list[str]) -> str | None:
        name = words(hand_in.name)
        others = [i for i in self.namesakes[name] if i != hand_in.id and i not in self.here]
        candidates = [
            student
            for student in sorted(self.by_name[name])
            if student not in self.holders and not (accounts and self._accounts(student))
        ]
        if not candidates:
            return None
        if len(candidates) == 1 and all(map(self._owners, others)):
            if not accounts:
                self.notes.add(candidates[0], BY_NAME)
            return candidates[0]
        doubt = f"this could be {' or '.join(candidates)}, or a namesake"
        if hand_in.id not in self.sheet:
            raise Unsettled(f"{doubt}: collect again with --sheet and a fresh grading worksheet")
        earlier = [entry.assignment for student in candidates for entry in self.history[student]]
        if accounts and earlier:
            raise Unsettled(f"{doubt}: collect {earlier[-1]} again with its --sheet, then this")
        return None

    def _new_id(self, hand_in: HandIn) -> str:
        if self.lms == "folder":
            student, mark = safe_id(hand_in.name), digest([hand_in.id])[:4]
        elif hand_in.anonymous:
            student, mark = safe_id(f"anon-{hand_in.id.removeprefix('anon_')}".lower()), "2"
        elif self.lms == "canvas":
            student, mark = f"{safe_id(hand_in.name)}-{hand_in.id}", "2"
        else:
            student, mark = safe_id(hand_in.name.lower()), hand_in.id
        twins = (
            self.lms == "moodle" and hand_in.name and len(self.namesakes[words(hand_in.name)]) > 1
        )
        if twins or student.casefold() in self.taken:
            student += f"-{mark}"
            while student.casefold() in self.taken:
                student += "x"
            self.notes.add(f"{student}: {hand_in}", "kept apart from another student of that name")
        self.taken.add(student.casefold())
        return student

    def _describe(self, entry: Entry, person: Person | None, renamed: bool) -> None:
        """Fill in the gradebook's row. What the instructor has typed there stays."""
        if entry.student not in self.rows:
            self.rows[entry.student] = api.Student(id=entry.student)
            self.session.add(self.rows[entry.student])
        row = self.rows[entry.student]
        if renamed or (not row.first_name and (row.last_name or entry.name) == entry.name):
            if self.lms == "canvas":
                last, _, first = (person.name if person else entry.name).partition(", ")
            else:
                first, _, last = (person and person.name or entry.name).rpartition(" ")
            if self.lms != "folder" or entry.name != entry.student:
                row.first_name, row.last_name = first or None, last or None
        if self.lms == "canvas" and entry.id.isdecimal():
            row.lms_user_id = row.lms_user_id or entry.id
        elif entry.accounts and not entry.apart:
            row.lms_user_id = row.lms_user_id or entry.accounts[0]
            row.email = row.email or next((a for a in entry.accounts if "@" in a), None)

    def save(self) -> None:
        write_register(self.course, self.entries)
        self.session.commit()
