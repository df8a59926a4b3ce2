"""The commands that set dates, penalties and other rules of the class."""

from math import isfinite
from typing import Any

import click

from coursekit.cli.shared import assignments, here


class Number(click.FloatRange):
    """A number in a range. Click's own type lets "nan" through."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Read the number, or fail with a usage error."""
        number = super().convert(value, param, ctx)
        if not isfinite(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


assignment = click.argument("name", metavar="ASSIGNMENT")
students = click.argument("students", nargs=-1, required=True, metavar="STUDENT...")
clear = click.option("--clear", is_flag=True, help="Undo this.")
_WHO = "A STUDENT is an id, a full name in quotes, or the LMS's id."


def _one_of(**options: Any) -> None:
    given = [value for value in options.values() if value is not None and value is not False]
    if len(given) != 1:
        raise click.UsageError(f"Give one of {', '.join(f'--{name}' for name in options)}.")


@click.command()
@click.argument("name", required=False, metavar="[ASSIGNMENT]")
@click.argument("when", nargs=-1, metavar="[DATE [TIME]]")
@click.option("--zone", metavar="ZONE", help="A time zone, such as Europe/Paris. It is remembered.")
@clear
def due(name: str | None, when: tuple[str, ...], zone: str | None, clear: bool) -> None:
    """Set a due date, or list them.

    Write it as 2030-01-31 17:00. A date alone means the end of that day.
    """
    from coursekit.commands.dates import set_due_date, show_dates

    if (clear and (when or not name)) or (zone and not when):
        raise click.UsageError("Give an assignment, and then either a date or --clear.")
    course = here()
    names = course.assignments([name] if name else [])
    if when or clear:
        set_due_date(course, names[0], " ".join(when) or None, zone)
    else:
        show_dates(course, names)


@click.command()
@assignments
@click.option("--flat", type=Number(0, 100), metavar="PERCENT", help="Taken off any late work.")
@click.option("--per-day", type=Number(0, 100), metavar="PERCENT", help="For each day begun.")
@click.option(
    "--most",
    type=Number(0, 100),
    default=100,
    metavar="PERCENT",
    help="The most that is taken off [100].",
)
@clear
def penalty(
    names: tuple[str, ...], flat: float | None, per_day: float | None, most: float, clear: bool
) -> None:
    """Set the late penalty, in per cent of full marks.

    It holds for the class, or for the assignments that you name, in place of nbgrader's late
    policy. Work that the LMS calls late, without saying how late, counts as one day late.
    """
    from coursekit.commands.dates import set_penalty
    from coursekit.gradebook.lateness import Penalty

    if clear == (flat is not None or per_day is not None):
        raise click.UsageError("Give --flat or --per-day, or else --clear.")
    set_penalty(here(), names, None if clear else Penalty(flat or 0, per_day or 0, most))


@click.command(epilog=_WHO)
@assignment
@students
@click.option("--days", type=click.IntRange(1, 999), metavar="N", help="N days past the due date.")
@click.option("--until", metavar="DATE", help='Such as 2030-01-31, or "2030-01-31 17:00".')
@clear
def extend(
    name: str, students: tuple[str, ...], days: int | None, until: str | None, clear: bool
) -> None:
    """Give students more time, before or after they hand in.

    It replaces any earlier extension, and moves if the due date does.
    """
    from coursekit.commands import dates

    _one_of(days=days, until=until or None, clear=clear)
    course = here()
    dates.extend(course, course.assignments([name])[0], students, days, until)


@click.command(epilog=_WHO)
@assignment
@students
@click.option("--days", type=click.IntRange(0, 999), metavar="N", help="0 means on time.")
@clear
def late(name: str, students: tuple[str, ...], days: int | None, clear: bool) -> None:
    """Say how many days after the due date work came in.

    Your word counts in place of its timestamp or the LMS's flag. Extensions still apply.
    """
    from coursekit.commands.dates import set_days_late

    _one_of(days=days, clear=clear)
    course = here()
    set_days_late(course, course.assignments([name])[0], students, days)


@click.command(epilog=_WHO)
@assignment
@students
@click.option("--reason", default="", help="Why. The student may see it.")
@clear
def excuse(name: str, students: tuple[str, ...], reason: str, clear: bool) -> None:
    """Leave an assignment out of a student's term total."""
    from coursekit.commands import decisions

    course = here()
    decisions.excuse(course, course.assignments([name])[0], students, None if clear else reason)


@click.command(epilog=_WHO)
@assignment
@students
@click.option("--points", type=Number(-1000, 1000), metavar="N", help="To add, such as 2 or -1.5.")
@click.option("--reason", help="Why. The student sees it.")
@clear
def adjust(
    name: str, students: tuple[str, ...], points: float | None, reason: str | None, clear: bool
) -> None:
    """Add points to a mark, or take some off, with a reason.

    It comes after any late penalty. Adjustments add up, but one with the same reason is replaced.
    """
    from coursekit.commands import decisions

    _one_of(points=points, clear=clear)
    if not clear and not (reason and reason.strip()):
        raise click.UsageError("Give a --reason, which the student will see.")
    course = here()
    decisions.adjust(course, course.assignments([name])[0], students, points or 0, reason)


@click.command(epilog=_WHO)
@assignment
@students
@click.option("--full", is_flag=True, help="Give those tests their full points instead.")
@click.option(
    "--extra-credit",
    type=click.Choice(["keep", "drop"]),
    help="What to do with extra credit that awaits you. Needed if there is any.",
)
def accept(name: str, students: tuple[str, ...], full: bool, extra_credit: str | None) -> None:
    """Accept points that await you, as they stand.

    These are automatic points that the grader doubts, and your own marks and comments on answers
    that have changed since.
    """
    from coursekit.commands.decisions import accept_marks

    course = here()
    keep_extra = None if extra_credit is None else extra_credit == "keep"
    accept_marks(course, course.assignments([name])[0], students, full, keep_extra)


@click.command()
@assignments
@click.option("--zero", is_flag=True, help="Give them 0, unless they still have time.")
@click.option("--clear", is_flag=True, help="Take those zeros back.")
def missing(names: tuple[str, ...], zero: bool, clear: bool) -> None:
    """List who is on the roster and has handed in nothing."""
    from coursekit.commands.decisions import list_missing

    if zero or clear:
        _one_of(zero=zero, clear=clear)
    course = here()
    list_missing(course, course.assignments(names), zero if zero or clear else None, bool(names))


@click.command()
@click.option(
    "--weight",
    "weights",
    type=(str, Number(0, 1000)),
    multiple=True,
    metavar="ASSIGNMENT N",
    help="How much it counts [1]. Can be repeated.",
)
@click.option(
    "--drop-lowest",
    type=click.IntRange(min=0),
    metavar="N",
    help="Leave out each student's N lowest marks.",
)
def term(weights: tuple[tuple[str, float], ...], drop_lowest: int | None) -> None:
    """Print each student's term total.

    It is the weighted mean of their marks, each as a share of full marks. The options are
    remembered, and the report and the export use them too.
    """
    from coursekit.commands.term import set_term_rules, show_term

    course = here()
    if weights or drop_lowest is not None:
        set_term_rules(course, dict(weights), drop_lowest)
    show_term(course)
