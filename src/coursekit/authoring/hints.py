"""Judge the hints that a wrong answer of the bank draws."""

from coursekit.authoring.bank import Answer
from coursekit.grading.results import Check


def hint_fault(answer: Answer, failed: list[Check]) -> str:
    """Say what is amiss with the hints that ``answer`` drew, or return "" if nothing is."""
    hints = [check.hint for check in failed if check.hint]
    if not answer.hints:
        return "it needs a `# hint:` line, quoting the hint that names its mistake"
    for piece in answer.hints:
        if not any(piece.casefold() in hint.casefold() for hint in hints):
            return f"no hint says “{piece}”; it gets: {' | '.join(hints) or 'none'}"
    return ""
