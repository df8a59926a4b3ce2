"""`course mark`: serve the marking page until the marker stops it."""

from collections.abc import Sequence
from getpass import getuser

from coursekit.core.course import Course
from coursekit.core.errors import CourseError
from coursekit.core.terminal import say
from coursekit.marking.server import make_server


def serve_marking(
    course: Course, assignments: Sequence[str], marker: str | None, port: int, *, browser: bool
) -> None:
    """Print the page's address, and serve it until Ctrl-C. See ``make_server`` for the rest."""
    if not any(course.students(name) for name in assignments):
        raise CourseError("There is nothing to mark. Run `course collect`, then `course grade`.")
    server = make_server(course, assignments, marker or getuser(), port, browser)
    server.io_loop.add_callback(_announce, server.address)  # once it is listening
    server.start()


def _announce(address: str) -> None:
    say("Mark at this address. Anyone on this machine who has it can see and change marks.")
    say(f"\n    {address}\n")
    say("Each mark is saved as you give it. Press Ctrl-C when you have finished.")
