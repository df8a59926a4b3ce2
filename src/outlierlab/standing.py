"""Where a student stands: the list before handing in, written from the cells that have run."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from outlierlab.outline import Exercise, defined_in, digest, needed_by, words_in

WIDTH = 88
_UNWRITTEN = re.compile(r"^\s*raise NotImplementedError\(\)", re.MULTILINE)
_SYNTAX_ERRORS = "SyntaxError", "IndentationError", "TabError"


class Run(NamedTuple):
    """One run of a code cell."""

    source: str
    error: str = ""  # the name of the error that stopped it
    message: str = ""  # that error's text
    under: str | None = None  # the heading above the cell, which only a notebook's file tells


class State(NamedTuple):
    """One exercise's entry in the list."""

    sign: str
    words: str
    problem: str = ""


_BLANK = State("○", "not attempted")


def write_list(
    exercises: Sequence[Exercise], runs: Sequence[Run], written: Mapping[str, bool] | None = None
) -> str:
    """Return the list as text.

    Args:
        exercises: The assignment's outline.
        runs: The cells that have run, oldest first.
        written: Whether each written answer has been given, by title. It is None in a kernel,
            which sees no text cells, and may not have run every code cell.
    """
    tests = {test for exercise in exercises for test in exercise.tests}
    answers = {name for exercise in exercises for name in exercise.names}
    history = _History(runs, tests, answers, is_whole=written is not None)
    lines = []
    for exercise in exercises:
        if exercise.kind == "written":
            state = _written_state((written or {}).get(exercise.title))
        else:
            state = _state(exercise, history)
        lines += _entry(f"{state.sign} {exercise.title} — {state.words}", state.problem)

    titles = {exercise.title for exercise in exercises if exercise.tests}
    for run in history.failed_cells():
        if run.under is not None and run.under not in titles:
            place = f"under “{run.under}”" if run.under else "at the top"
            lines += _entry(f"! A cell {place} stops with an error", _problem(run))
    return "\n".join([*lines, "", *_still_to_be_judged(exercises)])


def _still_to_be_judged(exercises: Sequence[Exercise]) -> list[str]:
    topics = [f"{e.title.partition(':')[0]}: {e.hidden}" for e in exercises if e.hidden]
    if not topics:
        return ["This is not a mark: hidden checks run after you hand in."]
    opening = "This is not a mark. After you hand in, hidden checks use other inputs to judge:"
    return [opening, *_wrapped("\n".join(topics))]


class _History:
    """The runs so far, and what they tell about an answer or a test."""

    def __init__(
        self, runs: Sequence[Run], tests: set[str], answers: set[str], is_whole: bool
    ) -> None:
        self.runs, self.is_whole = runs, is_whole
        self.tested: dict[str, int] = {}  # a test's digest, and the place of its latest run
        self.others: list[int] = []
        self.defined: dict[str, list[int]] = {}  # an answer or a helper, and who defined it
        for place, run in enumerate(runs):
            if (key := digest(run.source)) in tests:
                self.tested[key] = place
                continue
            self.others.append(place)
            for name in defined_in(run.source):
                if name in answers or re.search(rf"^(def|class) +{name}\b", run.source, re.M):
                    self.defined.setdefault(name, []).append(place)

    def failed_cells(self) -> list[Run]:
        """The runs, tests aside, that stopped with an error other than an unwritten answer's."""
        runs = [self.runs[place] for place in self.others]
        return [run for run in runs if run.error not in ("", "NotImplementedError")]

    def answer(self, name: str) -> Run | None:
        """The latest run of the cell that defines this name, or that was meant to."""
        if name in self.defined:
            return self.runs[self.defined[name][-1]]
        for place in reversed(self.others):
            run = self.runs[place]
            if run.error in (*_SYNTAX_ERRORS, "NotImplementedError") and name in words_in(
                run.source
            ):
                return run
        return None

    def changed_since(self, place: int) -> str | None:
        """An answer or helper that this run relied on, and that has other code now."""
        waiting, seen = sorted(needed_by(self.runs[place].source) & self.defined.keys()), set()
        while waiting:
            if (name := waiting.pop(0)) in seen:
                continue
            seen.add(name)
            now = self.runs[self.defined[name][-1]]
            before = [self.runs[earlier] for earlier in self.defined[name] if earlier < place]
            if not before or (before[-1].source, before[-1].error) != (now.source, now.error):
                return name
            waiting += sorted(needed_by(now.source) & self.defined.keys())
        return None


def _written_state(is_given: bool | None) -> State:
    if is_given is None:
        return State("?", "look at it yourself; a person marks it")
    if is_given:
        return State("•", "written; a person marks it")
    return State("○", "nothing is written in its cell")


def _state(exercise: Exercise, history: _History) -> State:
    answers = [history.answer(name) for name in exercise.names]
    for name, answer in zip(exercise.names, answers, strict=True):
        if answer and answer.error == "NotImplementedError" and name not in history.defined:
            return _BLANK
        if answer and answer.error:
            return State("✗", "its cell stops with an error", _problem(answer))

    state = _tested_state(exercise, history)
    is_unwritten = any(answer and _UNWRITTEN.search(answer.source) for answer in answers)
    if state.sign == "○" and is_unwritten:
        return _BLANK
    # Such a cell may be one half of a split answer, so its error comes before the checks'.
    for run in history.failed_cells():
        if run.under == exercise.title:
            words = f"{state.words}, and a cell stops with an error"
            return State("✗" if state.problem else "!", words, _problem(run))
    return state


def _tested_state(exercise: Exercise, history: _History) -> State:
    for test in exercise.tests:
        if (place := history.tested.get(test)) is None:
            if history.is_whole:
                return State("?", "a check cell was edited, is missing or could not run")
            is_started = any(other in history.tested for other in exercise.tests)
            return State("?", "some checks have not run" if is_started else "checks have not run")
        if name := history.changed_since(place):
            advice = (
                "Keep one version, above the checks." if history.is_whole else "Run them again."
            )
            return State("?", "out of date", f"`{name}` changed after the checks ran. {advice}")
        run = history.runs[place]
        if run.message.startswith("○") or run.error == "NotImplementedError":
            return State("○", "cannot be checked yet", _problem(run))
        if run.error:
            return State("✗", "a check fails", _problem(run))
    if exercise.kind == "choice":
        return State("•", "answered; only hidden checks judge it")
    return State("✓", "visible checks pass")


def _problem(run: Run) -> str:
    """Say in a few lines what stopped a cell."""
    if run.message.startswith(("✗", "○")):
        return _brief(run.message)
    if run.error == "NotImplementedError":
        return "A line `raise NotImplementedError()` is still in the code that ran."
    if run.error in ("KeyboardInterrupt", "CellTimeoutError"):
        return "It was interrupted before it finished. Look for a loop that never ends."
    text = run.message.strip().partition("\n")[0]
    where = re.fullmatch(r"(.*) \(.*line (\d+)\)", text)
    if run.error in _SYNTAX_ERRORS and where:
        # IPython drops the blank lines at the top of a cell before it counts.
        lines = re.sub(r"\A\s*\n", "", run.source).splitlines()
        code = "".join(lines[int(where[2]) - 1 : int(where[2])]).strip()
        return f"{run.error}: {where[1]}\nAt: {code[:200]}"
    return f"{run.error}: {text[:300]}" if text else run.error


def _brief(failure: str) -> str:
    """A failed check's title, and the rows of its report that say most in the least room."""
    title, _, body = failure.partition("\n")
    rows = [row.strip() for row in re.split(r"\n(?=  \S)", body)]
    for labels in ("Raised", "At", "Problem", "Hint"), ("Expected", "Returned", "Got"):
        if chosen := [row for row in rows if row.partition(":")[0] in labels]:
            break
    shown = [textwrap.shorten(row, 3 * WIDTH) for row in chosen or rows[:1]]
    return "\n".join([f"Check: {title[1:].strip().removeprefix('Not attempted: ')}", *shown])


def _entry(heading: str, details: str) -> list[str]:
    return [*textwrap.wrap(heading, WIDTH, subsequent_indent="    "), *_wrapped(details)]


def _wrapped(details: str) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent="    ", subsequent_indent="      ")
    return [line for row in details.splitlines() for line in wrapper.wrap(row)]
