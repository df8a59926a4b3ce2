"""Checks for test cells: each passes with a tick, or raises with a short explanation.

A hint names a mistake, so a failure gets one only on evidence: its result or its error matches a
mistake that is known. Any other failure shows what happened, and what the check is about.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from copy import deepcopy
from typing import Any, NamedTuple, NoReturn, Self

from outlierlab.compare import USUAL, Tolerance, data_in, difference, show
from outlierlab.failures import CheckFailed, NotAttempted, describe
from outlierlab.slips import near_miss, slip_in_result

__all__ = [
    "CheckFailed",
    "NotAttempted",
    "call",
    "check",
    "choice",
    "entry",
    "expect",
    "mistake",
    "point_out",
    "rule_out",
]

# A cell is known by the file name under which its code runs.
_cell_of_check: dict[str, str] = {}
_failing_cells: set[str] = set()


@contextmanager
def check(
    title: str, *, about: str = "", after: str = "", explain: str = "", hint: str = ""
) -> Iterator[None]:
    """Judge one thing. Write every text as a plain string literal.

    Args:
        title: The name of the check, which students see whatever the result.
        about: What the check tries and asks for. It is shown when no mistake can be named, so it
            must be true of any answer, and blame nothing.
        after: The title of a check in the exercise's first test cell. While that cell fails, a
            failure here says to mend it first.
        explain: A text that the feedback shows whatever the result.
        hint: The name that ``about`` has in the notebooks of release 0.1.0.
    """
    frame = sys._getframe(2)  # the test cell, above `contextmanager`
    cell = _cell_of_check[title] = frame.f_code.co_filename
    _failing_cells.discard(cell)
    try:
        # nbgrader gives no points to a cell that writes to stderr, as a mere warning does.
        with redirect_stderr(sys.stdout):
            yield
    except Exception as error:
        must_wait = _cell_of_check.get(after) in _failing_cells
        _failing_cells.add(cell)
        raise describe(error, frame, title, about or hint, must_wait) from error
    print(f"✓ {title}")


class Mistake(NamedTuple):
    """A known wrong result, and the hint that names the mistake behind it."""

    value: Any
    hint: str

    def matches(self, actual: Any, tolerance: Tolerance) -> bool:
        """Whether ``actual``, which is a result or an error, shows this mistake."""
        if isinstance(self.value, Exception):
            same_kind = isinstance(actual, type(self.value))
            return same_kind and all(str(part) in str(actual) for part in self.value.args)
        if isinstance(self.value, type):
            return isinstance(actual, self.value)
        if isinstance(actual, Exception):
            return False
        if actual is None or self.value is None:
            return actual is self.value
        return difference(actual, self.value, tolerance) is None


def mistake(value: Any, *, hint: str) -> Mistake:
    """Name the mistake that gives the wrong result ``value``.

    ``value`` may also be a type, which any result of that type matches, or an error such as
    ``ValueError("contains NaN")``, which matches an error of that class with those words.
    """
    return Mistake(value, hint)


def _known_hint(actual: Any, mistakes: Iterable[Mistake], tolerance: Tolerance) -> str:
    return next((known.hint for known in mistakes if known.matches(actual, tolerance)), "")


def expect(
    actual: Any, expected: Any, *mistakes: Mistake, given: str = "", **limits: float
) -> None:
    """Fail unless ``actual`` matches ``expected``. ``given`` says where the value came from.

    ``limits`` may be ``rtol``, ``atol`` or ``tolerance``, which ``Tolerance`` explains.
    """
    tolerance = Tolerance(**limits)
    problem = difference(actual, expected, tolerance)
    if problem is None:
        return
    facts = {"kind": "wrong", "Given": given, "Expected": show(expected), "Returned": show(actual)}
    if problem != f"{show(actual)} should be {show(expected)}":
        facts["Problem"] = problem
    known = _known_hint(actual, mistakes, tolerance)
    facts["Hint"] = known or slip_in_result(actual, expected, tolerance)
    if isinstance(actual, _Option):
        facts |= {"kind": "choice", "chosen": str(actual)}
    raise CheckFailed(facts)


def rule_out(evidence: Any, *, hint: str) -> None:
    """Fail with ``hint`` if ``evidence`` is true. It must hold for that mistake and no other."""
    if evidence:
        raise CheckFailed({"kind": "wrong", "Hint": hint})


def point_out(evidence: Any, *, hint: str) -> None:
    """Give ``hint`` if ``evidence`` is true, and go on. It is for a cell that ends on a number.

    If the hint holds ``{count}``, the number of items in ``evidence`` takes its place.
    """
    if evidence:
        told = hint.replace("{count}", str(len(evidence))) if "{count}" in hint else hint
        print(f"Hint: {told}")


class call:
    """A call of the student's function, made on copies of the arguments."""

    def __init__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._name = getattr(function, "__name__", "function")
        self._given = args, kwargs
        self._passed = deepcopy(args), deepcopy(kwargs)
        self._error: Exception | None = None
        try:
            self._value = function(*self._passed[0], **self._passed[1])
        except Exception as error:
            self._error = error

    def _text(self) -> str:
        args, kwargs = self._given
        shown = [*map(show, args), *(f"{name}={show(value)}" for name, value in kwargs.items())]
        separator = ",\n" if any("\n" in part for part in shown) else ", "
        return f"{self._name}({separator.join(shown)})"

    def _fail(self, kind: str, **rows: str) -> NoReturn:
        facts = {"kind": kind, "function": self._name, "Given": self._text(), **rows}
        args, kwargs = self._given
        raise CheckFailed(facts, arguments=[*args, *kwargs.values()]) from self._error

    def result(self, *mistakes: Mistake, **limits: float) -> Any:
        """Return what the function returned. Fail on an error, on None, or on a known mistake."""
        tolerance = Tolerance(**limits)
        if self._error:
            self._fail("crash", Hint=_known_hint(self._error, mistakes, tolerance))
        hint = _known_hint(self._value, mistakes, tolerance)
        if self._value is None:
            self._fail("nothing", Returned="None", Hint=hint)
        if hint:
            self._fail("wrong", Returned=show(self._value), Hint=hint)
        return self._value

    @property
    def value(self) -> Any:
        """What the function returned, which must not be None."""
        return self.result()

    def returns(self, expected: Any, *mistakes: Mistake, **limits: float) -> Self:
        """Fail unless the result matches ``expected``. The first mistake that fits is named."""
        if self._error or self._value is None:
            self.result(*mistakes, **limits)
        if difference(self._value, expected, Tolerance(**limits)):
            expect(self._value, expected, *mistakes, given=self._text(), **limits)
        return self

    def raises(self, kind: type[Exception], *mistakes: Mistake, hint: str = "") -> None:
        """Fail unless the call raised ``kind``. ``hint`` is for a call that raised nothing."""
        if self._error is None:
            failure, hint = "no error", _known_hint(self._value, mistakes, USUAL) or hint
            if isinstance(self._value, kind) or self._value is kind:
                failure = "returned error"
                hint = f"The function returns the error. Write `raise {kind.__name__}(...)`."
            self._fail(failure, Expected=kind.__name__, Returned=show(self._value), Hint=hint)
        # An unwritten answer raises NotImplementedError, which is a kind of RuntimeError.
        if not isinstance(self._error, kind) or type(self._error).__name__ == "NotImplementedError":
            hint = _known_hint(self._error, mistakes, USUAL)
            self._fail("crash", Expected=kind.__name__, Hint=hint)

    def keeps_inputs(self, *, hint: str = "") -> Self:
        """Fail if the function changed an argument that holds data. ``hint`` is for that case."""
        if self._error:
            self._fail("crash")
        given, passed = ([*args, *kwargs.values()] for args, kwargs in (self._given, self._passed))
        for before, after in zip(given, passed, strict=True):
            if change := difference(data_in(after), data_in(before), Tolerance(atol=0)):
                self._fail("changed", Problem=f"the call changed its argument: {change}", Hint=hint)
        return self


class _Option(str):
    """A quiz answer. When it proves wrong, the report counts which option it was."""


def choice(answer: Any, options: Iterable[str], *, key: str | None = None) -> str:
    """Return the option that ``answer`` names, in any letter case. It reveals nothing more.

    With ``key``, ``answer`` is a dict, and the option is its entry under that key.
    """
    facts = {"kind": "choice"}
    if key is not None:
        answer = _entry(answer, key, "choice")
        facts["Given"] = f"the entry for {key!r}"
    allowed = {option.casefold(): option for option in options}
    picked = answer.strip(" ().").casefold() if isinstance(answer, str) else ""
    if picked in allowed:
        return _Option(allowed[picked])
    facts |= {"Expected": "one of " + ", ".join(map(repr, allowed.values()))}
    facts |= {"Returned": show(answer)}
    if meant := near_miss(picked, allowed.values()):
        facts["Hint"] = f"{show(answer)} is not an option, but {meant!r} is. Check the spelling."
    elif not isinstance(answer, str):
        facts["Problem"] = "The answer must be a single option, as text in quotes."
    raise CheckFailed(facts)


def entry(result: Any, key: str) -> Any:
    """Return ``result[key]``. Fail if that key is missing, and name a near miss of it."""
    return _entry(result, key, "wrong")


def _entry(answers: Any, key: str, kind: str) -> Any:
    if not hasattr(answers, "keys"):
        problem = f"The answer is of type {type(answers).__name__}, not a dict."
        raise CheckFailed({"kind": kind, "Returned": show(answers), "Problem": problem})
    keys = list(answers.keys())
    if key in keys:
        return answers[key]
    facts = {"kind": kind, "Problem": f"The answer has no key {key!r}. It has {show(keys)}."}
    if written := near_miss(key, keys):
        facts["Hint"] = f"The key {written!r} should be spelt {key!r}."
    raise CheckFailed(facts)
