"""Time `course mark` on a class of any size: python scripts/benchmark_marking.py DEMO SIZE

DEMO is a folder that `course demo` made. Its graded work on one assignment is copied, files and
gradebook rows alike, until the class has SIZE students. It needs `chromium` on the PATH.
"""

import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
from openpyxl import load_workbook
from playwright.sync_api import sync_playwright

ASSIGNMENT = "01_iqr"
COURSE = Path(sys.executable).with_name("course")
MOST_ANSWERS = 200
# For each table: which rows belong to a student, and the columns that a copy must have anew.
NOTEBOOKS = "SELECT id FROM submitted_notebook WHERE assignment_id IN ({})"
SUBMISSIONS = (
    "SELECT s.id FROM submitted_assignment s JOIN assignment a ON a.id = s.assignment_id "
    "WHERE s.student_id = :student AND a.name = :assignment"
)
TABLES = {
    "student": ("id = :student", ["id"]),
    "submitted_assignment": (f"id IN ({SUBMISSIONS})", ["id", "student_id"]),
    "submitted_notebook": (f"assignment_id IN ({SUBMISSIONS})", ["id", "assignment_id"]),
    "grade": (f"notebook_id IN ({NOTEBOOKS.format(SUBMISSIONS)})", ["id", "notebook_id"]),
    "comment": (f"notebook_id IN ({NOTEBOOKS.format(SUBMISSIONS)})", ["id", "notebook_id"]),
    "coursekit_record": ("student = :student AND assignment = :assignment", ["student"]),
}
# Resolves to the milliseconds from the next Enter until the next answer has been painted.
WATCH = """() => {
  window.wait = new Promise((resolve) => addEventListener("keydown", (key) => {
    const painted = () => setTimeout(() => resolve(performance.now() - key.timeStamp));
    new MutationObserver(() => requestAnimationFrame(painted))
      .observe(document.getElementById("receipt"), {childList: true});
  }, {once: true, capture: true}));
}"""


def enlarge(root: Path, size: int) -> None:
    """Copy the class's students in turn until there are ``size``."""
    originals = sorted(path.parent.name for path in root.glob(f"submitted/*/{ASSIGNMENT}"))
    with closing(sqlite3.connect(root / "gradebook.db")) as database, database:
        for number in range(len(originals), size):
            student = originals[number % len(originals)]
            for step in "submitted", "autograded":
                copy = root / step / f"{student}-{number}" / ASSIGNMENT
                shutil.copytree(root / step / student / ASSIGNMENT, copy)
            for table, (owned, renamed) in TABLES.items():
                columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                values = [f"{c} || '-{number}'" if c in renamed else f'"{c}"' for c in columns]
                database.execute(
                    f"INSERT INTO {table} SELECT {', '.join(values)} FROM {table} WHERE {owned}",
                    {"student": student, "assignment": ASSIGNMENT},
                )


def time_page(root: Path) -> None:
    """Start the page, and mark answers with two rubric keys and Enter."""
    command = [COURSE, "mark", ASSIGNMENT, "--no-browser", "--port", "0"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = filter(None, (re.search(r"http://\S+", line) for line in server.stdout))
                page.goto(next(found)[0])
                page.click("a.first >> nth=-1")
                page.wait_for_selector("#desk")
                wall, at_start = time.perf_counter() - started, cpu_of(server.pid)
                print(f"To the first answer: {wall:.1f} s, {at_start:.1f} s of the server's CPU")
                waits = []
                while len(waits) < MOST_ANSWERS and page.is_visible("#desk"):
                    page.keyboard.type("13")
                    page.evaluate(WATCH)
                    page.keyboard.press("Enter")
                    waits.append(page.evaluate("window.wait"))
                each = 1000 * (cpu_of(server.pid) - at_start) / len(waits)
            finally:
                server.terminate()
    median, slow = statistics.median(waits), sorted(waits)[int(0.95 * len(waits))]
    print(f"Enter to the next answer, {len(waits)} times: {median:.0f} ms, 95% in {slow:.0f} ms")
    print(f"The server's CPU for each: {each:.0f} ms")


def cpu_of(process: int) -> float:
    """The seconds of CPU that a process has used, with those of its children that have ended."""
    return sum(psutil.Process(process).cpu_times()[:4])


def time_workbooks(root: Path) -> None:
    """Split among three markers, fill in every line, and import."""
    timed(root, "mark", ASSIGNMENT, "--split", "first,second,third")
    for path in root.glob("workbooks/*.xlsx"):
        book = load_workbook(path)
        for sheet in book.worksheets[1:]:
            for row in sheet.iter_rows(min_row=2):
                row[2].value = 1
        book.save(path)
    timed(root, "mark", "--import", "workbooks")


def timed(root: Path, *arguments: str) -> None:
    """Run a command, and print its time and the first line that it printed."""
    started, before = time.perf_counter(), cpu_of(os.getpid())
    printed = subprocess.check_output([COURSE, *arguments], cwd=root, text=True).splitlines()[0]
    wall, cpu = time.perf_counter() - started, cpu_of(os.getpid()) - before
    print(f"course {' '.join(arguments)}: {wall:.1f} s, {cpu:.1f} s of CPU ({printed})")


def main(demo: str, size: str) -> None:
    """Time the page and then the workbooks, each on the unmarked class."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(demo, Path(scratch) / "class"))
        enlarge(root, int(size))
        unmarked = (root / "gradebook.db").read_bytes()
        time_page(root)
        (root / "gradebook.db").write_bytes(unmarked)
        time_workbooks(root)


if __name__ == "__main__":
    main(*sys.argv[1:])
