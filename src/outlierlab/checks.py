"""Checks for test cells: each passes with a tick, or raises with a short explanation."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from copy import deepcopy
from typing import Any, NamedTuple, Self

from outlierlab.compare import data_in, difference, show

__all__ = ["call", "check", "choice", "expect", "mistake"]


class CheckFailed(AssertionError):
    """A failed check. Jupyter shows its message in place of a traceback."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class NotAttempted(CheckFailed):
    """The answer has not been written, or its cell has not been run."""


class ReturnedNothing(CheckFailed):
    """The function returned None. The grader knows this class and NotAttempted by name."""


@contextmanager
def check(title: str, *, hint: str = "", explain: str = "") -> Iterator[None]:
    """Judge one thing. Write all three texts as plain string literals.

    ``hint`` is shown on failure. ``explain`` is shown in the feedback whatever the result.
    """
    try:
        # nbgrader gives no points to a cell that writes to stderr, as a mere warning does.
        with redirect_stderr(sys.stdout):
            yield
    except Exception as error:
        raise _failure(error, title, hint) from error
    print(f"✓ {title}")


def _failure(error: Exception, title: str, hint: str) -> CheckFailed:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    if isinstance(error, NotImplementedError) and type(error) is NotImplementedError:
        advice = "Write your answer in place of `raise NotImplementedError()` and run its cell."
        return NotAttempted(f"○ Not attempted: {title}\n  {advice}")
    if isinstance(error, NameError) and len(frames) == 1:
        advice = f"`{error.name}` is not defined yet. Write your answer and run its cell."
        return NotAttempted(f"○ Not attempted: {title}\n  {advice}")

    if isinstance(error, CheckFailed):
        lines, hint = [str(error)], error.hint or hint
    elif isinstance(error, AssertionError):
        lines = [str(error).strip()]
    else:
        lines = [*getattr(error, "__notes__", []), _row("Raised", _summary(error))]
        in_cells = [frame for frame in frames[1:] if frame.line and _is_cell(frame.filename)]
        if in_cells:
            lines.append(_row("At", str(in_cells[-1].line)))
    if hint:
        lines.append(_row("Hint", hint))
    body = "\n".join(line for line in lines if line)
    return CheckFailed(f"✗ {title}" + "".join(f"\n  {line}" for line in body.splitlines()), hint)


def _is_cell(filename: str) -> bool:
    return "ipykernel_" in filename or filename.startswith("<ipython-input")


def _summary(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line[:300]}"


def _row(label: str, text: str) -> str:
    return f"{label + ':':<10}" + text.replace("\n", "\n" + " " * 10)


class Mistake(NamedTuple):
    """A known wrong result, and the hint that names the mistake behind it."""

    value: Any
    hint: str


def mistake(value: Any, *, hint: str) -> Mistake:
    """A known wrong result. When it comes up, its hint replaces the check's."""
    return Mistake(value, hint)


def expect(
    actual: Any, expected: Any, *mistakes: Mistake, given: str = "", tolerance: float = 1e-6
) -> None:
    """Fail unless ``actual`` matches ``expected``. ``given`` says where the value came from."""
    problem = difference(actual, expected, tolerance)
    if problem is None:
        return
    lines = [_row("Given", given)] if given else []
    lines += [_row("Expected", show(expected)), _row("Returned", show(actual))]
    if problem != f"{show(actual)} should be {show(expected)}":
        lines.append(_row("Problem", problem))
    hints = (known.hint for known in mistakes if not difference(actual, known.value, tolerance))
    raise CheckFailed("\n".join(lines), next(hints, ""))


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
            error.add_note(_row("Given", self._text()))
            self._error = error

    def _text(self) -> str:
        args, kwargs = self._given
        shown = [*map(show, args), *(f"{name}={show(value)}" for name, value in kwargs.items())]
        separator = ",\n" if any("\n" in part for part in shown) else ", "
        return f"{self._name}({separator.join(shown)})"

    @property
    def value(self) -> Any:
        """What the function returned, which must not be None."""
        if self._error:
            raise self._error
        if self._value is None:
            hint = "The function returned nothing. End it with `return`: printing is not returning."
            raise ReturnedNothing(
                f"{_row('Given', self._text())}\n{_row('Returned', 'None')}", hint
            )
        return self._value

    def returns(self, expected: Any, *mistakes: Mistake, tolerance: float = 1e-6) -> Self:
        """Fail unless the result matches ``expected``."""
        if difference(self.value, expected, tolerance):
            expect(self.value, expected, *mistakes, given=self._text(), tolerance=tolerance)
        return self

    def raises(self, kind: type[Exception]) -> None:
        """Fail unless the call raised ``kind``."""
        if self._error is None:
            rows = {"Given": self._text(), "Expected": kind.__name__, "Returned": show(self._value)}
            raise CheckFailed("\n".join(_row(*row) for row in rows.items()))
        # An unwritten answer raises NotImplementedError, which is a kind of RuntimeError.
        if not isinstance(self._error, kind) or type(self._error) is NotImplementedError:
            raise self._error

    def keeps_inputs(self) -> Self:
        """Fail if the function changed an argument that holds data."""
        if self._error:
            raise self._error
        given, passed = ([*args, *kwargs.values()] for args, kwargs in (self._given, self._passed))
        for before, after in zip(given, passed, strict=True):
            if change := difference(data_in(after), data_in(before), tolerance=0):
                problem = _row("Problem", f"the call changed its argument: {change}")
                raise CheckFailed(f"{_row('Given', self._text())}\n{problem}")
        return self


def choice(answer: Any, options: Iterable[str]) -> str:
    """Return the option that ``answer`` names, in any letter case. It reveals nothing more."""
    allowed = {option.casefold(): option for option in options}
    picked = answer.strip(" ().").casefold() if isinstance(answer, str) else None
    if picked not in allowed:
        wanted = _row("Expected", "one of " + ", ".join(map(repr, allowed.values())))
        raise CheckFailed(f"{wanted}\n{_row('Got', show(answer))}")
    return allowed[picked]
