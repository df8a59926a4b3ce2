"""What the tests of marking share: a small class with written answers, and its server."""

import re
import signal
import subprocess
from contextlib import contextmanager
from os import environ

from graded_class import save_in_formgrader
from tiny import BIN, NAME, cell, source_cells

WHY, MORE, TEST = (NAME, "why"), (NAME, "more"), (NAME, "test_centre")
SOLUTION = """
### BEGIN SOLUTION
**Model answer.** A wild value cannot drag it.

**Rubric.**

| Points | For |
|---|---|
| 1 | Says that it is robust |
| 2 | Names the outlier (1); says what it does to the `mean` (1) |
| 1 | Gives a figure |
### END SOLUTION
"""
ANSWERS = {
    "ada": "One wild value cannot move it.",
    "bo": '=1+1 <script>window.ran = 1</script><img src=x onerror="window.ran = 1"> and x<y',
    "cy": "See my figure.",
    "di": "- It is the middle one.\x0b\n- It is $\\tilde{x}$.",
}
AS_TYPED = (
    "    q1-1.5*iqr and q3+1.5*iqr\n# not __init__, a_b_c or `x`\n\n"
    "1. $5 and $x^2$, \\(y\\), \\\\, \\* and @@0@@\n\tif a<b and <i>c</i> &amp;  [d](e):\n---"
)
FIGURE = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 20])\nplt.show()"


def write_source(tiny, solution=SOLUTION, points=4):
    """`why` has a rubric, and `more` has none."""
    tiny.write_source(
        [
            *source_cells()[:-2],
            cell("text", "ask_why", "## Why (4 points)\n\nWhy prefer the median here?"),
            cell("written", "why", solution, points),
            cell("text", "ask_more", "## More (3 points)\n\nWhat else?"),
            cell("written", "more", "### BEGIN SOLUTION\nThe MAD.\n### END SOLUTION", 3),
        ]
    )


def points_of(tiny, student, cell=WHY):
    return tiny.marks()[student].cells[cell]


@contextmanager
def serving(tiny, home, *options, **environment):
    """`course mark` on a free loopback port. Gives the address that it prints."""
    command = [BIN / "course", "mark", "--no-browser", "--port", "0", *options]
    variables = {**environ, "JUPYTER_RUNTIME_DIR": str(home), "JUPYTER_CONFIG_DIR": str(home)}
    variables |= environment
    streams = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tiny.root, env=variables, **streams) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout)
            yield next(filter(None, found))[0]
        finally:
            server.send_signal(signal.SIGTERM)


def replace_marked_answers(tiny, students, **given):
    """Give these students' answers 2 points and whatever else is given, then grade new ones."""
    for student in students:
        save_in_formgrader(tiny, student, "why", manual_score=2, **given)
        tiny.submit(student, tiny.answered(why=f"{ANSWERS[student]} Or not.", more="More."))
    tiny.run("grade")
