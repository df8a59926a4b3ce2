"""Turn the outcomes of a test cell into results that a student may see."""

import builtins

from coursekit.grading.execute import Outcome
from coursekit.grading.results import Check, Status
from coursekit.notebook.testcell import CheckText, TestCell

_NO_HINT_HELPS = ("NameError", "RecursionError", "ModuleNotFoundError", "FileNotFoundError")
_NOT_ATTEMPTED = ("NotAttempted", "NotImplementedError")


def check_results(test: TestCell, parts: list[Outcome], answer: Outcome | None) -> list[Check]:
    """Return the result of each check in a test cell.

    ``parts`` holds the outcome of the cell's visible part and, if it ran, of its hidden part.
    ``answer`` is the outcome of the answer's cell, or None if the student left that blank.
    """
    last = parts[-1]
    if last.passed and (last.value is None or last.value > 0):
        failed_at = len(test.checks)
    else:
        statement = last.statement + (test.first_hidden if len(parts) > 1 else 0)
        # Code between checks prepares the next one.
        before = sum(text.statement < statement for text in test.checks)
        failed_at = min(before, len(test.checks) - 1)

    results = []
    for number, text in enumerate(test.checks):
        status: Status = "passed" if number < failed_at else "not reached"
        result = Check(text.title, status, text.statement >= test.first_hidden, "", text.explain)
        if number == failed_at:
            _describe_failure(result, text, test, last, answer)
        results.append(result)
    return results


def _describe_failure(
    result: Check, text: CheckText, test: TestCell, failure: Outcome, answer: Outcome | None
) -> None:
    result.status = "failed"
    undefined = failure.error in _NOT_ATTEMPTED or failure.cause == "NameError"
    if failure.stopped:
        result.problem = f"This check {failure.stopped}."
    elif undefined and answer and answer.stopped:
        result.problem = f"Your answer's cell {answer.stopped}."
    elif answer and "NotImplementedError" in (answer.error, failure.cause) and undefined:
        result.problem = (
            "Your answer still reaches `raise NotImplementedError()`. Delete that line."
        )
    elif undefined and answer and answer.error:
        messages = [output["evalue"] for output in answer.outputs if "evalue" in output]
        detail = "".join(f": {message[:200]}" for message in messages[-1:])
        result.problem = f"Your answer's cell stopped with {answer.error[:80]}{detail}"
    elif failure.error in _NOT_ATTEMPTED:
        result.status = "not attempted"
    elif failure.cause == "ReturnedNothing":
        result.hint = (
            "The function returned nothing. End it with `return`: printing is not returning."
        )
    else:
        if failure.cause not in _NO_HINT_HELPS:
            result.hint = failure.hint if failure.hint and failure.hint in test.hints else text.hint
        # Student code can name an exception after a hidden input, so only known names pass.
        kind = getattr(builtins, failure.cause, None)
        if (
            isinstance(kind, type)
            and issubclass(kind, BaseException)
            and kind is not AssertionError
        ):
            result.problem = f"Your code raised {failure.cause}."
