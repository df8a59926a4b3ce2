"""A class with a mark in every state, and a penalty and an adjustment that nbgrader cannot know."""

from graded_class import enrol, enter, typed
from tiny import NAME


def rule_class(tiny):
    """Out of 12: `late` has 6 after its penalty, `raised` 13, `waits` 10 so far and `zero` 0."""
    for student in "late", "raised", "changed", "excused", "waits":
        day = 3 if student == "late" else 1
        enter(tiny, student, files={"timestamp.txt": f"2020-01-0{day} 12:00:00 UTC"})
        if student != "waits":
            tiny.mark_by_hand(student, 2)
    enrol(tiny, "zero")
    typed(tiny, "due", NAME, "2020-01-02", "--zone", "UTC")
    typed(tiny, "penalty", "--flat", 50)
    typed(tiny, "adjust", NAME, "raised", "--points", 1, "--reason", "Found a typo")
    typed(tiny, "excuse", NAME, "excused")
    typed(tiny, "missing", NAME, "--zero")
    enrol(tiny, "absent", last_name="=Simulated, Jr.")
    tiny.submit("changed", b"More work", "notes.txt")
    return tiny
