"""Errors that a person can act on. Each is shown as one line, without a traceback."""


class CourseError(Exception):
    """The command cannot go on. The message names the cause."""


class Ungradable(Exception):
    """One submission cannot be graded. The message names the cause; the class goes on."""
