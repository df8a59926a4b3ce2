"""The colours and the style that all the course's figures share.

The colours come from Okabe and Ito's palette, which colour-blind readers can tell apart.
"""

import matplotlib as mpl
from cycler import cycler

BLUE = "#0072B2"  # ordinary points
RED = "#D55E00"  # flagged points, and the wrong way
GREEN = "#009E73"
ORANGE = "#E69F00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
GREY = "#8C8C8C"  # context
INK = "#222222"  # fences, cuts and notes

# Options to unpack into a drawing call, as in ax.scatter(x, y, **ODD).
ODD = {"color": RED, "marker": "X", "s": 70, "zorder": 3}  # a flagged point, for ax.scatter
FLAG = {"color": RED, "marker": "X", "linestyle": "none"}  # a flagged point, for ax.plot
FENCE = {"color": INK, "linestyle": "--", "linewidth": 1}  # a fence or a cut


def use_style() -> None:
    """Apply the course's style to all later figures."""
    mpl.rcParams.update(
        {
            "axes.prop_cycle": cycler(color=[BLUE, RED, GREEN, ORANGE, PURPLE, SKY, GREY]),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlesize": 11,
            "axes.titleweight": "bold",
            "date.converter": "concise",
            # An opaque background keeps the labels readable in a dark theme.
            "figure.facecolor": "white",
            "figure.dpi": 100,
            "figure.figsize": (7.5, 3.4),
            "font.size": 10,
            "legend.frameon": False,
        }
    )
