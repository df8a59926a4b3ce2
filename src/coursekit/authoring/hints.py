"""Judge the hints that a wrong answer of the bank draws."""

from coursekit.authoring.bank import Answer
from coursekit.grading.results import Check
from coursekit.notebook.testcell import TestCell


def hint_fault(answer: Answer, failed: list[Check], tests: list[TestCell]) -> str:
    """Say what is amiss with what ``answer`` was told, or return "" if nothing is.

    The answer's `# hint:` lines quote what is true of it. Each of them must be said, and each hint
    that it draws must be among them.

    Args:
        answer: A wrong answer of the bank.
        failed: The checks that it failed.
        tests: The test cells of its exercise.
    """
    if not answer.hints:
        return "it needs a `# hint:` line, quoting the hint that names its mistake"
    hints = [check.hint for check in failed if check.hint]
    said = [
        text
        for check in failed
        for text in (check.hint, check.problem, check.about, check.case.get("Raised"))
        if text
    ]
    quotable = said
    if any(text.is_old for test in tests for text in test.checks):
        # A bank of release 0.1.0 quotes guesses that are now held back, and knows no general slips.
        written = [hint for test in tests for hint in test.hints]
        abouts = [text.about for test in tests for text in test.checks]
        quotable = said + (abouts if hints else written)
        hints = [hint for hint in hints if hint in written]

    for piece in answer.hints:
        if not any(_quotes(piece, text) for text in quotable):
            return f"no hint says “{piece}”; it gets: {' | '.join(said) or 'none'}"
    for hint in hints:
        if not any(_quotes(piece, hint) for piece in answer.hints):
            return f"it draws the hint “{hint}”, which no `# hint:` line says is true of it"
    return ""


def _quotes(piece: str, text: str) -> bool:
    return piece.casefold() in text.casefold()
