"""The points that a test cell earns."""

from coursekit.grading.execute import Outcome


def points_earned(worth: float, parts: list[Outcome]) -> float:
    """All or nothing, unless the cell ends on a number, which is nbgrader's partial credit."""
    if not all(part.passed for part in parts):
        return 0
    value = parts[-1].value
    if value is None:
        return worth
    return min(value, worth) if value > 0 else 0
