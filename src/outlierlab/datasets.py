"""The course's data sets. Their origin, credit and licence are in data/README.md."""

from functools import cache
from pathlib import Path

import pandas as pd

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the files inside the package; a checkout or a handout keeps them at its top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"
NAMES = tuple(sorted(path.stem for path in DATA.glob("*.csv")))
_TIME_COLUMNS = {"ridership": ["date"], "water_flow": ["time"], "weather": ["time"]}


def load(name: str) -> pd.DataFrame:
    """Return a fresh copy of a data set, such as ``load("credit")``."""
    if name not in NAMES:
        raise ValueError(f"There is no data set {name!r}. Choose from: {', '.join(NAMES)}.")
    return _read(name).copy()


@cache
def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", parse_dates=_TIME_COLUMNS.get(name))
