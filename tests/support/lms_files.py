"""Downloads and sheets of simulated students, laid out as Canvas's and Moodle's source does it."""

import contextlib
import csv
import io
import re
import zipfile

from click.testing import CliRunner

from coursekit.cli import main

MOODLE_HEADERS = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "de": "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
    "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),"
    "Feedback als Kommentar",
}
_MOODLE_CELLS = {
    "en": ("Participant ", "Submitted for grading", "Yes", "Monday, 4 March 2024, 10:15 AM"),
    "de": ("Teilnehmer/in", "Zur Bewertung abgegeben", "Ja", "Montag, 4. März 2024, 10:15"),
}


def run(tiny, *arguments, status=0):
    """`course ...` in this process, which saves importing nbgrader for every call."""
    with contextlib.chdir(tiny.root):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def canvas_name(sortable_name, user, attachment, file="tiny.ipynb", late=False):
    name = re.sub(r"[\s!-/:-@]", "", sortable_name.lower())
    return f"{name}_{'LATE_' * late}{user}_{attachment}_{file}"


def moodle_name(full_name, participant, file="tiny.ipynb", separator="/"):
    return f"{full_name}_{participant}_assignsubmission_file{separator}{file}"


def zipped(path, files, day=1):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, (2024, 3, day, 12, 0, 0))
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def unpacked(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def saved(path, rows, **dialect):
    path.write_bytes(as_csv(rows, **dialect).encode())
    return path


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def canvas_sheet(people, titles=("tiny (501)",), points="24.00"):
    """``people`` are (sortable name, user id, mark so far). Marks start in column 5."""
    about = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    count = len(titles)
    return [
        [*about, *titles, "Assignments Current Score", "Current Score (2024)"],
        [*[""] * 5, *["Manual Posting"] * count, "", ""],
        ["    Points Possible", *[""] * 4, *[points] * count, "(read only)", "(read only)"],
        *(
            [name, str(user), f"00{user}", f"login{user}", "A", *[mark] * count, "50.00", "50.00"]
            for name, user, mark in people
        ),
    ]


def moodle_sheet(people, language="en", points="24.00"):
    """``people`` are (full name, participant id, e-mail address). Marks are in column 4."""
    prefix, status, yes, time = _MOODLE_CELLS[language]
    return [
        MOODLE_HEADERS[language].split(","),
        *(
            [f"{prefix}{participant}", name, email, status, "", points, yes, time, "-", ""]
            for name, participant, email in people
        ),
    ]


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def work(tiny, assignment="tiny"):
    """Each student's notebook."""
    found = (tiny.root / "submitted").glob(f"*/{assignment}/*.ipynb")
    return {path.parts[-3]: path.read_text() for path in found}


def kept(tiny):
    return sorted(path.read_text() for path in (tiny.root / "collected").rglob("*.ipynb"))
