"""Personal cases: who typed an id that is not their own, and who shares a case with whom."""

from nbgrader import api

from coursekit.core.course import Course
from coursekit.core.known_ids import read_known_ids
from coursekit.gradebook.schema import open_gradebook
from coursekit.grading.results import PersonalCase

_MOST_NAMED = 5


def own_ids(course: Course) -> dict[str, set[str]]:
    """All that each student is known by, in lower case: ids, logins, addresses and name."""
    person = api.Student
    known: dict[str, list[str | None]] = {}
    with open_gradebook(course) as session:
        columns = person.id, person.lms_user_id, person.email, person.first_name, person.last_name
        for student, lms_id, email, first, last in session.query(*columns):
            known[student] = [student, lms_id, email, f"{first or ''} {last or ''}"]
    for entry in read_known_ids(course):
        known.setdefault(entry.student, [entry.student]).extend(entry.accounts)

    ids = {}
    for student, texts in known.items():
        whole = {_plain(text) for text in texts if text}
        before_the_at = {text.partition("@")[0] for text in whole}
        ids[student] = (whole | before_the_at) - {""}
    return ids


def foreign_ids(cases: dict[str, PersonalCase], ids: dict[str, set[str]]) -> dict[str, str]:
    """Return a sentence on each student whose case comes from an id not known as theirs.

    Args:
        cases: The personal case of each student in one assignment.
        ids: What ``own_ids`` returned.
    """
    owners: dict[str, list[str]] = {}
    for student, texts in ids.items():
        for text in texts:
            owners.setdefault(text, []).append(student)
    sentences = {}
    for student, case in cases.items():
        known_as = owners.get(_plain(case.typed_id), [])
        if not case.typed_id:
            sentences[student] = "The id could not be read: look at the notebook."
        elif student not in known_as:
            whose = f"belongs to {_listed(known_as)}" if known_as else "is not on the roster"
            sentences[student] = f"Typed “{case.typed_id}”, which {whose}."
    return sentences


def shared_cases(cases: dict[str, PersonalCase]) -> dict[str, str]:
    """Return a sentence on each student whose case another student has too."""
    holders: dict[str, list[str]] = {}
    for student, case in cases.items():
        if case.name:
            holders.setdefault(case.name, []).append(student)
    sentences = {}
    for name, students in holders.items():
        for student in students:
            if others := [other for other in students if other != student]:
                sentences[student] = f"Shares {name} with {_listed(others)}."
    return sentences


def _plain(text: str) -> str:
    return " ".join(text.split()).casefold()


def _listed(students: list[str]) -> str:
    more = len(students) - _MOST_NAMED
    return ", ".join(students[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
