"""`course remove`: take a module out of the class, and keep its marks."""

from coursekit.authoring.removal import REMOVED, notebooks_linking_to, remove_module
from coursekit.core.course import Course
from coursekit.core.terminal import say


def take_out_module(course: Course, name: str) -> None:
    """Set the module ``name`` aside, and say what moved and which notebooks still speak of it."""
    linking = notebooks_linking_to(course, name)
    moved = remove_module(course, name)
    say(f"Moved to {REMOVED}/{name}/: {', '.join(path.as_posix() for path in moved)}.")
    say("To bring the module back, move them back.")
    if course.students(name):
        say("Its submissions and marks stay. `course export` lists them, outside the term total.")
    if linking:
        say(f"\nThese link to it, so look over their text: {', '.join(linking)}.", "yellow")
