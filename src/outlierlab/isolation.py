"""Drawings of one small isolation tree, for the lesson on Isolation Forest."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from outlierlab.plots import BLUE, GREY, INK, RED


class Split(NamedTuple):
    """A cut in one column. Each side holds a further split, or the label of one isolated row."""

    column: str
    cut: float
    below: Split | str
    above: Split | str


def draw_cuts(ax: Axes, tree: Split, points: pd.DataFrame, highlight: str) -> None:
    """Draw a table of two columns as points, and each of the tree's cuts as a line between them.

    Earlier cuts are thicker. The row whose label is ``highlight`` is drawn as a red square.
    """
    x, y = points.columns
    draw_points(ax, points, highlight)
    whole = {x: ax.get_xlim(), y: ax.get_ylim()}
    ax.set(xlim=whole[x], ylim=whole[y])

    def draw(node: Split | str, box: dict[str, tuple[float, float]], depth: int) -> None:
        """Draw a node's cut across ``box``, the part of the plane that holds the node's rows."""
        if isinstance(node, str):
            return
        if node.column == x:
            ax.vlines(node.cut, *box[y], color=INK, linewidth=2.6 / depth, zorder=1)
        else:
            ax.hlines(node.cut, *box[x], color=INK, linewidth=2.6 / depth, zorder=1)
        low, high = box[node.column]
        draw(node.below, box | {node.column: (low, node.cut)}, depth + 1)
        draw(node.above, box | {node.column: (node.cut, high)}, depth + 1)

    draw(tree, whole, 1)


def draw_points(ax: Axes, points: pd.DataFrame, highlight: str) -> None:
    """Draw each row of a table of two columns as a marker that carries the row's label.

    The row whose label is ``highlight`` is drawn as a red square.
    """
    for label, (x, y) in points.iterrows():
        _draw_row(ax, x, y, str(label), highlight)
    ax.margins(0.08)
    ax.set(xlabel=points.columns[0], ylabel=points.columns[1])


def draw_tree(ax: Axes, tree: Split, highlight: str) -> None:
    """Draw the tree from its root down, with depth on the vertical axis.

    The leaf whose label is ``highlight`` is drawn as a red square.
    """
    leaf_depths: list[int] = []

    def draw(node: Split | str, depth: int) -> float:
        """Draw a node and all below it, and return the node's horizontal position."""
        if isinstance(node, str):
            leaf_depths.append(depth)
            _draw_row(ax, len(leaf_depths), depth, node, highlight)
            return len(leaf_depths)
        left, right = draw(node.below, depth + 1), draw(node.above, depth + 1)
        middle = (left + right) / 2
        ax.plot([left, middle, right], [depth + 1, depth, depth + 1], color=GREY, zorder=1)
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": GREY}
        ax.text(
            middle, depth, f"{node.column} < {node.cut:.1f}", ha="center", va="center", bbox=box
        )
        return middle

    draw(tree, 0)
    deepest = max(leaf_depths)
    ax.set(ylim=(deepest + 0.5, -0.5), yticks=range(deepest + 1), xticks=[])
    ax.set(ylabel="Depth (cuts so far)", xlabel="Yes goes left, no goes right")
    ax.spines["bottom"].set_visible(False)


def _draw_row(ax: Axes, x: float, y: float, label: str, highlight: str) -> None:
    colour, marker = (RED, "s") if label == highlight else (BLUE, "o")
    ax.scatter(x, y, s=190, color=colour, marker=marker, zorder=2)
    ax.text(x, y, label, color="white", weight="bold", ha="center", va="center_baseline")
