"""Compare an assignment's graded work, unless nothing has changed since the last time."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from coursekit.core.course import Course
from coursekit.core.files import digest, read_tree, tree_digest, write_whole
from coursekit.gradebook.mark import Mark
from coursekit.notebook.blueprint import Assignment
from coursekit.similarity.evidence import Comparison, Match, Pair
from coursekit.similarity.work import course_texts, graded_paths, read_work

# It holds students' answers, so it lies among the graded notebooks, which are kept private.
_SAVED_FOLDER = ".similar"


def compare(course: Course, assignment: Assignment, marks: Sequence[Mark]) -> Comparison:
    """Find the similar pairs among the marks' submissions. No lock is taken here."""
    handed_in = [mark for mark in marks if mark.handed_in]
    graded = [mark for mark in handed_in if not mark.cause]
    texts = course_texts(course, assignment)
    facts = [tree_digest(read_tree(Path(__file__).parent)), repr(texts), str(len(handed_in))]
    for mark in graded:
        facts += map(_state_of, graded_paths(course, assignment, mark.student))
    stamp = digest(facts)
    folder = course.root / course.directory.autograded_directory / _SAVED_FOLDER
    saved = folder / f"{assignment.name}.json"
    if earlier := _read(saved, stamp):
        return earlier

    from coursekit.similarity.pairs import rank_pairs  # SciPy is slow to import

    works = [work for mark in graded if (work := read_work(course, assignment, mark))]
    left_out = len(handed_in) - len(works)
    pairs = rank_pairs(assignment.name, works, texts)
    comparison = Comparison(assignment.name, len(works), left_out, pairs)
    if works:
        write_whole(saved, json.dumps({stamp: asdict(comparison)}))
    return comparison


def _state_of(path: Path) -> str:
    with suppress(OSError):
        status = path.stat()
        return f"{path} {status.st_size} {status.st_mtime_ns}"
    return ""


def _read(saved: Path, stamp: str) -> Comparison | None:
    try:
        fields = json.loads(saved.read_bytes())[stamp]
    except (OSError, ValueError, KeyError):
        return None
    pairs = []
    for pair in fields["pairs"]:
        matches = [Match(**match) for match in pair.pop("matches")]
        pairs.append(Pair(**pair, matches=matches))
    return Comparison(**fields | {"pairs": pairs})
