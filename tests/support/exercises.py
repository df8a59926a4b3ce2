"""Grade a notebook of a few cells that a test makes up, in real kernels."""

import json
import shutil
from dataclasses import replace

from coursekit.grading.job import Job
from coursekit.grading.submission import grade_submission
from coursekit.notebook.blueprint import load_assignment
from tiny import NAME, ROOT, Tiny, cell

IMPORTS = (
    "import numpy as np\nimport pandas as pd\nfrom outlierlab.checks import call, check, expect"
)


def solution(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def hidden(code):
    return f"\n### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def checked(code):
    return 'with check("A check"):\n    ' + code.replace("\n", "\n    ")


def job_with(folder, cells):
    """A job for an assignment of these cells, below a title."""
    course = Tiny(folder)
    course.write_source([cell("text", "title", "# A made-up assignment for one test"), *cells])
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    course.configure('c.Grading.warm_up = ""')
    opened = course.course
    return Job(load_assignment(opened, NAME), {}, opened.settings, opened.folders)


def answered(job, answers):
    """The job with a notebook in it: the release, with these sources by cell id."""
    notebook = json.loads(json.dumps(job.assignment.notebooks[0].released))
    for each in notebook["cells"]:
        each["source"] = answers.get(each["id"], each["source"])
    files = {f"{NAME}.ipynb": json.dumps(notebook).encode()}
    return replace(job, files=files)


def grade_answers(job, **answers):
    return grade_submission(answered(job, answers))
