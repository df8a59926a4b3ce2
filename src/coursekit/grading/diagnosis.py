"""Turn the outcomes of a notebook's tests into results that a student may see.

A check explains its own failure, in the ``facts`` that it raises. This module passes those on, and
adds what only the grader knows: limits, blank answers, and how the exercise's other cells fared.

The student's code can put a hidden input into any text that it controls. So of a hidden check's
facts, only those pass that stand in the instructor's source or in the student's own.
"""

import builtins
import re
from dataclasses import dataclass

from coursekit.grading.outcome import Outcome
from coursekit.grading.repair.placed import Placed
from coursekit.grading.results import Check, Status
from coursekit.notebook.blueprint import Slot
from coursekit.notebook.testcell import CheckText, TestCell

_MOST_LINES = 64
_COUNT = "{count}"  # the place in a hint that `point_out` fills with a number
_CASE_ROWS = ("Given", "Expected", "Returned", "Raised", "At")
_MEND_FIRST = "This exercise's first test fails too. Mend that first: this may follow from it."
_LINE_MISSING = (
    "A name was not defined. A line above failed or was stopped in grading, which may be the cause."
)
_WARNED = "The test wrote to stderr, as a warning does. Such a test earns no points."
# The kinds of failure in which there was no answer to judge.
_UNJUDGED = ("unwritten", "undefined", "syntax", "unfinished")
_HIDDEN_PROBLEMS = {
    "nothing": "The function returned nothing for this input.",
    "no error": "The function raised no error for this input.",
    "returned error": "The function returns the error for this input. It must `raise` it.",
    "changed": "The call changed one of its arguments.",
    "unwritten": (
        "Your answer still reaches `raise NotImplementedError()`. Delete that line, once your own "
        "code is in its place."
    ),
    "unfinished": "Your answer calls a function that is not written yet. Finish that first.",
}


@dataclass
class _Exercise:
    """What is known of the exercise that a test belongs to."""

    code: str  # all of the student's code in the notebook
    answer: Placed | None = None
    outcome: Outcome | None = None  # that of the answer's cell
    lacks_a_line: bool = False  # whether the grader could not run a line in or above its answer
    first_test_failed: bool | None = None  # None until the first test has been read


def check_results(
    cells: list[Placed], outcomes: dict[tuple[int, str], Outcome]
) -> dict[str, list[Check]]:
    """Return the result of each check in a notebook, by the grade id of its test cell.

    Args:
        cells: The repaired notebook.
        outcomes: How each step ended, by the number of its cell and its kind.
    """
    code = "\n".join(cell.source for cell in cells if not cell.slot or cell.slot.is_editable)
    exercise = _Exercise(code)
    results = {}
    for number, cell in enumerate(cells):
        if cell.slot and cell.slot.role == "answer":
            above = [
                found for (n, kind), found in outcomes.items() if n <= number and kind == "student"
            ]
            lacks_a_line = any(found.surroundings for found in above)
            exercise = _Exercise(code, cell, outcomes.get((number, "student")), lacks_a_line)
        elif cell.slot and cell.slot.test:
            keys = (number, "visible"), (number, "hidden")
            parts = [outcomes[key] for key in keys if key in outcomes]
            checks = results[cell.slot.name] = _test_results(cell.slot.test, parts, exercise)
            _explain_partial_credit(checks[-1], cell.slot, parts[-1])
            if exercise.first_test_failed is None:
                failed = any(check.status == "failed" for check in checks)
                exercise.first_test_failed = failed and _kind(parts[-1]) != "choice"
    return results


def _test_results(test: TestCell, parts: list[Outcome], exercise: _Exercise) -> list[Check]:
    """``parts`` holds the outcome of the visible part and, if it ran, that of the hidden part."""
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
            result.status = "failed"
            if len(parts) > 1 or last.private_outputs is not None:
                _copy_safe_facts(result, last, text, test, exercise)
            else:
                _copy_facts(result, last)
            _add_context(result, last, exercise)
            result.diagnosed = bool(result.hint)
        results.append(result)
    return results


def _explain_partial_credit(result: Check, slot: Slot, last: Outcome) -> None:
    """Fail the last check of a cell that ended on less than its worth, with what it pointed out."""
    assert slot.test
    if not last.passed or last.value is None or last.value >= (slot.points or 0):
        return
    # Each hint passes once, and a count has few digits, so that neither can spell out an input.
    forms = {
        hint: re.compile(r"\d{1,3}".join(map(re.escape, f"Hint: {hint}".split(_COUNT))))
        for hint in slot.test.hints
    }
    pointed_out = {
        hint: line.removeprefix("Hint: ")
        for line in last.printed_lines
        for hint, form in forms.items()
        if form.fullmatch(line)
    }
    result.status = "failed"
    result.hint = " ".join(pointed_out.values())
    result.slips = [hint.replace(_COUNT, "one or more") for hint in pointed_out]
    result.about = "" if result.hint else slot.test.checks[-1].about
    result.diagnosed = bool(result.hint)


def _kind(failure: Outcome) -> str:
    """The kind of a failure. A test that uses no `check` has only its error to go by."""
    by_error = {
        "": "wrong",
        "AssertionError": "wrong",
        "NotImplementedError": "unwritten",
        "NameError": "undefined",
    }
    return failure.facts.get("kind") or by_error.get(failure.error, "crash")


def _case(failure: Outcome) -> dict[str, str]:
    return {label: failure.facts[label] for label in _CASE_ROWS if label in failure.facts}


def _copy_facts(result: Check, failure: Outcome) -> None:
    """This failure is from a run without hidden tests, so all that it says can be shown."""
    result.case = _case(failure)
    result.problem = failure.facts.get("Problem", "")
    result.hint = failure.facts.get("Hint", "")
    result.about = failure.facts.get("About", "")
    result.chosen = failure.facts.get("chosen", "")
    if not failure.facts and _kind(failure) in ("crash", "undefined"):
        result.problem = f"The test stopped with {_error_name(failure)}."


def _copy_safe_facts(
    result: Check, failure: Outcome, text: CheckText, test: TestCell, exercise: _Exercise
) -> None:
    facts, kind = failure.facts, _kind(failure)
    result.hidden_case = _case(failure)
    if facts.get("Hint", "") in test.hints:
        result.hint = facts.get("Hint", "")
    if not result.hint:
        result.about = text.about
    if facts.get("chosen", "").casefold() in exercise.code.casefold():
        result.chosen = facts.get("chosen", "")

    line = facts.get("At", "")
    is_own_line = bool(line) and line in map(str.strip, exercise.code.splitlines())
    # The choice of one line among many would itself spell out a hidden input.
    answer = exercise.answer.source.splitlines()[:_MOST_LINES] if exercise.answer else []
    if is_own_line and line in map(str.strip, answer):
        result.case = {"At": line}
    if kind in ("crash", "undefined"):
        who = "Your code raised" if is_own_line else "The test stopped with"
        result.problem = f"{who} {_error_name(failure)}."
    else:
        result.problem = _HIDDEN_PROBLEMS.get(kind, "")


def _error_name(failure: Outcome) -> str:
    """Student code can name an error after a hidden input, so only built-in names pass."""
    name = failure.facts.get("error") or failure.cause
    kind = getattr(builtins, name, None)
    return name if isinstance(kind, type) and issubclass(kind, BaseException) else "an error"


def _add_context(result: Check, failure: Outcome, exercise: _Exercise) -> None:
    """Put the cause in place of the symptom, where the cause lies outside this test."""
    kind = _kind(failure)
    if failure.stopped:
        _replace_problem(result, f"This check {failure.stopped}.")
    elif failure.error == "stderr":
        _replace_problem(result, _WARNED)
    elif kind in _UNJUDGED:
        if exercise.answer and exercise.answer.blank and kind in ("unwritten", "undefined"):
            result.status, result.case = "not attempted", {}
            _replace_problem(result, "")
        elif kind != "syntax" and not result.hint:
            _replace_problem(result, _answer_problem(failure, exercise) or result.problem)
    elif exercise.lacks_a_line and _error_name(failure) == "NameError":
        _replace_problem(result, _LINE_MISSING)
    elif exercise.first_test_failed and kind != "choice":
        _replace_problem(result, _MEND_FIRST)


def _replace_problem(result: Check, problem: str) -> None:
    result.problem, result.hint, result.about = problem, "", ""


def _answer_problem(failure: Outcome, exercise: _Exercise) -> str:
    """Say why an answer that was written gave its test nothing to judge, or return ""."""
    if exercise.answer is None or (outcome := exercise.outcome) is None:
        return ""
    if outcome.stopped:
        return f"Your answer's cell {outcome.stopped}."
    has_stub = "raise NotImplementedError" in exercise.answer.source
    reached_a_stub = _kind(failure) == "unwritten" and (has_stub or not failure.facts)
    if outcome.error == "NotImplementedError" or (reached_a_stub and not outcome.error):
        return _HIDDEN_PROBLEMS["unwritten" if has_stub else "unfinished"]
    if outcome.error:
        messages = [output["evalue"] for output in outcome.outputs if "evalue" in output]
        detail = f": {messages[-1][:200]}" if messages else "."
        return f"Your answer's cell stopped with {outcome.error[:80]}{detail}"
    return ""
