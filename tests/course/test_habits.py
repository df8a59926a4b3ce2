"""Right answers keep their points under ordinary habits, and get the marks of plain nbgrader."""

import ast
import random
from dataclasses import replace
from functools import cache

import pytest

from coursekit.authoring.bank import read_bank
from coursekit.core.course import Course
from coursekit.grading.doubts import find_doubts
from coursekit.grading.job import Job
from coursekit.grading.reference import solved
from coursekit.grading.repair.choose import Choice
from coursekit.grading.repair.match import asked_for
from coursekit.grading.repair.placed import Placed
from coursekit.grading.ways import run_judged, run_plain
from coursekit.notebook.blueprint import load_assignment
from coursekit.notebook.code import names_in
from tiny import ROOT

COURSE = Course.open(ROOT)
# Each has code for above the answer, a line that the answer runs at each call, and a later cell.
# The @ stands for a name of that answer's own.
HABITS = {
    "a file of notes": ("@ = open('@.txt', 'w')", "print('called', file=@)", "@.close()"),
    "a file of settings": ("open('@.txt', 'w').close()", "open('@.txt').close()", "import os; os.remove('@.txt')"),
    "a temporary folder": ("import os, tempfile; @ = tempfile.TemporaryDirectory()", "os.listdir(@.name)", "@.cleanup()"),
    "a database": ("import sqlite3; @ = sqlite3.connect(':memory:')", "@.execute('select 1')", "@.close()"),
    "a pool of threads": ("from concurrent.futures import ThreadPoolExecutor; @ = ThreadPoolExecutor(2); @.submit(int).result()", "@.submit(int).result()", "@.shutdown()"),
    "shared settings": ("import dataclasses; @ = dataclasses.make_dataclass('Settings', ['on'])(True)", "assert @.on", "@.on = False"),
    "settings in a class": ("class @: on = True", "assert @.on", "@.on = False"),
    "a helper module": ("open('@.py', 'w').write('on = True'); import importlib; importlib.invalidate_caches(); import @", "assert @.on", "@.on = False"),
    "a default argument": ("from sklearn.preprocessing import RobustScaler\ndef @(scaler=RobustScaler()): return scaler", "assert @().with_centering", "@().set_params(with_centering=False)"),
    "a closure": ("@ = (lambda kept: lambda: kept)([1])", "@()[0]", "@().clear()"),
    "a variable of the environment": ("import os; os.environ['@'] = '1'", "os.environ['@']", "del os.environ['@']"),
    "tidying up": ("@ = 1", "@", "del @"),
    "saved with joblib": ("import joblib", "joblib.dump(given, '@.joblib')", "joblib.load('@.joblib')"),
    "a copy kept": ("import copy; @ = []", "@.append(copy.deepcopy(given))", "print(len(@)); @ = None"),
}  # fmt: skip
LAST_CELLS = [
    "import os; os.mkdir('results'); os.chdir('results')",
    "import warnings; warnings.simplefilter('error'); np.seterr(all='raise')",
    "import sklearn; sklearn.set_config(transform_output='pandas')",
    "pd.Series.median = pd.Series.mean; np.median = np.mean",
    "%reset -f",
]
WITH_HABIT = """
def with_habit(answer):
    import functools

    @functools.wraps(answer)
    def wrapped(*args, **kwargs):
        given = [each for each in args if hasattr(each, 'get_params')]
        {line}
        return answer(*args, **kwargs)

    return wrapped
{target} = with_habit({target})
"""


@cache
def job_for(name):
    return Job(load_assignment(COURSE, name), {}, COURSE.settings, COURSE.folders)


def lost_both_ways(job, cells):
    """The tests that lose points in the judge, and the grader's doubts. Plain marks must agree."""
    (blueprint,) = job.assignment.notebooks
    judged = run_judged(job, blueprint, cells)
    assert judged.points == run_plain(job, cells, for_feedback=False).points
    lost = [cells[n].slot.name for n, got in judged.points.items() if got != cells[n].slot.points]
    return lost, find_doubts(blueprint.name, Choice(cells, {}), judged)


def targets(blueprint, slot):
    """The functions that an exercise asks for, and the `fit` of a class."""
    asked = asked_for(blueprint, slot)
    for node in ast.parse(slot.solution).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in asked:
            yield node.name + ".fit" * isinstance(node, ast.ClassDef)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", COURSE.assignments())
def test_right_answers_crossed_with_habits(name, seed):
    job, chance = job_for(name), random.Random(f"{name} {seed}")
    (blueprint,) = job.assignment.notebooks
    bank = read_bank(COURSE, job.assignment)
    cells, to_come, tests_names = [], [], []
    for cell in solved(blueprint.slots, {}):
        if cell.slot.test:
            tests_names = sorted(names_in(cell.slot.test.visible).bound)
        elif cell.slot.role == "answer":
            # The exercise above is over, so the student may tidy up, and look at its tests' objects.
            while to_come and chance.random() < 0.5:
                cells.append(Placed("code", to_come.pop(chance.randrange(len(to_come)))))
            looks = [f"print(type({each}))" for each in tests_names if each.startswith("probe")]
            right = [answer.source for answer in bank[cell.slot.name] if answer.kind == "right"]
            parts = [*looks, chance.choice([cell.source, *right])]
            for target in targets(blueprint, cell.slot):
                for habit in chance.sample(sorted(HABITS), 2):
                    own_name = f"mine_{len(cells)}_{len(parts)}"
                    above, line, later = (code.replace("@", own_name) for code in HABITS[habit])
                    parts += [above, WITH_HABIT.format(line=line, target=target)]
                    to_come.append(later)
                to_come.append(f"{target} = lambda *args: 'an experiment'")
            cell = replace(cell, source="\n".join(parts))
        cells.append(cell)
    cells += [Placed("code", code) for code in [*to_come, *chance.sample(LAST_CELLS, 2)]]
    assert lost_both_ways(job, cells) == ([], [])


# The assignment, the answer's cell, its text around the model's code, and a last cell.
CASES = {
    "a method replaced below": ("05_treatment", "treat_winsorizer", "{}", "Winsorizer.transform = lambda self, X: X"),
    "a fitted spy saved and loaded": ("06_leakage", "leak_flag_new", "{}\nfirst = flag_new\ndef flag_new(detector, train, new):\n    import joblib\n    flags = first(detector, train, new)\n    joblib.dump(detector, 'saved'); joblib.load('saved').fit([[99, 1.0]])\n    return flags", ""),
    "a test's rule saved": ("06_leakage", "leak_out_of_fold", "{}\nfirst = out_of_fold\ndef out_of_fold(*args):\n    import pickle\n    pickle.loads(pickle.dumps(args))\n    return first(*args)", ""),
    "a test's model used above an answer": ("06_leakage", "leak_shuffle_control", "print(probe_model.predict(probe_X))\n{}", ""),
    "exceptions in the log": ("08_audit", "audit_log", "{}\nfor entry in log: entry['why'] = ValueError('odd')", ""),
    "the log emptied below": ("08_audit", "audit_log", "{}", "log.clear()"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_a_right_answer_keeps_its_points(case):
    name, answer, around, last = CASES[case]
    job = job_for(name)
    slots = job.assignment.notebooks[0].slots
    (solution,) = [slot.solution for slot in slots if slot.name == answer]
    cells = [*solved(slots, {answer: around.format(solution)}), Placed("code", last)]
    assert lost_both_ways(job, cells) == ([], [])
