"""Run the standalone notebooks and the answer bank on a student's libraries.

    python scripts/check_student_versions.py PYTHON [MODULE]...

PYTHON is the interpreter of an environment with ipykernel and those libraries, and without this
project. Each lesson must run, each right answer must pass, and each wrong one must fail.
The idioms that newer libraries changed must behave as they do here.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client import KernelManager
from jupyter_client.blocking import BlockingKernelClient
from nbformat import NotebookNode

from coursekit.authoring.bank import Answer, read_bank
from coursekit.authoring.handout.contents import gather
from coursekit.authoring.handout.library import data_files
from coursekit.authoring.handout.standalone import setup_cell, standalone_name, standalone_notebook
from coursekit.core.course import Course
from coursekit.notebook.blueprint import Blueprint, load_assignment

SECONDS = 120  # for one cell
SECONDS_IF_WRONG = 20  # Some wrong answers never end.
# These keep one answer's names from reaching the next.
REMEMBER = "_before = dict(globals())"
FORGET = """
for _name in globals().keys() - _before.keys() - {"_before", "_name"}:
    del globals()[_name]
globals().update(_before)
"""
# A test that ends on a number raises nothing, however few points that is.
WHOLE_TEST = """
_ran = get_ipython().run_cell({0!r})
_ran.raise_error()
if isinstance(_ran.result, int | float) and _ran.result is not True:
    assert _ran.result >= {1}, "it earns partial credit"
"""
IDIOM_INPUTS = """
import numpy as np, pandas as pd
table = pd.DataFrame({"x": [1, 2, 3], "group": ["a", "a", "b"]})
values = pd.Series([1.0, 2.0], index=["a", "b"])
"""
IDIOMS = [
    "table['x'][table.x > 1] = 0; assert table.x.sum() == 1",
    "table['x'].clip(upper=1, inplace=True); assert table.x.sum() == 3",
    "table.loc[table.x > 1, 'x'] = 0; assert table.x.sum() == 1",
    "table['x'].values[0] = 9",
    "table.loc[0, 'x'] = 1.5",
    "table.loc[0, 'x'] = np.nan",
    "assert (values > 1).shift(1).fillna(False).dtype == bool",
    "values.fillna(method='ffill')",
    "values.interpolate(method='pad')",
    "values.pct_change(fill_method='pad')",
    "values[0]",
    "values.ravel()",
    "float(values.iloc[:1])",
    "(values * np.nan).idxmax()",
    "table[['x']].applymap(abs)",
    "table[['x']].groupby(['a'], axis=1).sum()",
    "table[['x']].rolling(2, axis=0).sum()",
    "table.groupby('group').apply(lambda rows: rows['x'].sum())",
    "assert table.groupby('group')['x'].agg(np.std)['a'] > 0.7",
    "table.groupby('group')['x'].agg(np.median)",
    "pd.date_range('2020', periods=2, freq='H')",
    "pd.Series(1, pd.date_range('2020', periods=2)).first('1D')",
    "pd.to_numeric(table['group'], errors='ignore')",
    "np.trapz([1, 2])",
    "np.in1d([1], [1])",
    "np.percentile([1, 2], 50, interpolation='linear')",
    "float(np.array([1.0]))",
]


@contextmanager
def kernel(python: str) -> Iterator[BlockingKernelClient]:
    """Start a kernel of that Python in an empty folder."""
    manager = KernelManager()
    options = ["-I", "-Xfrozen_modules=off"]  # -I keeps this project off its path.
    manager.kernel_spec.argv = [python, *options, "-m", "ipykernel", "-f", "{connection_file}"]
    with TemporaryDirectory() as folder:
        if os.name == "posix":  # a port that was free a moment ago may have been taken
            manager.transport, manager.ip = "ipc", f"{folder}/kernel"
        manager.start_kernel(cwd=folder, env=os.environ | {"OMP_NUM_THREADS": "1"})
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(SECONDS)
            yield client
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def error_in(client: BlockingKernelClient, source: str, seconds: int = SECONDS) -> str:
    """Run a cell, and return its error, or "" if it has none."""
    try:
        reply = client.execute(source, stop_on_error=False, reply=True, timeout=seconds)["content"]
    except TimeoutError:
        client.parent.interrupt_kernel()
        return "it ran out of time"
    return "" if reply["status"] == "ok" else f"{reply['ename']}: {reply['evalue']}"


def notebook_faults(python: str, notebook: NotebookNode) -> Iterator[str]:
    """Run a notebook as it is handed out. Only blank answers and their checks may fail."""
    with kernel(python) as client:
        for cell in notebook.cells:
            if cell.cell_type != "code":
                continue
            error = error_in(client, cell.source)
            if error and not error.startswith(("NotImplementedError", "NotAttempted")):
                yield error


def bank_faults(
    python: str, setup: str, blueprint: Blueprint, bank: dict[str, list[Answer]]
) -> Iterator[str]:
    """Try each answer of the bank in its place, with the model answers above it."""
    slots = [slot for slot in blueprint.slots if slot.is_code]
    with kernel(python) as client:
        error_in(client, setup)
        for number, slot in enumerate(slots):
            below = takewhile(lambda later: not later.is_answer, slots[number + 1 :])
            tests = [
                WHOLE_TEST.format(later.cell["source"], later.points)
                for later in below
                if later.test
            ]
            for answer in bank.get(slot.name, []):
                if answer.kind not in ("right", "wrong"):
                    continue
                seconds = SECONDS if answer.kind == "right" else SECONDS_IF_WRONG
                error_in(client, REMEMBER)
                errors = (error_in(client, source, seconds) for source in [answer.source, *tests])
                error = next(filter(None, errors), "")
                if bool(error) == (answer.kind == "right"):
                    yield f"{slot.name}, {answer.kind}: {answer.label}: {error or 'it passed'}"
                error_in(client, FORGET)
            if error := error_in(client, slot.solution if slot.is_answer else slot.cell["source"]):
                yield f"{slot.name}, with the model answers: {error}"


def idiom_faults(python: str, setup: str) -> Iterator[str]:
    """An idiom that works on the student's libraries must work the same on this environment's."""
    outcomes = []
    for interpreter in python, sys.executable:
        with kernel(interpreter) as client:
            error_in(client, f"{setup}\nimport outlierlab")
            outcomes.append([bool(error_in(client, IDIOM_INPUTS + idiom)) for idiom in IDIOMS])
    for idiom, fails_there, fails_here in zip(IDIOMS, *outcomes, strict=True):
        if fails_there != fails_here:
            yield f"{idiom} fails only for the {'student' if fails_there else 'grader'}"


def main(python: str, *names: str) -> int:
    """Print each fault, and return 1 if there was one."""
    course = Course.open(Path.cwd())
    modules = course.assignments(names)
    contents = gather(course, modules)
    data = data_files(course, contents)
    runs = {"idioms": idiom_faults(python, setup_cell({}, {}).source)}
    for path in sorted(contents.notebooks):
        notebook = standalone_notebook(path, contents, data)
        runs[standalone_name(path)] = notebook_faults(python, notebook)
    for name in modules:
        assignment = load_assignment(course, name)
        bank = read_bank(course, assignment)
        # Hidden tests may load data that the standalone notebook does not carry.
        setup = setup_cell(data, assignment.support).source
        for blueprint in assignment.notebooks:
            runs[f"the bank of {blueprint.name}"] = bank_faults(python, setup, blueprint, bank)
    failed = False
    for title, run in runs.items():
        faults = list(run)
        print(f"{title}: {len(faults) or 'no'} fault(s)", *faults, sep="\n  ", flush=True)
        failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).absolute()), *sys.argv[2:]))
