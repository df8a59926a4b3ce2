"""Read what a figure shows from its shapes, whether Matplotlib, pandas or seaborn drew it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Shapes = TypeVar("Shapes")


class Bars(NamedTuple):
    """The upright bars of a histogram, from left to right, without the empty ones."""

    left: Floats
    right: Floats
    height: Floats

    def even_on_log_scale(self) -> bool:
        """Whether there are bars, and all are equally wide on a logarithmic axis."""
        if not len(self.left) or self.left.min() <= 0:
            return False
        widths = np.log(self.right / self.left)
        return bool(np.allclose(widths, widths[0], rtol=0.02))


def bars(axes: Axes) -> Bars:
    """Find a histogram's bars by their flat tops, be they rectangles or one stepped outline."""
    outlines = _read(axes, _bar_outlines)
    tops = {
        (min(x0, x1), max(x0, x1), y0)
        for (x0, y0), (x1, y1) in _segments(outlines)
        if y0 == y1 > 0 and x0 != x1
    }
    return Bars(*np.array(sorted(tops), dtype=float).reshape(-1, 3).T)


def box_plot_axis(axes: Axes, values: ArrayLike) -> Axis | None:
    """The axis along which a box marks the three quartiles of ``values``, or None."""
    quartiles = np.nanquantile(np.asarray(values, dtype=float), [0.25, 0.5, 0.75])
    segments = _segments(_read(axes, _outlines_and_lines))
    for along, axis in enumerate((axes.xaxis, axes.yaxis)):
        level = segments[:, 0] == segments[:, 1]
        crossings = segments[level[:, along] & ~level[:, 1 - along], 0, along]
        if _all_among(quartiles, crossings):
            return axis
    return None


def marks_points(axes: Axes, values: ArrayLike) -> bool:
    """Whether each of ``values`` has a marker of its own, along either axis."""
    points = _read(axes, _markers)
    return any(_all_among(values, coordinates) for coordinates in points.T)


@contextmanager
def unshown() -> Iterator[None]:
    """Close the figures opened inside the block, so that the notebook does not display them."""
    before = set(plt.get_fignums())
    try:
        yield
    finally:
        for number in set(plt.get_fignums()) - before:
            plt.close(number)


def _read(axes: Axes, shapes: Callable[[Axes], Shapes]) -> Shapes:
    """Under grading the figure is in another process. One trip there replaces hundreds."""
    if apply := getattr(type(axes), "apply_where_it_lives", None):
        return apply(axes, shapes)  # type: ignore[no-any-return]
    return shapes(axes)


def _bar_outlines(axes: Axes) -> list[Floats]:
    steps = [line for line in axes.lines if line.get_drawstyle().startswith("steps")]
    return _filled_outlines(axes) or [_points(line.get_path().vertices) for line in steps]


def _outlines_and_lines(axes: Axes) -> list[Floats]:
    return _filled_outlines(axes) + _drawn_lines(axes)


def _markers(axes: Axes) -> Floats:
    groups = [
        line.get_xydata()
        for line in axes.lines
        if line.get_marker() not in ("None", "none", "", " ") and line.get_markersize() > 0
    ]
    groups += [dots.get_offsets() for dots in axes.collections if isinstance(dots, PathCollection)]
    return np.concatenate([np.empty((0, 2)), *map(_points, groups)])


def _filled_outlines(axes: Axes) -> list[Floats]:
    paths: list[Path] = [
        patch.get_patch_transform().transform_path(patch.get_path())
        for patch in axes.patches
        # A shaded band spans the panel, so only one of its coordinates is data.
        if patch.get_data_transform() == axes.transData
    ]
    for shapes in axes.collections:
        if isinstance(shapes, PolyCollection):
            paths += shapes.get_paths()
    return [_points(path.vertices) for path in paths]


def _drawn_lines(axes: Axes) -> list[Floats]:
    lines = [_points(line.get_xydata()) for line in axes.lines if line.get_linestyle() != "None"]
    for bundle in axes.collections:
        if isinstance(bundle, LineCollection):
            lines += map(_points, bundle.get_segments())
    return lines


def _points(coordinates: ArrayLike) -> Floats:
    return np.asarray(coordinates, dtype=float).reshape(-1, 2)


def _segments(outlines: list[Floats]) -> Floats:
    """Every straight piece of the outlines, indexed by piece, end and coordinate."""
    pieces = [np.stack([points[:-1], points[1:]], axis=1) for points in outlines]
    return np.concatenate([np.empty((0, 2, 2)), *pieces])


def _all_among(wanted: ArrayLike, found: Floats) -> bool:
    return bool(np.isclose(np.reshape(wanted, (-1, 1)), found, rtol=1e-6).any(axis=1).all())
