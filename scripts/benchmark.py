"""Time `course` against plain nbgrader, in one run, and print the table of docs/speed.md.

Run it on an otherwise idle Linux machine. It works in a temporary folder.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from nbgrader.api import Gradebook

from coursekit.authoring.simulate import simulate_class
from coursekit.commands.init import init_course
from coursekit.core.course import Course
from coursekit.core.machine import cores
from coursekit.gradebook.reader import read_marks
from coursekit.notebook.blueprint import load_assignment

OTHER_COMMANDS = [
    "grade A",
    "due A 2030-01-01 --zone UTC",
    "penalty A --per-day 10",
    "feedback A",
    "report A",
    "missing A",
    "term",
    "export A",
]
CORE_MODULES = 7  # the project and the electives are left out
BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
# Every cell, hidden tests and figures included, twice over in one IPython; the second is timed.
FLOOR = """
import json, sys, time
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
shell = InteractiveShell.instance()
shell.showtraceback = shell.enable_gui = lambda *args, **kwargs: None
shell.run_cell("%matplotlib inline")
notebooks = json.load(sys.stdin)
for batch in notebooks[:12], notebooks:
    began = time.process_time()
    for cells in batch:
        shell.user_ns.clear()
        shell.init_user_ns()
        with capture_output():
            for cell in cells:
                shell.run_cell(cell)
print((time.process_time() - began) / len(notebooks))
"""


@dataclass
class Timing:
    seconds: float
    peak_mb: float = 0


def timed(*commands: tuple[Path, Sequence[str]], memory: bool = False) -> Timing:
    """Run commands side by side. Memory is the peak of all their processes' summed PSS."""
    with tempfile.TemporaryFile("w+") as log:
        began, peak = time.perf_counter(), 0
        running = [
            subprocess.Popen(
                [BIN / words[0], *words[1:]], cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log
            )
            for folder, words in commands
        ]
        for process in running:
            while process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1 if memory else None)
                peak = max(peak, memory_of_children()) if memory else 0
        seconds = time.perf_counter() - began
        if any(process.returncode for process in running):
            log.seek(0)
            raise SystemExit(log.read())
    print(
        f"{seconds:7.2f} s  {' '.join(commands[0][1])}  in {commands[0][0].name}", file=sys.stderr
    )
    return Timing(seconds, peak / 2**20)


def memory_of_children() -> int:
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += child.memory_full_info().pss
    return total


def errors_and_figures(notebook: Path) -> dict[str, tuple[set[str], int]]:
    """For each of the instructor's code cells, the names of its errors and its number of figures."""
    found = {}
    for cell in json.loads(notebook.read_text())["cells"]:
        if "outputs" in cell and (name := cell["metadata"].get("nbgrader", {}).get("grade_id")):
            errors = {output["ename"] for output in cell["outputs"] if "ename" in output}
            figures = sum("image/png" in output.get("data", {}) for output in cell["outputs"])
            found[name] = errors, figures
    return found


class Bench:
    def __init__(self, top: Path, size: int, sample: int, seed: int) -> None:
        self.top, self.size, self.sample, self.seed = top, size, sample, seed
        init_course(top / "class")
        self.course = Course.open(top / "class")
        self.names = self.course.assignments()[:CORE_MODULES]
        simulate_class(self.course, self.names, size, seed=seed)
        self.students = self.course.students(self.names[0])

    def copy(self, label: str, students: list[str], *, plain: bool) -> Path:
        """A released course with these students' work. A plain one has no configuration."""
        folder = self.top / label
        init_course(folder)
        for student in students:
            shutil.copytree(
                self.course.root / "submitted" / student, folder / "submitted" / student
            )
        if plain:
            (folder / "nbgrader_config.py").unlink()
            (folder / "nbgrader_config.json").unlink()
        release = (
            ["nbgrader", "generate_assignment", "*", "--force"] if plain else ["course", "release"]
        )
        timed((folder, release))
        return folder

    def scaled(self, one: float, several: float, count: int, wanted: int) -> float:
        """Plain nbgrader's time for ``wanted`` submissions, counting its start-up once."""
        return one + (several - one) / (count - 1) * (wanted - 1)

    def floor(self, name: str) -> float:
        (blueprint,) = load_assignment(self.course, name).notebooks
        notebooks = []
        for student in self.students[:60]:
            path = self.course.submitted(name, student) / f"{name}.ipynb"
            cells = zip(blueprint.slots, json.loads(path.read_text())["cells"], strict=True)
            notebooks.append(
                [
                    (cell if slot.is_answer else slot.cell)["source"]
                    for slot, cell in cells
                    if slot.is_code
                ]
            )
        single = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        command, given = [sys.executable, "-c", FLOOR], json.dumps(notebooks)
        printed = subprocess.check_output(command, input=given, text=True, env=os.environ | single)
        return float(printed.split()[-1]) / cores()

    def differing_marks(self, plain: Path, ours: Path) -> tuple[int, int]:
        same = []
        with Gradebook(f"sqlite:///{plain}/gradebook.db") as gradebook:
            for name in self.names:
                for mark in read_marks(Course.open(ours), name)[: self.sample]:
                    grades = gradebook.find_submission_notebook(name, name, mark.student).grades
                    theirs = {(name, grade.name): grade.auto_score for grade in grades}
                    same.append(theirs == {key: cell.score for key, cell in mark.cells.items()})
        return same.count(False), len(same)

    def refuse_other_outputs(self, plain: Path, ours: Path) -> None:
        """A grader that fails to draw is quick. Stop unless ours shows all that nbgrader's does."""
        for baseline in sorted(plain.glob("autograded/simulated-0*/*/*.ipynb")):
            graded = ours / baseline.relative_to(plain)
            wanted, got = errors_and_figures(baseline), errors_and_figures(graded)
            for cell, (errors, figures) in got.items():
                if not errors <= wanted[cell][0] or figures != wanted[cell][1]:
                    raise SystemExit(
                        f"{graded.relative_to(ours)}, {cell}: errors and figures are "
                        f"{got[cell]}, but plain nbgrader's are {wanted[cell]}."
                    )

    def other_commands(self, large: Path) -> None:
        """Time the rest of a week on 12 students and on the large class, which has been graded."""
        first, small = self.names[0], self.copy("small", self.students[:12], plain=False)
        timed((small, ["course", "grade", first]))
        print("\n| Seconds | 12 students | The large class |\n|---|--:|--:|")
        for command in OTHER_COMMANDS:
            words = ["course", *command.replace("A", first).split()]
            few, many = (timed((folder, words)).seconds for folder in (small, large))
            print(f"| `course {command}` | {few:.1f} | {many:.1f} |")

    def run(self, large: int) -> None:
        first, size, sample = self.names[0], self.size, self.students[: self.sample]
        alone = self.copy("plain-one", sample[:1], plain=True)
        plain = self.copy("plain", sample, plain=True)
        halves = [self.copy(f"plain-half-{n}", sample[n::2], plain=True) for n in (0, 1)]
        whole, apart = (self.copy(label, self.students, plain=False) for label in ("all", "each"))

        one, serial, paired, ours, floors = {}, {}, {}, {}, {}
        for name in self.names:
            autograde = ["nbgrader", "autograde", name]
            one[name] = timed((alone, autograde)).seconds
            serial[name] = self.scaled(
                one[name], timed((plain, autograde)).seconds, len(sample), size
            )
            both = timed(*((half, autograde) for half in halves)).seconds
            paired[name] = self.scaled(one[name], both, len(sample) // 2, size // 2)
            ours[name] = timed((apart, ["course", "grade", name])).seconds
            floors[name] = self.floor(name)
            self.refuse_other_outputs(plain, apart)
        together = timed((whole, ["course", "grade"])).seconds
        self.refuse_other_outputs(plain, whole)
        again = timed((whole, ["course", "grade"])).seconds
        cold = timed(
            (self.copy("one", sample[:1], plain=False), ["course", "grade", first])
        ).seconds
        pages = ["nbgrader", "generate_feedback", first]
        one_page, some_pages = (timed((folder, pages)).seconds for folder in (alone, plain))
        plain_pages = self.scaled(one_page, some_pages, len(sample), size)
        our_pages = timed((apart, ["course", "feedback", first])).seconds
        helped = timed((whole, ["course", "--help"])).seconds

        print(
            f"{size} simulated students, {cores()} cores; plain nbgrader on {len(sample)} of them.\n"
        )
        print("| | Plain nbgrader | `course` | Ratio | Target |\n|---|--:|--:|--:|--:|")
        for label, theirs, mine, target in [
            (f"`{first}`", serial[first], ours[first], 15),
            ("All seven assignments", sum(serial.values()), together, 15),
            ("All, against two nbgraders side by side", sum(paired.values()), together, 3),
            ("One submission, from a cold start", one[first], cold, 1),
            (f"Feedback for `{first}`", plain_pages, our_pages, 2),
        ]:
            print(
                f"| {label} | {theirs:.1f} s | {mine:.1f} s | **{theirs / mine:.1f}×** | {target}× |"
            )
        print(f"| A second run of all, nothing changed | | {again:.1f} s | | under 3 s |")
        print(f"| `course --help` | | {helped:.2f} s | | under 0.3 s |")
        if large:
            init_course(self.top / "large")
            simulate_class(Course.open(self.top / "large"), [first], large, seed=self.seed)
            big = timed((self.top / "large", ["course", "grade", first]), memory=True)
            growth = f"{big.seconds / ours[first]:.1f}× the time of {size}"
            print(
                f"| {large} students, `{first}` | | {big.seconds:.0f} s | {growth} | at most 11× |"
            )
            print(f"| Their peak memory, all processes | | {big.peak_mb:.0f} MB | | under 2 GB |")

        print(
            "\n| Seconds a submission | Plain nbgrader | `course` | Floor | Above the floor (at most 0.1) |"
        )
        print("|---|--:|--:|--:|--:|")
        for name in self.names:
            each, floor = ours[name] / size, floors[name]
            print(
                f"| `{name}` | {serial[name] / size:.2f} | {each:.3f} | {floor:.3f} | {each - floor:.3f} |"
            )
        if large:
            self.other_commands(self.top / "large")
        differing, compared = self.differing_marks(plain, whole)
        print(f"\nMarks differ from plain nbgrader's in {differing} of {compared} submissions.")
        if differing:
            raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--sample", type=int, default=8, help="for plain nbgrader; even, 4 or more")
    parser.add_argument("--large", type=int, default=2000, help="the big class; 0 leaves it out")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    compileall.compile_dir(Path(__file__).resolve().parents[1] / "src", quiet=1)
    with tempfile.TemporaryDirectory() as top:
        Bench(Path(top), options.students, options.sample, options.seed).run(options.large)


if __name__ == "__main__":
    main()
