"""Grade the novice mistakes in tests/novices/, and count the labels of what they are told.

    python scripts/measure_hints.py [MODULE]...

Each file lists mistakes, with the answer's `cell`, the `mistake` in words, and the `code`. This
adds the `points` earned and what the student is `told`. A reader then gives the `label`:

    specific    something true that names the mistake, or points at the line or value to mend
    generic     only what failed, or what the check asks for
    misleading  a cause or a remedy that is not true of this code

A label belongs to the words that were told, so it is emptied if they change. An answer that earns
full marks is told nothing, and is counted apart.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from coursekit.authoring.bank import Answer
from coursekit.authoring.trials import Trial, one_exercise
from coursekit.core.course import Course
from coursekit.grading.diagnosis import check_results
from coursekit.grading.job import Job
from coursekit.grading.pool import local_pool
from coursekit.grading.results import Check
from coursekit.grading.submission import run_notebook
from coursekit.notebook.blueprint import load_assignment

ROOT = Path(__file__).resolve().parents[1]
MISTAKES = ROOT / "tests" / "novices"
LABELS = ("specific", "generic", "misleading")


def as_told(check: Check) -> str:
    """What the feedback page shows of a failed check."""
    rows = check.case | {"Problem": check.problem, "Hint": check.hint, "About": check.about}
    lines = [check.title, *(f"  {name}: {text}" for name, text in rows.items() if text)]
    return "\n".join(line.rstrip() for line in "\n".join(lines).splitlines())


def grade(trial: Trial) -> dict[str, str]:
    """Grade one answer as a submission is graded."""
    run = run_notebook(trial.job, trial.blueprint, trial.cells)
    worth = sum(trial.cells[number].slot.points for number in run.points)
    checks = [check for cell in check_results(trial.cells, run.outcomes).values() for check in cell]
    failed = [check for check in checks if check.status in ("failed", "not attempted")]
    return {
        "points": f"{sum(run.points.values()):g} of {worth:g}",
        "told": "\n".join(map(as_told, failed)),
    }


def measure(course: Course, path: Path) -> Counter[str]:
    """Bring one file up to date, and count its labels."""
    job = Job(load_assignment(course, path.stem), {}, course.settings, course.folders)
    (blueprint,) = job.assignment.notebooks
    places = {slot.name: place for place, slot in enumerate(blueprint.slots)}
    mistakes = yaml.safe_load(path.read_text("utf-8"))
    answers = [Answer("wrong", each["mistake"], each["code"]) for each in mistakes]
    trials = [
        (each, one_exercise(job, blueprint, places[each["cell"]], answer))
        for each, answer in zip(mistakes, answers, strict=True)
    ]
    with local_pool(None) as pool:
        for each, future in pool.map(grade, trials):
            graded = future.result()
            is_the_same = graded["told"] == each.get("told")
            each |= graded | {"label": each.get("label", "") if is_the_same else ""}
    path.write_text(yaml.dump(mistakes, sort_keys=False, allow_unicode=True, width=100), "utf-8")
    return Counter(map(outcome, mistakes))


def outcome(mistake: dict[str, str]) -> str:
    """The column of the table that a graded mistake counts in."""
    if not mistake["told"]:
        return "full marks"
    return mistake["label"] if mistake["label"] in LABELS else "unlabelled"


def as_block(dumper: yaml.Dumper, text: str) -> Any:
    """Write code and messages line by line, so that they can be read in the file."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def main(*names: str) -> int:
    """Print the counts, and return 1 if any mistake needs a label."""
    yaml.add_representer(str, as_block)
    course = Course.open(ROOT)
    paths = [MISTAKES / f"{name}.yaml" for name in names] or sorted(MISTAKES.glob("*.yaml"))
    counts = {path.stem: measure(course, path) for path in paths}
    counts["all"] = sum(counts.values(), Counter())
    columns = (*LABELS, "unlabelled", "full marks")
    print(f"{'':20}", *(f"{column:>10}" for column in columns))
    for name, count in counts.items():
        print(f"{name:20}", *(f"{count[column]:10}" for column in columns))
    return int(counts["all"]["unlabelled"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
