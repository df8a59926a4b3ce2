"""A mark as text: its number, its comments, whose it is, and why it may be held back."""

from decimal import ROUND_HALF_UP, Decimal

from coursekit.gradebook.mark import Mark


def label(mark: Mark) -> str:
    """Name a mark's student by their id and, if it is known, their name."""
    return f"{mark.student} ({mark.name})" if mark.name else mark.student


def why_held_back(mark: Mark) -> str:
    """Say why there is no mark to send, or return "" if there is one."""
    reasons = {
        "final": "",
        "awaiting": "awaits a manual mark: run `course mark`",
        "ungraded": f"ungraded: {mark.cause}",
        "missing": "handed in nothing: `course missing --zero` gives them 0",
        "excused": "excused",
    }
    return reasons[mark.state]


def rounded(points: float) -> str:
    """Round to two decimals, as platforms do. Halves go up, whatever floats make of them."""
    exact = Decimal(f"{points:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{exact.normalize():f}"


def comments_of(mark: Mark) -> list[str]:
    """List the markers' comments, and then each penalty, adjustment or extra credit.

    Where there are several comments, each starts with its cell's id.
    """
    lines = []
    for (_, cell), text in sorted(mark.comments.items()):
        lines.append(text if len(mark.comments) == 1 else f"{cell}: {text}")
    for row in mark.changes:
        # The sheet may scale the mark, so the line says which scale it is on.
        lines.append(f"{row.label}: {row.points:+g} of {mark.out_of:g} points")
    return lines
