"""Make older libraries, such as Colab's, refuse what the grader's newer ones refuse.

Otherwise an answer could pass its checks on a student's machine and then score nothing.
"""

import warnings
from importlib.metadata import version

# Each is part of the warning that pandas 2.2 or NumPy 2.1 gives for something that has since
# been removed, or that now gives another number.
_CHANGED = (
    "with 'method' is deprecated",
    "applymap has been deprecated",
    "is deprecated and will be removed in a future version, please use",
    "treating keys as positions is deprecated",
    "Setting an item of incompatible dtype",
    "on a single element Series is deprecated",
    "groupby with axis=1 is deprecated",
    "The 'axis' keyword in DataFrame.",
    "errors='ignore' is deprecated",
    "Series.ravel is deprecated",
    "interpolate with method=",
    "with all-NA values",
    "The 'fill_method' keyword being not None",
    "(first|last) is deprecated and will be removed",
    "The provided callable <function (std|var) ",
    "`trapz` is deprecated",
    "`in1d` is deprecated",
    "the `interpolation=` argument to",
    "Conversion of an array with ndim > 0 to a scalar",
)
# Only a notebook's own lines are stopped. NumPy blames some of those on the shell that ran them.
_NOTEBOOK = r"__main__|IPython\.core\.interactiveshell"


def match_the_grader() -> None:
    """Change nothing where the libraries are as new as the grader's."""
    if _release("pandas") < (3, 0):
        import pandas as pd

        # From pandas 3 on, table["x"][mask] = 0 no longer changes the table.
        pd.set_option("mode.copy_on_write", True)
        # Nor does fillna(False) turn a column of objects back into one of booleans.
        pd.set_option("future.no_silent_downcasting", True)
    if _release("pandas") < (3, 0) or _release("numpy") < (2, 4):
        for words in _CHANGED:
            # The warning says what to write instead.
            warnings.filterwarnings("error", message=f"(?s).*{words}", module=_NOTEBOOK)


def _release(package: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version(package).split(".")[:2])
