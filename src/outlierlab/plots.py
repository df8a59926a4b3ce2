"""One look for every figure, in Okabe and Ito's colour-blind-safe palette."""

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
            # An opaque background keeps the labels readable in a dark theme.
            "figure.facecolor": "white",
            "figure.dpi": 100,
            "figure.figsize": (7.5, 3.4),
            "font.size": 10,
            "legend.frameon": False,
        }
    )
