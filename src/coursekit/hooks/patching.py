"""Replace nbgrader's methods where it has no setting, and refuse to work if one is not there."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Any

from coursekit.core.errors import CourseError

_not_found: set[str] = set()


def require(target: str) -> Any:
    """Return the method "module:Class.name", or note that nbgrader has none and return None."""
    try:
        return resolve_name(target)
    except (ImportError, AttributeError):
        # Raising here would stop `course` too, which loads this package and needs no patch.
        _not_found.add(target.partition(":")[2])
        return None


def patch(target: str, replacement: Callable[..., Any]) -> None:
    """Replace such a method. The replacement is given the original first."""
    if (original := require(target)) is None:
        return

    @wraps(original)
    def patched(*arguments: Any, **options: Any) -> Any:
        return replacement(original, *arguments, **options)

    owner, _, name = target.rpartition(".")
    setattr(resolve_name(owner), name, patched)


def unhooked(cause: str) -> CourseError:
    """The error for an nbgrader that does not work in the way that the hooks rely on."""
    return CourseError(
        f"The course's hooks do not take hold in nbgrader {version('nbgrader')}: {cause}. "
        "Use the `course` commands, or install the version of nbgrader in constraints.txt."
    )


def require_all_patches() -> None:
    """Each hook calls this first, so that those which took hold refuse on behalf of the others."""
    if _not_found:
        raise unhooked(f"it has no {', '.join(sorted(_not_found))}")
