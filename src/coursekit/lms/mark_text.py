"""A mark as text: its number, its comments, whose it is, and why it may be held back."""

from decimal import ROUND_HALF_UP, Decimal

from coursekit.gradebook.mark import Mark


def label(mark: Mark) -> str:
    """Name a mark's student by their id and, if it is known, their name."""
    return f"{mark.student} ({mark.name})" if mark.name else mark.student


def why_held_back(mark: Mark) -> str:
    """Say why there is no mark to send yet, or return "" if there is one."""
    if mark.state == "awaiting":
        return "awaits a manual mark in formgrader"
    return f"ungraded: {mark.cause}" if mark.cause else ""


def rounded(points: float) -> str:
    """Round to two decimals, as platforms do. Halves go up, whatever floats make of them."""
    exact = Decimal(f"{points:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{exact.normalize():f}"


def comments_of(mark: Mark) -> list[str]:
    """List the markers' comments. Where there are several, each starts with its cell's id."""
    comments = {name: text.strip() for (_, name), text in sorted(mark.comments.items())}
    if len(comments) == 1:
        return list(comments.values())
    return [f"{name}: {text}" for name, text in comments.items()]
