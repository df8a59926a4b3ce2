"""Describe a failed check, as the rows that a student reads and the grader passes on."""

import traceback
from collections.abc import Sequence
from traceback import FrameSummary
from types import FrameType
from typing import Any

from outlierlab.history import Facts, History
from outlierlab.slips import slip_in_error

_ROWS = ("Given", "Expected", "Returned", "Raised", "At", "Problem", "Hint", "About")
_MEND_FIRST = "This exercise's first test fails too. Mend that first: this may follow from it."


class CheckFailed(AssertionError):
    """A failed check. Jupyter shows its message in place of a traceback.

    ``facts`` holds the rows of that message by their labels, and the ``kind`` of failure.
    ``arguments`` are those of the call that failed, if one did.
    """

    def __init__(self, facts: Facts, heading: str = "", arguments: Sequence[Any] = ()) -> None:
        self.facts = {label: text for label, text in facts.items() if text}
        self.arguments = arguments
        lines = [heading] if heading else []
        for label in _ROWS:
            if label in self.facts:
                text = self.facts[label].replace("\n", "\n" + " " * 12)
                lines.append(f"  {label + ':':<10}{text}")
        super().__init__("\n".join(lines))

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class NotAttempted(CheckFailed):
    """The answer has not been written yet."""


def describe(
    error: Exception, test: FrameType, title: str, about: str, must_wait: bool
) -> CheckFailed:
    """Turn whatever was raised inside a check into its failure.

    Args:
        error: What was raised.
        test: The frame of the test cell.
        title: The check's title.
        about: What the check is about.
        must_wait: Whether the first test of the same exercise fails.
    """
    history = History(test)
    if not isinstance(error, CheckFailed):
        facts = _error_facts(error, test, history, arguments=None)
    elif error.facts["kind"] == "crash" and error.__cause__:
        found = _error_facts(error.__cause__, test, history, error.arguments)
        if "Expected" in error.facts and found.get("At", "").startswith("raise "):
            found["Hint"] = f"The exercise asks for `raise {error.facts['Expected']}(...)`."
        facts = found | error.facts if found["kind"] == "crash" else found
    elif error.facts["kind"] == "nothing":
        hint = history.why_no_result(error.facts["function"])
        facts = {"Problem": "The function returned nothing.", "Hint": hint} | error.facts
    else:
        facts = dict(error.facts)

    if facts["kind"] == "unwritten":
        return NotAttempted(facts, f"○ Not attempted: {title}")
    if facts["kind"] in ("undefined", "syntax", "unfinished"):
        return CheckFailed(facts, f"✗ {title}")  # nothing was judged, so there is no more to say
    if must_wait:
        facts |= {"Problem": _MEND_FIRST, "Hint": ""}
    elif not facts.get("Hint") and facts["kind"] != "crash":
        facts["About"] = about
    return CheckFailed(facts, f"✗ {title}")


def _error_facts(
    error: BaseException, test: FrameType, history: History, arguments: Sequence[Any] | None
) -> Facts:
    """Describe an error. ``arguments`` is None unless it came out of a ``call``."""
    frames = _student_frames(error, test)
    kind = type(error).__name__
    first_line = str(error).strip().partition("\n")[0]
    line = frames[-1].line or "" if frames else ""

    if kind == "NotImplementedError" and (not frames or line.startswith("raise")):
        return _unwritten_facts(frames, history)
    if not frames and arguments is None:
        if isinstance(error, NameError):
            return history.why_undefined(error.name or "")
        if isinstance(error, AssertionError):
            return {"kind": "wrong", "Problem": str(error).strip()}

    facts = {"kind": "crash", "error": kind, "At": line}
    facts["Raised"] = f"{kind}: {first_line[:300]}" if first_line else kind
    if not frames and arguments is None:
        facts["Problem"] = "The check met this error as it used your answer."
    elif kind == "NameError":
        facts["Hint"] = history.why_unknown(getattr(error, "name", None) or "", line)
    else:
        variables = history.variables_beside(line)
        facts["Hint"] = slip_in_error(error, line, arguments or (), variables)
    return facts


def _unwritten_facts(frames: list[FrameSummary], history: History) -> Facts:
    """Tell an answer that is unwritten from one that calls another which is."""
    if not frames:
        return {"kind": "unwritten", "Problem": "Write your answer, and run its cell."}
    called, unwritten = frames[0].name, frames[-1].name
    if called == unwritten:
        return history.why_undefined(unwritten, is_stub=True)
    problem = f"`{called}` calls `{unwritten}`, which is not written yet. Finish that first."
    return {"kind": "unfinished", "At": frames[-2].line or "", "Problem": problem}


def _student_frames(error: BaseException, test: FrameType) -> list[FrameSummary]:
    """The steps of the traceback that lie in a notebook cell other than the test's own."""
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "ipykernel_" in frame.filename or frame.filename.startswith("<ipython-input")
        if frame.filename != test.f_code.co_filename
    ]
