"""A slider that redraws a figure, and still reads as a picture on a static page."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO
from typing import TypeVar

import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

Value = TypeVar("Value", int, float)


def slider(
    draw: Callable[[Value], Figure], label: str, values: Sequence[Value], *, start: Value
) -> None:
    """Show the figure that ``draw(value)`` returns, under a slider over ``values``."""

    @cache
    def picture(value: Value) -> bytes:
        figure = draw(value)
        png = BytesIO()
        figure.savefig(png, format="png", bbox_inches="tight")
        plt.close(figure)
        return png.getvalue()

    control = ipywidgets.SelectionSlider(
        options=list(values),
        value=start,
        description=label,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "32em"},
    )
    image = ipywidgets.Image(value=picture(start), layout={"max_width": "100%"})
    control.observe(lambda change: setattr(image, "value", picture(change["new"])), "value")
    box = ipywidgets.VBox([control, image], layout={"align_items": "flex-start"})
    still = {
        "image/png": b64encode(picture(start)).decode(),
        "text/plain": f"<Figure at {label} = {start}; run the cell to get the slider>",
    }
    display(box._repr_mimebundle_() | still, raw=True)
