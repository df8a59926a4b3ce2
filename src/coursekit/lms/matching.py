"""Pair marks with the rows of a sheet: by id, never by name."""

from collections import defaultdict

from nbgrader import api

from coursekit.core.course import Course
from coursekit.gradebook.reader import Mark
from coursekit.gradebook.schema import open_gradebook
from coursekit.lms.notes import Notes
from coursekit.lms.register import Entry, read_register
from coursekit.lms.sheet import Person, Sheet, same_name

_NO_ROW = {
    "canvas": "not in the sheet: export the gradebook again, with every section",
    "moodle": "not in the sheet: download this assignment's worksheet again, with every group",
    "anonymous": "collected anonymously: once Canvas shows the names, download and collect again",
    "unknown": "no id, login or e-mail address in the sheet is this student's: enter theirs as the "
    "e-mail address in formgrader's Manage Students",
}


def label(mark: Mark) -> str:
    return f"{mark.student} ({mark.name})" if mark.name else mark.student


def match(
    course: Course, marks: list[Mark], sheet: Sheet, left: Notes, notes: Notes
) -> dict[Person, Mark]:
    """Whoever has no partner, on either side, is added to ``left``."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    register = read_register(course)
    # An id made from someone's name may be another person's login.
    coined = {entry.student for entry in register if entry.lms != "folder"}
    for entry in register:
        if (entry.assignment, entry.lms) == (marks[0].assignment, sheet.lms):
            entries[entry.student].append(entry)
    with open_gradebook(course) as session:
        emails = {row.id: row.email for row in session.query(api.Student.id, api.Student.email)}
    by_id = {person.id: person for person in sheet.people}
    by_account: dict[str, set[Person]] = defaultdict(set)
    for person in sheet.people:
        logins = [account.partition("@")[0] for account in person.accounts]
        for account in [*person.accounts, *logins, *[person.id] * (sheet.lms == "canvas")]:
            by_account[account].add(person)

    claims: dict[Person, list[Mark]] = defaultdict(list)
    for mark in marks:
        if own := entries[mark.student]:
            found = {by_id[entry.id] for entry in own if entry.id in by_id}
            why = "anonymous" if own[-1].id.startswith("anon_") else sheet.lms
        elif sheet.lms == "canvas" and mark.lms_id.isdecimal():
            found, why = {by_id[mark.lms_id]} if mark.lms_id in by_id else set(), "canvas"
        else:
            login = "" if mark.student in coined else mark.student
            keys = {key.casefold() for key in (login, mark.lms_id, emails.get(mark.student)) if key}
            found, why = {person for key in keys for person in by_account[key]}, "unknown"
            for person in found:
                if len(found) == 1 and not keys & {person.id, *person.accounts}:
                    notes.add(f"{label(mark)}: {person}", "matched by an address's part before @")
        if not found:
            left.add(label(mark), _NO_ROW[why])
        elif len(found) > 1:
            rows = " and ".join(sorted(map(str, found)))
            left.add(f"{label(mark)}: {rows}", "fits several rows: enter the mark by hand")
        elif sheet.lms == "moodle" and own and not _agrees(own[-1], person := next(iter(found))):
            left.add(
                f"{label(mark)}: {person}",
                "the sheet has another name for this participant id: check that it is this "
                "assignment's worksheet, and collect a fresh download",
            )
        else:
            claims[found.pop()].append(mark)

    for person in sheet.people:
        if len(rivals := claims[person]) > 1:
            left.add(
                f"{person}: {' and '.join(mark.student for mark in rivals)}",
                "several students fit this row: enter the mark by hand",
            )
        elif not rivals:
            left.add(str(person), "in the sheet, but with no submission here")
    return {person: rivals[0] for person, rivals in claims.items() if len(rivals) == 1}


def _agrees(entry: Entry, person: Person) -> bool:
    """A Moodle group's id, or an id from another site, can equal a participant's by chance."""
    if entry.accounts and person.accounts:
        return bool(set(entry.accounts) & set(person.accounts))
    return same_name(entry.name, person.name)
