"""`course check`: prove assignments sound, and print what the proof found."""

from collections import Counter

from coursekit.authoring.proof import prove
from coursekit.core.course import Course
from coursekit.core.terminal import say, show_table

_COLUMNS = ("exercises", "right", "wrong", "memorised")


def check_assignments(course: Course, names: list[str], jobs: int | None = None) -> bool:
    """Prove the named assignments, ``jobs`` trials at a time. Returns whether all are sound."""
    proof = prove(course, names, jobs)
    counts = proof.counts | {"All": sum(proof.counts.values(), Counter[str]())}
    rows = [[name, *(str(count[column]) for column in _COLUMNS)] for name, count in counts.items()]
    show_table(["Assignment", *map(str.capitalize, _COLUMNS)], rows)
    if proofs := counts["All"]["proof"]:
        say(f"The bank's own proofs that were run: {proofs}")
    say(f"Digest of all marks, to compare between environments: {proof.digest}")
    faults = sorted(proof.faults)
    for fault in faults:
        say(f"✗ {fault}")
    say(f"{len(faults)} fault(s)." if faults else "✓ Every answer got its due, twice over.")
    return not faults
