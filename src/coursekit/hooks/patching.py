"""Replace nbgrader's methods where it has no setting, and refuse to work if one is not there."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Any

from coursekit.core.errors import CourseError

_not_found: list[str] = []


def patch(target: str, replacement: Callable[..., Any]) -> None:
    """Replace the method "module:Class.name". The replacement is given the original first."""
    owner_name, _, name = target.rpartition(".")
    try:
        owner = resolve_name(owner_name)
        original = getattr(owner, name)
    except (ImportError, AttributeError):
        # Raising here would stop `course` too, which loads this package and needs no patch.
        _not_found.append(target.partition(":")[2])
        return

    @wraps(original)
    def patched(*arguments: Any, **options: Any) -> Any:
        return replacement(original, *arguments, **options)

    setattr(owner, name, patched)


def unhooked(cause: str) -> CourseError:
    """The error for an nbgrader that does not work in the way that the hooks rely on."""
    return CourseError(
        f"The course's hooks do not take hold in nbgrader {version('nbgrader')}: {cause}. "
        "Use the `course` commands, or install the version of nbgrader in constraints.txt."
    )


def require_all_patches() -> None:
    """Each hook calls this first, so that those which took hold refuse on behalf of the others."""
    if _not_found:
        raise unhooked(f"it has no {', '.join(_not_found)}")
