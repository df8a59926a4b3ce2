"""A small graded class, as it would have come from Canvas or from Moodle."""

import json
import shutil

from lms_files import rows_of, run, zipped
from tiny import WRONG, Tiny

COMMENT = '=Good, but say "why"\nif x < 3.'
# Out of 12: 11.5, 8, awaiting a manual mark, ungraded, and no submission.
CANVAS = [("Kim, Alex", 11, ""), ("Kim, Alex", 12, ""), ("Roe, Jo", 13, ""), ("Poe, Al", 14, "")]
CANVAS += [('="=Doe, Di"', 15, "")]
NAMES = ["Alex Kim", "Alex Kim", '=Jo "J", Roe', "Al Poe", "Di Doe"]
MOODLE = [(name, n, f"s{n}@example.org") for n, name in enumerate(NAMES, 11)]
MARKS = ["23", "16", "", "", ""]


def graded(released_tiny, folder, names, students):
    tiny = Tiny(shutil.copytree(released_tiny.root, folder / "course"))
    right, wrong = tiny.answered(why="Robust."), tiny.answered(why="No.", centre=WRONG["centre"])
    work = [*map(json.dumps, [right, wrong, right]), "{"]
    run(tiny, "collect", "tiny", zipped(folder / "d.zip", dict(zip(names, work, strict=True))))
    tiny.run("grade", "--jobs", 1, status=1)
    tiny.mark_by_hand(students[0], 1.5, COMMENT)
    tiny.mark_by_hand(students[1], 1)
    return tiny


def column(path, index, first):
    return [row[index] for row in rows_of(path)[first:]]


def copy_of(tiny, tmp_path):
    return Tiny(shutil.copytree(tiny.root, tmp_path / "copy"))
