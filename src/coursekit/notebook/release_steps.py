"""Put the steps of a release in order, wherever the configuration has added ours."""

from collections.abc import Iterable
from typing import Any

from traitlets.utils.importstring import import_item

from coursekit.core.errors import CourseError

# The steps that a class's nbgrader_config.py adds, by the last part of their names.
_NEED_HIDDEN_TESTS = ("NoteCells",)
_NEED_RELEASED_CELLS = ("FillList", "FoldTests")


def in_order(configured: Iterable[Any]) -> list[Any]:
    """The steps as classes, with each of ours once, on its side of nbgrader's removals.

    Raises CourseError if no step would remove the solutions or the hidden tests.
    """
    from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions

    steps = [import_item(step) if isinstance(step, str) else step for step in configured]
    by_name = {step.__name__: step for step in steps}
    before = [by_name[name] for name in _NEED_HIDDEN_TESTS if name in by_name]
    after = [by_name[name] for name in _NEED_RELEASED_CELLS if name in by_name]
    steps = [step for step in steps if step not in before + after]

    def places(*kinds: type) -> list[int]:
        return [place for place, step in enumerate(steps) if issubclass(step, kinds)]

    for removal in ClearSolutions, ClearHiddenTests:
        if not places(removal):
            raise CourseError(
                f"GenerateAssignment.preprocessors has no {removal.__name__}, so a release would "
                "give away what that step removes. Put it back in nbgrader_config.py."
            )
    first = places(ClearHiddenTests)[0]
    end = places(ClearSolutions, ClearHiddenTests, ClearMarkScheme)[-1] + 1
    return [*steps[:first], *before, *steps[first:end], *after, *steps[end:]]
