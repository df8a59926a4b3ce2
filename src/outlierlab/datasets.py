"""The course's data sets. Their origin, credit and licence are in data/README.md."""

import os
from functools import cache
from io import BytesIO
from pathlib import Path

import pandas as pd

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the files inside the package; a checkout or a handout keeps them at its top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"
NAMES = tuple(sorted(path.stem for path in DATA.glob("*.csv")))
_TIME_COLUMNS = {"ridership": ["date"], "water_flow": ["time"], "weather": ["time"]}
# Comparing a file with the content last parsed is far quicker than parsing it again.
_parsed: dict[str, tuple[bytes, pd.DataFrame]] = {}


def load(name: str) -> pd.DataFrame:
    """Return a fresh copy of a data set, such as ``load("credit")``.

    It is read from data/NAME.csv in the course folder that the notebook is in. If there is no
    such file, it comes from the copy that was installed with this package.
    """
    files = _course_files()
    if name in files:
        content = files[name].read_bytes()
    elif name in NAMES:
        content = _installed(name)
    else:
        choices = ", ".join(sorted({*NAMES, *files}))
        raise ValueError(f"There is no data set {name!r}. Choose from: {choices}.")
    if name not in _parsed or _parsed[name][0] != content:
        _parsed[name] = content, _parse(name, content)
    return _parsed[name][1].copy()


def _course_files() -> dict[str, Path]:
    """The data sets of the class folder or handout that holds the working folder, by name."""
    here = Path.cwd()
    # The working folder comes last, as a student may have handed in a data folder of their own.
    for folder in (*here.parents, here):
        has_notebooks = os.path.isdir(folder / "release") or os.path.isdir(folder / "source")
        if has_notebooks and os.path.isfile(folder / "data" / "README.md"):
            return {path.stem: path for path in (folder / "data").glob("*.csv")}
    return {}


@cache
def _installed(name: str) -> bytes:
    return (DATA / f"{name}.csv").read_bytes()


def _parse(name: str, content: bytes) -> pd.DataFrame:
    # An instructor's own file may have a known name and other columns.
    columns = pd.read_csv(BytesIO(content), nrows=0).columns
    times = [column for column in _TIME_COLUMNS.get(name, []) if column in columns]
    return pd.read_csv(BytesIO(content), parse_dates=times)
