"""`course term`: set the weights of the term total, and print each student's."""

from statistics import median

from coursekit.commands.policy_shared import MOST_LINES
from coursekit.core.course import Course
from coursekit.core.terminal import say, show_table
from coursekit.gradebook.reader import removed_assignments
from coursekit.gradebook.rules import set_rule
from coursekit.gradebook.schema import open_gradebook
from coursekit.gradebook.term import Total, read_term


def set_term_rules(course: Course, weights: dict[str, float], drop_lowest: int | None) -> None:
    """Store the weights of some assignments and, unless it is None, how many marks are dropped."""
    named = {course.assignments([name])[0]: weight for name, weight in weights.items()}
    with course.lock(), open_gradebook(course) as session:
        for name, weight in named.items():
            set_rule(session, "weight", weight, name)
        if drop_lowest is not None:
            set_rule(session, "drop lowest", drop_lowest)
        session.commit()


def show_term(course: Course) -> None:
    """Print the term totals, and the rules that made them."""
    term = read_term(course)
    percents = [total.percent for total in term.totals if total.percent is not None]
    if not percents:
        say("There are no marks to add up yet.")
    elif len(term.totals) <= MOST_LINES:
        show_table(["Student", "Term %", "Dropped", "Not final"], map(_row, term.totals))
    else:
        final = sum(total.final for total in term.totals)
        say(f"Final totals: {final} of {len(term.totals)}. Median: {median(percents):.1f}%.")
        say("`course export` lists every student.")
    if percents and any(total.pending for total in term.totals):
        say("A total that is not final counts only the marks so far: see `course missing` too.")
    if term.weights:
        say("Weights: " + ", ".join(f"{name} {weight:g}" for name, weight in term.weights.items()))
    if term.drop_lowest:
        say(f"Each student's lowest {term.drop_lowest} mark(s) are dropped.")
    if idle := [name for name in course.assignments() if name not in term.weights]:
        say(f"Not counted, for want of graded work or of a weight: {', '.join(idle)}.")
    if removed := removed_assignments(course):
        say(f"Not counted, since they are gone from source/: {', '.join(removed)}.")


def _row(total: Total) -> list[str]:
    percent = "-" if total.percent is None else f"{total.percent:.1f}"
    return [total.student, percent, " ".join(total.dropped), " ".join(total.pending)]
